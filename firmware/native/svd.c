// One-sided Jacobi SVD (Hestenes 1958; its accuracy: Demmel and Veselic 1992).
//
// The long vectors, the columns of a tall matrix or the rows of a wide one, are rotated in place in
// U or Vh until they are orthogonal; the short vectors collect the rotations.
#include "bases.h"
#include "bidiagonal.h"
#include "iteration.h"
#include "rotations.h"

// The norm is scaled to 2^TOP, so that squares of columns 1e30 times smaller still count.
enum { TOP = 50, QR_TOP = 18, NEGLIGIBLE = POWER_BITS(-98) };
#define FLOOR 0x1p-100f  // under every squared length, so that no angle is made from noise alone
// A head start pays from this many entries, and keeps every digit while the squared lengths of the
// vectors are within 2^HEAD_START_SPREAD of each other.
enum { HEAD_START_ENTRIES = 1025, HEAD_START_SPREAD = 36 };

// 2^23 log2 of the cosine between two vectors, within 10%.
INLINE int32_t cosine_level(float between, int32_t first, int32_t second) {
    return level(between) - (int32_t)(((uint32_t)first + (uint32_t)second) >> 1);
}

INLINE float dot_lines(const float *x, const float *y, const lines_t *w, bool unroll) {
    return unroll ? dot_short(x, y, w->along, w->length) : dot(x, w->along, y, w->along, w->length);
}

// Rotates every pair once. `lengths` are squared. Returns an estimate of the largest cosine that
// is left, as a level. With `unroll`, w and v have constant sizes and steps.
INLINE int32_t sweep(const lines_t *w, const lines_t *v, float *lengths, rotation_t *list,
                     int32_t tolerance, bool unroll) {
    int32_t worst_cosine = -ONE_BITS, worst_sine = 0;
    const int w_between = w->between, v_between = v->between, along = w->along, m = w->length;
    float *x = w->data, *last_line = line(w, w->count - 1);
    for (int vx = 0; x != last_line; lengths++, x = at(x, w_between), vx += v_between) {
        rotation_t *next = list;
        float *y = at(x, w_between), *length = lengths, first = *length;
        float between = dot_lines(x, y, w, unroll);
        float *z = y;
        int vy = vx;
        do {
            y = z, z = (float *)min_pointer(at(z, w_between), last_line);
            vy += v_between;
            int32_t mine = bits(first), other = bits(*++length);
            int32_t cosine = cosine_level(between, mine, other);
            if (unlikely(cosine <= tolerance)) {
                if (y != z) between = dot_lines(x, z, w, unroll);
                continue;
            }
            // Putting the longer one first saves sweeps.
            jacobi_t turn;
            float gap = first - *length, longer = from_bits(max(mine, other));
            float shorter = from_bits(min(mine, other));
            if (is_small_angle(max(bits(gap), 0), between)) {
                small_jacobi_angle(&turn, rough_quotient(between, gap), between);
            } else if (is_moderate_angle(max(bits(gap), 0), between)) {
                moderate_jacobi_angle(&turn, rough_quotient(between, gap), between);
            } else {
                float unit = unit_of(max(max(mine, other), level(between)));
                scaled_jacobi_angle(&turn, magnitude(gap) * unit, between, unit, mine - other);
            }
            if (unroll) {
                rotate_short(x, y, along, m, turn.c, turn.s);
                between = dot_short(x, z, along, m);
                rotate_short(at(v->data, vx), at(v->data, vy), v->along, v->length, turn.c, turn.s);
            } else {
                next->c = turn.c, next->s = turn.s, next->line = vy, next++;
                between = rotate_and_dot(x, y, z, along, m, turn.c, turn.s);
            }
            first = longer + turn.shift, *length = magnitude(shorter - turn.shift) + FLOOR;
            worst_cosine = max(worst_cosine, cosine), worst_sine = max(worst_sine, level(turn.s));
        } while (likely(y != z));
        *lengths = first;
        if (unroll) continue;
        if (likely(v->data && next != list)) rotate_all(v, vx, vx, 0, list, (int)(next - list));
        if (unlikely(m > 32)) keep_alive(2 * m * w->count);
    }
    // Lengths that have cancelled can make a cosine seem far above 1.
    worst_cosine = min(worst_cosine, 0);
    // A rotation disturbs the pairs already done by at most its sine times their cosines.
    return worst_cosine + max(worst_cosine, worst_sine - ONE_BITS);
}

