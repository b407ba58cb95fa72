// One-sided Jacobi SVD (Hestenes 1958; its accuracy: Demmel and Veselic 1992).
//
// The long vectors, the columns of a tall matrix or the rows of a wide one, are rotated in place in
// U or Vh until they are orthogonal; the short vectors collect the rotations.
#include "bases.h"
#include "bidiagonal.h"
#include "iteration.h"
#include "rotations.h"

// The norm is scaled to 2^TOP, so that squares of columns 1e30 times smaller still count.
enum { TOP = 50, QR_TOP = 18, NEGLIGIBLE = POWER_BITS(-100) };
// A head start pays from this many entries, and keeps every digit while the squared lengths of the
// vectors are within 2^HEAD_START_SPREAD of each other.
enum { HEAD_START_ENTRIES = 1025, HEAD_START_SPREAD = 36 };

// 2^23 log2 of the cosine between two vectors, within 10%.
INLINE int32_t cosine_level(float between, int32_t first, int32_t second) {
    return level(between) - (int32_t)(((uint32_t)first + (uint32_t)second) >> 1);
}

// Rotates every pair once. Returns an estimate of the largest cosine that is left, as a level.
static OUT_OF_LINE int32_t sweep(const lines_t *w, const lines_t *v, float *lengths,
                                 rotation_t *list, int32_t tolerance) {
    int n = w->length, along = w->along;
    int32_t worst_cosine = -ONE_BITS, worst_sine = 0;
    float *x = w->data, *end = lengths + w->count;
    for (int p = 0; lengths + p + 1 < end; p++, x = at(x, w->between)) {
        rotation_t *next = list;
        float *y = at(x, w->between), *second = lengths + p + 1, first = lengths[p];
        float between = dot(x, along, y, along, n);
        for (int line = (p + 1) * v->between;; line += v->between) {
            float other = *second;
            int32_t cosine = cosine_level(between, bits(first), bits(other));
            bool is_last = second + 1 == end;
            float *z = is_last ? y : at(y, w->between);
            if (cosine > tolerance && min(bits(first), bits(other)) >= NEGLIGIBLE) {
                jacobi_t turn;
                jacobi_angle(&turn, first - other, between);
                float c = turn.c, s = turn.s, kept = magnitude(first + turn.shift);
                other = magnitude(other - turn.shift);
                if (kept < other) {  // a quarter turn more puts the longer one first: fewer sweeps
                    c = -turn.s, s = turn.c, first = other, other = kept;
                } else {
                    first = kept;
                }
                *second = other;
                worst_cosine = max(worst_cosine, cosine), worst_sine = max(worst_sine, level(s));
                next->c = c, next->s = s, next->line = line, next++;
                between = rotate_and_dot(x, y, z, along, n, c, s);
                if (is_last) break;
            } else {
                if (is_last) break;
                between = dot(x, along, z, along, n);
            }
            y = z, second++;
        }
        lengths[p] = first;
        if (v->data && next != list)
            rotate_all(v, p * v->between, p * v->between, 0, list, (int)(next - list));
        spend(4 * n * (w->count - p));
    }
    // A rotation disturbs the pairs already done by at most its sine times their cosines.
    return worst_cosine + max(worst_cosine, worst_sine - ONE_BITS);
}

static OUT_OF_LINE void square_lengths(const lines_t *w, float *out) {
    const float *x = w->data;
    int along = w->along, n = w->length, between = w->between;
    for (float *end = out + w->count; out < end; out++, x = at(x, between))
        *out = squares(x, along, n);
}

// For a run that stopped early: what is off the diagonal of the Gram matrix, relative to its trace.
static RARE void measure(const lines_t *w, const float *lengths, int32_t tolerance, state_t *state) {
    float unit = divide(1, sum_of_magnitudes(lengths, FLOAT, w->count)), off = 0;
    state->converged = true;
    for (int q = 0; q < w->count; q++) {
        for (int p = 0; p < q; p++) {
            if (min(bits(lengths[p]), bits(lengths[q])) < NEGLIGIBLE) continue;
            float between = dot(line(w, p), w->along, line(w, q), w->along, w->length);
            if (cosine_level(between, bits(lengths[p]), bits(lengths[q])) > tolerance)
                state->converged = false;
            off = madd(off, between * unit, between * unit);
        }
        spend(q * w->length);
    }
    state->off = square_root(2 * off);
}

// Leaves the squared lengths in `lengths`.
INLINE void orthogonalize(const lines_t *w, const lines_t *v, float *lengths, float *work, int limit,
                          state_t *state) {
    // eps (1 + sqrt(m) / 2): above the rounding in a dot product of m entries.
    float root = from_bits((bits((float)w->length) >> 1) + (ONE_BITS >> 1));
    int32_t tolerance = bits(madd(EPS, root, 0.5f * EPS)) - ONE_BITS, left = 0;
    int done = 0;
    for (;; done++) {
        square_lengths(w, lengths);
        if (left <= tolerance || done == limit) break;
        left = sweep(w, v, lengths, (rotation_t *)work, tolerance);
    }
    state->sweeps = done;
    if (left > tolerance) {
        measure(w, lengths, tolerance, state);
    } else {
        state->converged = true, state->off = from_bits(max(left, tolerance) + ONE_BITS);
    }
}

