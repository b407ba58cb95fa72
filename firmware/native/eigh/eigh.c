// Symmetric eigenproblems: cyclic Jacobi (Rutishauser 1966), or tridiagonal QL for speed.
#include "bases.h"
#include "eigh_small.h"
#include "ql.h"
#include "symmetry.h"
#include "tridiagonal.h"
#include "wide.h"

_Static_assert((int)JACOBI_TOP == (int)TRIDIAGONAL_TOP, "one scaling serves both methods");

INLINE bool is_exactly_symmetric(const float *a, int n) {
    int32_t differences = 0;
    const float *row = a, *column = a, *end = a + n * n;
    for (int i = 1; (row += n) < end; i++) differences |= compare(row, ++column, n * FLOAT, i);
    return !differences;
}

// Whether some rows are on a far smaller scale than others. QL's errors are relative to the largest
// eigenvalue, so it would lose the small ones of such a matrix, which Jacobi keeps.
static OUT_OF_LINE bool is_graded(const float *a, int n) {
    enum { SPREAD = 3 << 23 };
    int32_t low = INFINITY_BITS, high = 0, any_negative = 0, all_negative = -1;
    for (const float *x = a; x < a + n * n; x += n + 1) {
        low = min(low, level(*x)), high = max(high, level(*x));
        any_negative |= bits(*x), all_negative &= bits(*x);
    }
    if (low && high - low <= SPREAD) return false;
    if (low && (any_negative ^ all_negative) >= 0) return true;
    // The diagonal of an indefinite matrix says nothing of its scales, so ask the rows.
    low = INFINITY_BITS, high = 0;
    for (const float *row = a; row < a + n * n; row += n) {
        int32_t size = level(squares(row, FLOAT, n));
        low = min(low, size), high = max(high, size);
    }
    return high - low > 2 * SPREAD;
}