static OUT_OF_LINE void square_lengths(const lines_t *w, float *out, float floor) {
    // Two lines at a time; of an odd count, the first is taken twice.
    int along = w->along, n = w->length, between = w->between, odd = w->count & 1;
    const float *x = w->data, *y = at(x, odd ? 0 : between);
    float *end = out + w->count, *second = out + !odd;
    do {
        float sums[2] = {floor, floor};
        add_two_squares(sums, x, y, along, n);
        *out = sums[0], *second = sums[1];
        x = at(y, between), y = at(x, between), out = second + 1, second += 2;
    } while (out != end);
}

typedef int32_t sweep_t(const lines_t *w, const lines_t *v, float *lengths, rotation_t *list,
                        int32_t tolerance);

#define SWEEP(name, unroll, ...)                                                        \
    static OUT_OF_LINE int32_t name(const lines_t *w, const lines_t *v, float *lengths, \
                                    rotation_t *list, int32_t tolerance) {              \
        return sweep(__VA_ARGS__, lengths, list, tolerance, unroll);                    \
    }
#define SQUARE_OF(n) \
    &(const lines_t){w->data, n, n, FLOAT, n * FLOAT}, &(const lines_t){v->data, n, n, n * FLOAT, FLOAT}

SWEEP(sweep_3, true, SQUARE_OF(3))
SWEEP(sweep_4, true, SQUARE_OF(4))
SWEEP(sweep_any, false, w, v)