// Finds v by the QR method, so that one or two sweeps finish the job. The rounding in a v reaches
// each long vector in proportion to its own length, unless the lengths are too far apart.
static RARE bool head_start(const lines_t *a, const lines_t *w, const lines_t *v, float *values,
                            float *work, int32_t size) {
    scale_lines(w, a, power_toward(size, QR_TOP));
    square_lengths(w, values);
    int32_t longest = largest_level(values, FLOAT, w->count);
    for (int i = 0; i < w->count; i++)
        if (bits(values[i]) < longest - (HEAD_START_SPREAD << 23)) return false;
    if (!bidiagonal_svd(w, false, v, values, work)) return false;
    sort_lines(values, w->count, LARGEST_FIRST, v, NULL);
    return refresh_basis(v, work);
}

KERNEL(svd, a, warm, sweeps, max_sweeps, method, u, s, vh, work, state) {
    const settings_t *settings = (const settings_t *)&op->warm;
    int m = op->a.rows, n = op->a.columns, k = min(m, n), long_side = max(m, n);
    float *s = op->s.data, *work = op->work.data;
    bool vectors = op->u.data, tall = m >= n;
    if (op->a.dimensions != 2 || entries(&op->s) != k) return SHAPE;
    if (!has_shape(&op->work, vectors ? 8 : 8 + long_side, k)) return SHAPE;
    if (vectors && !(has_shape(&op->u, m, k) && has_shape(&op->vh, k, n))) return SHAPE;
    int limit = sweep_limit(settings);
    if (limit < 0) return ARGUMENT;
    int32_t size = rough_level(op->a.data, m * n);
    if (size >= INFINITY_BITS) return NOT_FINITE;

    lines_t a, left, right;
    take_columns(&left, op->u.data, m, k);
    take_rows(&right, op->vh.data, k, n);
    lines_t *w = tall ? &left : &right, *v = tall ? &right : &left;
    if (tall) {
        take_columns(&a, op->a.data, m, n);
    } else {
        take_rows(&a, op->a.data, m, n);
    }
    if (!vectors) take_rows(w, work + 8 * k, k, long_side), v->data = NULL;

    state_t *state = op->state.state;
    bool started = is_set(&op->warm) && vectors && state->ready;
    state->ready = NO_FACTORS;
    started = started && refresh_basis(v, work);
    bool is_free = !started && !has_deadline(settings);
    bool by_qr = is_free && op->method.integer == QR;
    if (unlikely(m * n >= HEAD_START_ENTRIES) && k > 4 && is_free && !by_qr &&
        !is_set(&op->max_sweeps) && vectors)
        started = head_start(&a, w, v, s, work, size);
    float power = power_toward(size, by_qr ? QR_TOP : TOP), undo = inverse_of_power(power);
    scale_lines(w, &a, power);
    if (by_qr) {
        state->converged = bidiagonal_svd(w, vectors, v, s, work);
        state->sweeps = 0, state->off = 0;
    } else {
        if (started) {
            take_crosswise(&a, w);
            change_basis(&a, v, work);
        } else if (vectors) {
            set_identity(v);
        }
        orthogonalize(w, v, s, work, limit, state);
    }
    sort_lines(s, k, LARGEST_FIRST, vectors ? w : NULL, v);

    for (int j = 0; j < k; j++) {
        float value = s[j], factor = with_sign_of(1, value), *x = line(w, j);
        if (by_qr) {
            value = magnitude(value);
        } else if (unlikely(bits(value) < NEGLIGIBLE)) {
            value = square_root(value);
            if (vectors) complete_basis(w, j, work);
        } else {
            float inverse = inverse_root(value);
            value = root_from_inverse(value, inverse);
            factor = madd(inverse, inverse, msub(1, value, inverse));
        }
        s[j] = value * undo;
        if (!vectors) continue;
        if (points_backward(line(&right, j), FLOAT, n) != (!tall && is_negative(factor))) {
            scale(line(v, j), v->along, k, -1);
            factor = -factor;
        }
        scale(x, w->along, long_side, factor);
    }
    if (!is_finite(s[0])) return RANGE;
    float cutoff = s[0] * ((float)long_side * EPS);
    while (k > 0 && !(s[k - 1] > cutoff)) k--;
    state->rank = k;
    return conclude(state, settings);
}

// The shortest x that minimises |a x - b|^2 + |damp x|^2, from the first `rank` triples.
KERNEL(svd_solve, b, out, u, s, vh, work, state, rank, damp) {
    int m = op->b.rows, k = entries(&op->s), n = op->vh.columns, count = op->b.columns;
    if (!has_shape(&op->u, m, k) || !has_shape(&op->vh, k, n) || entries(&op->work) < k) return SHAPE;
    if (!fits_solution(&op->out, n, &op->b)) return SHAPE;
    int rank = op->rank.integer == NONE ? op->state.state->rank : op->rank.integer;
    if (rank < 0 || rank > k) return ARGUMENT;
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    float *weights = op->work.data, damp = op->damp.number;
    const float *s = op->s.data;
    while (rank > 0 && !(s[rank - 1] > 0)) rank--;
    lines_t u, v;
    take_columns(&u, op->u.data, m, k);
    take_columns(&v, op->vh.data, rank, n);
    u.count = rank;
    for (int j = 0; j < count; j++) {
        multiply_vector(&u, op->b.data + j, count * FLOAT, weights, FLOAT);
        for (int i = 0; i < rank; i++) {
            float divisor = is_zero(damp) ? s[i] : madd(s[i], damp, divide(damp, s[i]));
            weights[i] = is_finite(divisor) ? divide(weights[i], divisor) : 0;
        }
        multiply_vector(&v, weights, FLOAT, op->out.data + j, count * FLOAT);
    }
    return all_finite(&op->out) ? OK : RANGE;
}
