// The singular value decomposition: scaling, the choice of method, order and signs.
//
// The long vectors, the columns of a tall matrix or the rows of a wide one, are rotated in place in
// U or Vh until they are orthogonal; the short vectors collect the rotations.
#include "svd.h"

#include "bases.h"
#include "bidiagonal.h"
#include "hestenes.h"
#include "rank.h"

enum { BY_QR = INT32_MAX };

// The norm is scaled to 2^TOP, so that squares of columns 1e29 times smaller still count.
enum { TOP = 50, QR_TOP = 18, HEAD_START_TOP = 14 };
// A head start keeps every digit while the squared lengths of the vectors are within
// 2^HEAD_START_SPREAD of each other.
enum { HEAD_START_SPREAD = 36 };

// As measured: never for four vectors or fewer, and from 7 by 7, 11 by 6 or 50 by 5. Jacobi alone
// keeps up for longer if it need not collect its rotations.
INLINE bool head_start_pays(int entries, int k, bool with_vectors) {
    return unlikely(k > 4) && entries >= (with_vectors ? 250 : 1100) / ((k - 4) * (k - 4));
}

// Finds v by the QR method, so that one or two sweeps finish the job. The rounding in a v reaches
// each long vector in proportion to its own length, unless the lengths are too far apart.
static SMALL bool head_start(const operand_t *a, const lines_t *w, const lines_t *v, float *values,
                             float *work, int32_t size) {
    gather_many_scaled(w->data, a, power_toward(size, HEAD_START_TOP));
    square_lengths(w, values, 0);
    int32_t longest = largest_level(values, FLOAT, w->count);
    for (int i = 0; i < w->count; i++)
        if (bits(values[i]) < longest - (HEAD_START_SPREAD << 23)) return false;
    return estimate_right_vectors(w, v, work) && refresh_basis(v, work, true);
}

// Turns the sorted squared lengths into singular values, and the long vectors into unit vectors.
// Vectors under `bound` are replaced. With BY_QR, the values are signed singular values already.
static OUT_OF_LINE void finish(const lines_t *w, const lines_t *v, float *s, float undo,
                               int32_t bound, float *work) {
    float *x = w->data, *y = v->data;
    for (int j = 0; j < w->count; j++, x = at(x, w->between), y = at(y, v->between)) {
        float value = s[j], factor;
        if (unlikely(bits(value) < bound)) {
            bool by_qr = bound == BY_QR;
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

// By magnitude. Jacobi's method nearly always leaves its values so.
INLINE bool is_falling(const float *values, int n) {
    int32_t rises = 0;
    for (const float *last = values + n - 1; values != last; values++)
        rises |= level(values[0]) - level(values[1]);
    return rises >= 0;
}

OUT_OF_LINE status_t decompose(const operand_t *a, const factors_t *factors,
                               const settings_t *settings) {
    int m = a->rows, n = a->columns, k = min(m, n);
    float *s = factors->s, *work = factors->work;
    lines_t w, v;
    if (likely(m >= n)) {
        take_columns(&w, factors->u, m, n);
        take_rows(&v, factors->vh, n, n);
    } else {
        take_rows(&w, factors->vh, m, n);
        take_columns(&v, factors->u, m, m);
    }
    if (unlikely(!factors->u)) w.data = work + 8 * k, v.data = NULL;
    int limit = sweep_limit(settings);
    if (unlikely(limit < 0)) return ARGUMENT;
    int32_t size = rough_level_of(a);
    if (unlikely(size >= INFINITY_BITS)) return NOT_FINITE;

    state_t *state = settings->state;
    bool warm = unlikely(is_set(settings->warm)) && v.data && state->ready;
    state->ready = NO_FACTORS;
    warm = warm && refresh_basis(&v, work, false);
    bool started = warm, by_qr = false;
    if (!started && !is_limited(settings)) {
        by_qr = settings->method == QR;
        if (head_start_pays(m * n, k, factors->u) && !by_qr) {
            if (!factors->u) v.data = w.data + m * n;
            started = head_start(a, &w, &v, s, work, size);
            if (!factors->u && !started) v.data = NULL;
        }
    }
    float power = power_toward(size, unlikely(by_qr) ? QR_TOP : TOP);
    gather_scaled(w.data, a, power);
    int32_t bound = BY_QR;
    if (unlikely(by_qr)) {
        state->converged = bidiagonal_svd(&w, v.data, &v, s, work);
        state->sweeps = 0, state->off = 0.5f * EPS;
    } else {
        if (unlikely(started)) {
            lines_t across;
            take_crosswise(&across, &w);
            change_basis(&across, &v, work);
            if (!factors->u) v.data = NULL;
        } else if (v.data) {
            set_identity(&v);
        }
        bound = orthogonalize(&w, &v, s, work, limit, started && !warm, state);
    }
    if (unlikely(!is_falling(s, k))) sort_lines(s, k, LARGEST_FIRST, &v, v.data ? &w : NULL);
    state->rank = k;
    if (unlikely(by_qr || bits(s[k - 1]) < bits(s[0]) - CLEARLY_FULL_RANK)) {
        lines_t given;
        take_rest(&given, &a->lines, 0, 0);
        if (m >= n) take_crosswise(&given, &a->lines);
        state->rank = by_qr ? rank_beside_largest(s, k, max(m, n))
                            : judge_rank(&given, power, &w, &v, bound, settings, work);
        if (state->rank == IN_DOUBT) {
            if (!factors->u) v.data = w.data + m * n;
            power = power_toward(size, TOP), bound = NEGLIGIBLE;
            orthogonalize_by_size(&given, power, &w, &v, s, work, limit, state);
            if (!factors->u) v.data = NULL;
        }
    }
    finish(&w, &v, s, inverse_of_power(power), bound, work);
    if (unlikely(!is_finite(s[0]))) return RANGE;
    while (unlikely(state->rank && is_zero(s[state->rank - 1]))) state->rank--;
    return conclude(settings);
}

KERNEL(svd) {
    if (unlikely(!op->U.data != !op->Vh.data)) return SHAPE;
    factors_t factors = {op->U.data, op->S.data, op->Vh.data, op->work.data};
    settings_t settings = {op->state.state, op->warm.integer, op->sweeps.integer,
                           op->method.integer};
    return decompose(&op->a, &factors, &settings);
}