INLINE sweep_t *choose_sweep(const lines_t *w, const lines_t *v) {
    if (!v->data || w->count != w->length) return sweep_any;
    return w->count == 3 ? sweep_3 : w->count == 4 ? sweep_4 : sweep_any;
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
static OUT_OF_LINE void orthogonalize(const lines_t *w, const lines_t *v, float *lengths, float *work, int limit,
                          state_t *state) {
    // eps (1 + sqrt(m) / 2): above the rounding in a dot product of m entries.
    float root = from_bits((bits((float)w->length) >> 1) + (ONE_BITS >> 1));
    int32_t tolerance = bits(madd(EPS, root, 0.5f * EPS)) - ONE_BITS, left = 0;
    sweep_t *sweep_once = choose_sweep(w, v);
    int done = 0;
    for (; left > tolerance && done < limit; done++) {
        // The updated lengths are good enough unless nearly parallel vectors have cancelled.
        if (left > -(2 << 23)) square_lengths(w, lengths, FLOOR);
        left = sweep_once(w, v, lengths, (rotation_t *)work, tolerance);
    }
    square_lengths(w, lengths, 0);
    state->sweeps = done;
    if (left > tolerance) {
        measure(w, lengths, tolerance, state);
    } else {
        state->converged = true, state->off = from_bits(max(left, tolerance) + ONE_BITS);
    }
}

// Finds v by the QR method, so that one or two sweeps finish the job. The rounding in a v reaches
// each long vector in proportion to its own length, unless the lengths are too far apart.
static RARE bool head_start(const float *a, const lines_t *w, const lines_t *v, float *values,
                            float *work, int32_t size) {
    scale_into(w->data, FLOAT, a, FLOAT, w->count * w->length, power_toward(size, QR_TOP));
    square_lengths(w, values, 0);
    int32_t longest = largest_level(values, FLOAT, w->count);
    for (int i = 0; i < w->count; i++)
        if (bits(values[i]) < longest - (HEAD_START_SPREAD << 23)) return false;
    if (!bidiagonal_svd(w, false, v, values, work)) return false;
    sort_lines(values, w->count, LARGEST_FIRST, v, NULL);
    return refresh_basis(v, work);
}

// Turns the sorted squared lengths into singular values, and the long vectors into unit vectors.
// For `by_qr` they are signed singular values and unit vectors already.
static OUT_OF_LINE void finish(const lines_t *w, const lines_t *v, float *s, float undo, bool by_qr,
                               float *work) {
    float *x = w->data, *y = v->data;
    for (int j = 0; j < w->count; j++, x = at(x, w->between), y = at(y, v->between)) {
        float value = s[j], factor;
        if (unlikely(bits(value) < NEGLIGIBLE || by_qr)) {
            factor = with_sign_of(1, value);
            value = by_qr ? magnitude(value) : square_root(value);
            if (v->data && !by_qr) complete_basis(w, j, work);
        } else {
            float inverse = inverse_root(value);
            factor = madd(inverse, 0.5f * inverse, msub(1, value * inverse, inverse));
            value = root_from_inverse(value, inverse);
        }
        s[j] = value * undo;
        if (unlikely(!v->data)) continue;
        // Rows of Vh are the short vectors, unless the matrix is wide.
        bool flip = likely(w->between == FLOAT)
                        ? points_backward(y, FLOAT, v->length)
                        : first_of_largest_is_negative(x, FLOAT, w->length) != is_negative(factor);
        if (flip) {
            scale(y, v->along, v->length, -1);
            factor = -factor;
        }
        scale(x, w->along, w->length, factor);
    }
}

HOT_KERNEL(svd, a, warm, sweeps, max_sweeps, method, u, s, vh, work, state) {
    const settings_t *settings = (const settings_t *)&op->warm;
    int m = op->a.rows, n = op->a.columns, k = min(m, n), long_side = max(m, n);
    float *s = op->s.data, *work = op->work.data;
    lines_t w, v;
    if (likely(m >= n)) {
        take_columns(&w, op->u.data, m, n);
        take_rows(&v, op->vh.data, n, n);
    } else {
        take_rows(&w, op->vh.data, m, n);
        take_columns(&v, op->u.data, m, m);
    }
    int work_rows = 8;
    if (likely(op->u.data)) {
        if (!has_shape(&op->u, m, k) || !has_shape(&op->vh, k, n)) return SHAPE;
    } else {
        w.data = work + work_rows * k, v.data = NULL, work_rows += long_side + k;
    }
    if (op->a.dimensions != 2 || op->s.rows != k || !has_shape(&op->work, work_rows, k)) return SHAPE;
    int limit = sweep_limit(settings);
    if (unlikely(limit < 0)) return ARGUMENT;
    int32_t size = rough_level(op->a.data, m * n);
    if (unlikely(size >= INFINITY_BITS)) return NOT_FINITE;

    state_t *state = op->state.state;
    bool started = unlikely(is_set(&op->warm)) && v.data && state->ready;
    state->ready = NO_FACTORS;
    started = started && refresh_basis(&v, work);
    bool by_qr = false;
    if (!started && !is_limited(settings)) {
        by_qr = op->method.integer == QR;
        if (unlikely(m * n >= HEAD_START_ENTRIES) && k > 4 && !by_qr) {
            if (!op->u.data) v.data = w.data + m * n;
            started = head_start(op->a.data, &w, &v, s, work, size);
            if (!op->u.data && !started) v.data = NULL;
        }
    }
    float power = power_toward(size, unlikely(by_qr) ? QR_TOP : TOP);
    scale_into(w.data, FLOAT, op->a.data, FLOAT, m * n, power);
    if (unlikely(by_qr)) {
        state->converged = bidiagonal_svd(&w, v.data, &v, s, work);
        state->sweeps = 0, state->off = 0.5f * EPS;
    } else {
        if (unlikely(started)) {
            lines_t across;
            take_crosswise(&across, &w);
            change_basis(&across, &v, work);
            if (!op->u.data) v.data = NULL;
        } else if (v.data) {
            set_identity(&v);
        }
        orthogonalize(&w, &v, s, work, limit, state);
    }
    sort_lines(s, k, LARGEST_FIRST, &v, v.data ? &w : NULL);
    finish(&w, &v, s, inverse_of_power(power), by_qr, work);
    if (unlikely(!is_finite(s[0]))) return RANGE;
    float cutoff = s[0] * ((float)long_side * EPS);
    while (unlikely(!(s[k - 1] > cutoff)) && --k) continue;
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
