// Cholesky factorisation from the lower triangle, one column at a time.
#include "triangular.h"

#define SUSPECT 0x1p-6f  // a pivot below this share of its diagonal entry may be rounding noise

// Whether the matrix, scaled to a unit diagonal, is within rounding of a singular one.
static RARE bool is_singular(const float *l, int n, float *work) {
    for (int i = 0; i < n; i++) work[i] = length(l + i * n, FLOAT, i + 1);
    triangle_t lower, upper;
    take_triangle(&lower, l, n, n * FLOAT, true);
    take_triangle(&upper, l, n, n * FLOAT, true);
    transpose_triangle(&upper);
    return !(inverse_norm(&lower, &upper, work, work, work + n) * EPS < 1);
}

// Returns the largest drop in level from a diagonal entry to its pivot; INFINITY_BITS on failure.
static OUT_OF_LINE int32_t factor(float *row, int n) {
    int down = n * FLOAT;
    int32_t drop = 0;
    for (int j = 0; j < n; j++, row = at(row, down)) {
        float *diagonal = row + j;
        float pivot = *diagonal - squares(row, FLOAT, j), inverse;
        drop = max(drop, level(*diagonal) - level(pivot));
        if (unlikely(!is_between(bits(pivot), -100, 128))) {
            if (!(pivot > 0)) return INFINITY_BITS;
            inverse = reciprocal(*diagonal = square_root(pivot));
        } else {
            inverse = inverse_root(pivot);
            *diagonal = root_from_inverse(pivot, inverse);
        }
        set(diagonal + 1, FLOAT, n - 1 - j, 0);
        subtract_products_inline(at(row, down), n - 1 - j, j, down, FLOAT, row, FLOAT,
                                 at(diagonal, down), down, inverse);
        if (unlikely(n > 64)) keep_alive((n - j) * j);
    }
    return drop;
}

// Without `work`, a matrix that needs the closer look is UNDETERMINED.
KERNEL(cholesky, a, l, work, state) {
    int n = op->a.rows;
    if (!has_shape(&op->a, n, n) || !has_shape(&op->l, n, n)) return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    state_t *state = op->state.state;
    state->ready = NO_FACTORS;
    copy(op->l.data, FLOAT, op->a.data, FLOAT, n * n);
    int32_t drop = factor(op->l.data, n);
    if (unlikely(drop > ONE_BITS - bits(SUSPECT))) {
        if (drop == INFINITY_BITS) return INDEFINITE;
        if (!has_shape(&op->work, 2, n)) return UNDETERMINED;
        if (is_singular(op->l.data, n, op->work.data)) return INDEFINITE;
        state->ready = CONDITION_CHECKED;
    } else {
        state->ready = FACTORED;
    }
    return OK;
}

KERNEL(cholesky_solve, b, out, l, work, state) {
    int n = op->b.rows;
    state_t *state = op->state.state;
    if (!has_shape(&op->l, n, n) || !has_shape(&op->work, 2, n)) return SHAPE;
    if (!fits_solution(&op->out, n, &op->b)) return SHAPE;
    if (!state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    if (state->ready != CONDITION_CHECKED) {
        if (is_singular(op->l.data, n, op->work.data)) return SINGULAR;
        state->ready = CONDITION_CHECKED;
    }
    triangle_t t;
    take_triangle(&t, op->l.data, n, n * FLOAT, true);
    copy(op->out.data, FLOAT, op->b.data, FLOAT, entries(&op->b));
    substitute(&t, op->out.data, op->b.columns);
    transpose_triangle(&t);
    substitute(&t, op->out.data, op->b.columns);
    return all_finite(&op->out) ? OK : RANGE;
}
