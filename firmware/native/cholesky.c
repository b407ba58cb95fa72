// Cholesky factorisation from the lower triangle, one column at a time.
#include "noise.h"
#include "symmetry.h"
#include "triangular.h"

// The pivots, each over its diagonal entry, multiply to at most e times the least eigenvalue on a
// unit diagonal. While they drop by no more than this in all, the matrix is safely definite.
enum { SAFE_DROP = 12 << 23 };

// The matrix on a unit diagonal: a[i][j] / (roots[i] roots[j]).
typedef struct {
    system_t system;
    const float *a, *l, *roots;
} unit_diagonal_t;

static OUT_OF_LINE void solve_with_factor(const float *l, int n, float *x, int count) {
    triangle_t t;
    take_triangle(&t, l, n, n * FLOAT, true);
    substitute(&t, x, count);
    transpose_triangle(&t);
    substitute(&t, x, count);
}

static RARE void solve_unit_diagonal(const system_t *system, float *x, bool transposed) {
    const unit_diagonal_t *b = (const void *)system;
    multiply_into(x, FLOAT, x, FLOAT, b->roots, FLOAT, system->n);
    solve_with_factor(b->l, system->n, x, 1);
    multiply_into(x, FLOAT, x, FLOAT, b->roots, FLOAT, system->n);
}

static RARE void multiply_unit_diagonal(const system_t *system, const float *x, float *y) {
    const unit_diagonal_t *b = (const void *)system;
    for (int i = 0, n = system->n; i < n; i++) {
        total_t total = {0, 0};
        for (int j = 0; j < n; j++)
            add_product(&total, b->a[max(i, j) * n + min(i, j)], divide(x[j], b->roots[j]));
        y[i] = divide(total.sum, b->roots[i]);
    }
}

// `work` holds 3 n floats.
static RARE bool is_semidefinite(const float *a, const float *l, int n, float *work) {
    for (int i = 0; i < n; i++) work[i] = square_root(a[i * (n + 1)]);
    unit_diagonal_t b = {{n, solve_unit_diagonal, multiply_unit_diagonal}, a, l, work};
    return !(least_singular_value(&b.system, work + n) > noise_level(n));
}

// Whether a has entries above its diagonal and none below, and so was meant to be read from above.
static RARE bool is_upper_triangle(const float *a, int n) {
    for (int i = 1; i < n; i++)
        if (largest_level(a + i * n, FLOAT, i)) return false;
    return !take_mean(a, n, NULL, 1);
}

// Returns the drop in level from the diagonal to the pivots, summed until it passes SAFE_DROP; or
// INFINITY_BITS for a pivot that is not positive.
static OUT_OF_LINE int32_t factor_columns(float *row, int n) {
    int down = n * FLOAT;
    int32_t drop = 0;
    for (int j = 0; j < n; j++, row = at(row, down)) {
        float *diagonal = row + j;
        float pivot = *diagonal - squares(row, FLOAT, j), inverse;
        drop += min(level(*diagonal) - level(pivot), SAFE_DROP + 1 - drop);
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
    int32_t drop = factor_columns(op->l.data, n);
    if (unlikely(drop > SAFE_DROP)) {
        if (drop == INFINITY_BITS) return INDEFINITE;
        if (!has_shape(&op->work, 3, n)) return UNDETERMINED;
        if (is_semidefinite(op->a.data, op->l.data, n, op->work.data)) return INDEFINITE;
    }
    if (unlikely(!drop) && is_upper_triangle(op->a.data, n)) return UPPER_TRIANGLE;
    state->ready = FACTORED;
    return OK;
}

KERNEL(cholesky_solve, b, out, l, state) {
    int n = op->b.rows;
    if (!has_shape(&op->l, n, n) || !fits_solution(&op->out, n, &op->b)) return SHAPE;
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    copy(op->out.data, FLOAT, op->b.data, FLOAT, entries(&op->b));
    solve_with_factor(op->l.data, n, op->out.data, op->b.columns);
    return all_finite(&op->out) ? OK : RANGE;
}