// Returns whether it rotated anything.
static OUT_OF_LINE bool sweep(float *a, int n, const lines_t *v, rotation_t *list) {
    int down = n * FLOAT;
    bool rotated = false, wide = is_aligned((uintptr_t)a | down) && has_vector_unit();
    float *x = a;
    for (int p = 0; p < n - 1; p++, x = at(x, down)) {
        rotation_t *next = list;
        float *y = at(x, down), first = x[p];
        for (int q = p + 1; q < n; q++, y = at(y, down)) {
            float between = x[q], second = y[q], gap = first - second;
            if (is_settled(between, first, second)) continue;
            jacobi_t turn;
            if (is_small_angle(level(gap), between)) {
                float t = rough_quotient(between, gap);
                small_jacobi_angle(&turn, t, between);
                // The shift may be most of a small eigenvalue. This form is free of t's own error.
                turn.shift = t * msub(between + between, t, madd(gap, t, between));
            } else {
                any_jacobi_angle(&turn, gap, between);
            }
            next->c = turn.c, next->s = turn.s, next->line = q * FLOAT, next++;
            if (wide) {
                wide_rotate(x, y, n >> 2, turn.c, turn.s);
            } else {
                rotate(x, y, FLOAT, n, turn.c, turn.s);
            }
            y[p] = 0, y[q] = second - turn.shift;
            first += turn.shift;
            copy(a + q, down, y, FLOAT, n);
        }
        if (next == list) continue;
        rotated = true;
        x[p] = first;
        copy(a + p, down, x, FLOAT, n);  // nothing above read column p, so it could wait
        if (v->data) rotate_all(v, p * FLOAT, p * FLOAT, 0, list, (int)(next - list));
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
    // Rounding noise among eigenvalues that are zero is renewed by each warm start.
    if (state->off <= EPS) state->converged = true;
}

static OUT_OF_LINE void jacobi(float *a, int n, const lines_t *v, float *w, bool warm, int limit,
                               state_t *state) {
    float *work = a + n * n;
    if (warm && refresh_basis(v, work, false)) {
        lines_t lines;
        take_rows(&lines, a, n, n);
        change_basis(&lines, v, work);
        take_columns(&lines, a, n, n);
        change_basis(&lines, v, work);
        for (int i = 1; i < n; i++) copy(a + i * n, FLOAT, a + i, n * FLOAT, i);
    } else if (v->data) {
        set_identity(v);
    }
    int done = 0;
    while (done < limit && sweep(a, n, v, (rotation_t *)work)) done++;
    state->sweeps = min(limit, max(done, 1));
    if (done == limit) measure(a, n, state);
    copy(w, FLOAT, a, (n + 1) * FLOAT, n);
}

// Sorts w. Line i of v becomes that of `found` for the new w[i], with the sign of orient_lines.
static OUT_OF_LINE void collect(float *w, const lines_t *found, const lines_t *v, float *origins) {
    int n = v->count;
    for (int i = 0; i < n; i++) origins[i] = from_bits(i);
    for (int i = 0; i < n; i++) {
        int best = (int)(find_lowest(w + i, FLOAT, n - i) - w);
        const float *x = line(found, bits(origins[best])), value = w[best];
        w[best] = w[i], w[i] = value, origins[best] = origins[i];
        if (points_backward(x, FLOAT, n)) {
            scale_into(line(v, i), v->along, x, FLOAT, n, -1);
        } else {
            copy(line(v, i), v->along, x, FLOAT, n);
        }
    }
}

// Leaves w and v in their final order. The matrix starts n floats into `work`, where its rows are
// padded for the wide loops and then become the vectors.
static OUT_OF_LINE bool by_ql(float *work, int n, float *w, const lines_t *v) {
    int padding = -n & 3, down = (n + padding) * FLOAT;
    lines_t rows = {work + padding, n, n, down, FLOAT};
    for (int i = n; padding && i; i--)
        copy(line(&rows, i) + n - 1, -FLOAT, work + (i + 1) * n - 1, -FLOAT, n);
    float *spare = at(work, (n + 1) * down), *e = work + (n + 7) * n;
    tridiagonalize(&rows, w, e, v->data);
    rows.data = v->data ? line(&rows, n - 1) : NULL, rows.between = -down;
    lines_t rotated;
    take_rest(&rotated, &rows, 0, v->data && has_vector_unit() ? -padding : 0);
    bool converged = tridiagonal_ql(w, e, n, &rotated, (turn_t *)spare, ALL_DIGITS);
    if (v->data) {
        collect(w, &rows, v, spare);
    } else {
        sort_lines(w, n, ASCENDING, v, NULL);
    }
    return converged;
}

KERNEL(eigh) {
    const settings_t given = {op->state.state, op->warm.integer, op->sweeps.integer,
                              op->method.integer};
    const settings_t *settings = &given;
    int n = op->a.rows, method = given.method;
    float *a = op->work.data + n, *w = op->w.data, *vectors = op->V.data;
    int limit = sweep_limit(settings);
    if (unlikely(limit < 0)) return ARGUMENT;
    int32_t size = rough_level_of(&op->a);
    if (unlikely(size >= INFINITY_BITS)) return NOT_FINITE;
    float power = power_toward(size, JACOBI_TOP);
    gather_scaled(a, &op->a, power);
    if (unlikely(!is_exactly_symmetric(a, n)) && !take_mean(a, n, a)) return UNSYMMETRIC;

    state_t *state = op->state.state;
    bool warm = unlikely(is_set(op->warm.integer)) && vectors && state->ready;
    state->ready = NO_FACTORS, state->sweeps = 0, state->converged = true, state->off = 0.5f * EPS;
    lines_t v;
    take_columns(&v, vectors, n, n);
    // Jacobi in registers, and QL, are quicker from cold than a warm start is.
    bool counts_sweeps = is_limited(settings);
    bool is_small = !counts_sweeps && method != QR && (n == 3 || n == 4);
    if (is_small || counts_sweeps || method == JACOBI || (method == AUTO && is_graded(a, n))) {
        if (is_small) {
            if (vectors) set_identity(&v);
            float *collected = vectors ? vectors : a + n * n;
            state->sweeps = (n == 3 ? diagonalize_3 : diagonalize_4)(a, collected, w);
            state->converged = state->sweeps < MAX_SWEEPS;
        } else {
            jacobi(a, n, &v, w, warm, limit, state);
        }
        sort_lines(w, n, ASCENDING, &v, NULL);
        if (vectors) orient_lines(&v);
    } else {
        float rest = 1;  // one power of two cannot lift the very smallest matrices far enough
        if (unlikely(size < POWER_BITS(JACOBI_TOP - 126)))
            scale(a, FLOAT, n * n, rest = power_toward(rough_level(a, n * n), TRIDIAGONAL_TOP));
        state->converged = by_ql(op->work.data, n, w, &v);
        if (unlikely(rest != 1)) scale(w, FLOAT, n, inverse_of_power(rest));
    }
    scale(w, FLOAT, n, inverse_of_power(power));
    if (unlikely(!is_finite(w[0]) || !is_finite(w[n - 1]))) return RANGE;
    return conclude(settings);
}
