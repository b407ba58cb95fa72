// Symmetric eigenproblems: cyclic Jacobi (Rutishauser 1966), or tridiagonal QL for speed.
#include "bases.h"
#include "iteration.h"
#include "rotations.h"
#include "tridiagonal.h"

enum { ASYMMETRY = 13 };  // 2^-13 of the largest entry: above rounding, below any real difference
enum { JACOBI_TOP = 30, NEGLIGIBLE = POWER_BITS(-60) };
enum { LARGEST_FOR_JACOBI = 3 };  // up to this size Jacobi is the faster method

// out, unless NULL, gets `power` times the mean of a and its transpose.
static OUT_OF_LINE bool take_mean(const float *a, int n, float *out, float power) {
    int32_t gap = 0;
    int down = n * FLOAT;
    float half = 0.5f * power, unused;
    intptr_t shift = (intptr_t)out - (intptr_t)a;
    for (int i = 0; i < n; i++) {
        const float *lower = a + i * n, *upper = a + i;
        for (; lower <= a + i * (n + 1); lower++, upper = at(upper, down)) {
            float x = *lower, y = *upper, mean = x * power;
            if (unlikely(bits(x) != bits(y))) {
                gap = max(gap, level(y - x));
                mean = madd(x * half, y, half);
            }
            *(out ? (float *)at(lower, shift) : &unused) = mean;
            *(out ? (float *)at(upper, shift) : &unused) = mean;
        }
    }
    if (!gap) return true;
    return from_bits(gap) <= from_bits(largest_level(a, FLOAT, n * n)) * (1.0f / (1 << ASYMMETRY));
}

KERNEL(symmetrize, a, out) {
    int n = op->a.rows;
    if (!has_shape(&op->a, n, n) || (op->out.data && !has_shape(&op->out, n, n))) return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    return take_mean(op->a.data, n, op->out.data, 1) ? OK : UNSYMMETRIC;
}

// Relative to its own two diagonal entries, so that small eigenvalues keep their digits.
INLINE bool is_settled(float between, float first, float second) {
    int32_t bar = (int32_t)(((uint32_t)level(first) + (uint32_t)level(second)) >> 1) - (24 << 23);
    return level(between) <= max(bar, NEGLIGIBLE);
}

// Returns whether it rotated anything.
static OUT_OF_LINE bool sweep(float *a, int n, const lines_t *v, rotation_t *list) {
    int down = n * FLOAT;
    bool rotated = false;
    float *x = a;
    for (int p = 0; p < n - 1; p++, x = at(x, down)) {
        rotation_t *next = list;
        float *y = at(x, down), first = x[p];
        for (int q = p + 1; q < n; q++, y = at(y, down)) {
            float between = x[q], second = y[q];
            if (is_settled(between, first, second)) continue;
            jacobi_t turn;
            jacobi_angle(&turn, first - second, between);
            next->c = turn.c, next->s = turn.s, next->line = q * v->between, next++;
            first += turn.shift, second -= turn.shift;
            rotate(x, y, FLOAT, n, turn.c, turn.s);
            y[p] = 0, y[q] = second;
            copy(a + q, down, y, FLOAT, n);
        }
        if (next == list) continue;
        rotated = true;
        x[p] = first;
        copy(a + p, down, x, FLOAT, n);  // nothing above read column p, so it could wait
        if (v->data) rotate_all(v, p * v->between, p * v->between, 0, list, (int)(next - list));
        spend(4 * n * (n - p));
    }
    return rotated;
}

// For a run that stopped early: whether it is done after all, and what is off the diagonal.
static RARE void measure(const float *a, int n, state_t *state) {
    float off = 0, total = squares(a, FLOAT, n * n);
    state->converged = true;
    for (int q = 0; q < n; q++) {
        off += squares(a + q * n, FLOAT, q);
        for (int p = 0; p < q; p++)
            if (!is_settled(a[q * n + p], a[p * (n + 1)], a[q * (n + 1)])) state->converged = false;
    }
    state->off = is_zero(total) ? 0 : square_root(divide(2 * off, total));
}

KERNEL(eigh, a, warm, sweeps, max_sweeps, method, w, v, work, state) {
    const settings_t *settings = (const settings_t *)&op->warm;
    int n = entries(&op->w), method = op->method.integer;
    if (!has_shape(&op->a, n, n) || !has_shape(&op->work, n + 8, n)) return SHAPE;
    if (op->v.data && !has_shape(&op->v, n, n)) return SHAPE;
    int limit = sweep_limit(settings);
    if (limit < 0) return ARGUMENT;
    int32_t size = rough_level(op->a.data, n * n);
    if (size >= INFINITY_BITS) return NOT_FINITE;

    state_t *state = op->state.state;
    float *a = op->work.data, *work = a + n * n, *w = op->w.data;
    bool warm = is_set(&op->warm) && op->v.data && state->ready;
    bool by_ql = method == QR || (method == AUTO && n > LARGEST_FOR_JACOBI && !is_set(&op->max_sweeps));
    by_ql = by_ql && !warm && !has_deadline(settings);
    float power = power_toward(size, by_ql ? TRIDIAGONAL_TOP : JACOBI_TOP);
    if (!take_mean(op->a.data, n, a, power)) return UNSYMMETRIC;
    state->ready = NO_FACTORS, state->sweeps = 0, state->converged = true, state->off = 0;

    lines_t v;
    take_columns(&v, op->v.data, n, n);
    const float *values = w;
    int value_step = FLOAT;
    if (by_ql) {
        tridiagonalize(a, n, w, work, &v, work + n);
        state->converged = tridiagonal_ql(w, work, n, &v, (rotation_t *)(work + n));
    } else {
        if (warm && refresh_basis(&v, work)) {
            lines_t lines;
            take_rows(&lines, a, n, n);
            change_basis(&lines, &v, work);
            take_columns(&lines, a, n, n);
            change_basis(&lines, &v, work);
            for (int i = 1; i < n; i++) copy(a + i * n, FLOAT, a + i, n * FLOAT, i);
        } else if (v.data) {
            set_identity(&v);
        }
        int done = 0;
        while (done < limit && sweep(a, n, &v, (rotation_t *)work)) done++;
        state->sweeps = min(limit, max(done, 1)), state->off = 0.5f * EPS;
        if (done == limit) measure(a, n, state);
        values = a, value_step = (n + 1) * FLOAT;
    }
    scale_into(w, FLOAT, values, value_step, n, inverse_of_power(power));
    sort_lines(w, n, ASCENDING, &v, NULL);
    if (!is_finite(w[0]) || !is_finite(w[n - 1])) return RANGE;
    if (v.data) orient_lines(&v);
    return conclude(state, settings);
}
