// Cholesky factorisation from the lower triangle, one column at a time. On the way it solves
// L y = b, where b holds about the roots of the diagonal, with signs chosen to make y grow (Cline,
// Moler, Stewart and Wilkinson 1979). While y stays small, the matrix is safely definite.
#include "noise.h"
#include "triangular.h"

// linalg32/_kernels/solvers/cholesky.py gives the reason for this level.
enum { SAFE_GROWTH = POWER_BITS(14) };

// The matrix on a unit diagonal: a[i][j] / (roots[i] roots[j]).
typedef struct {
    system_t system;
    const lines_t *a;
    const float *l, *roots;
} unit_diagonal_t;

static OUT_OF_LINE void solve_with_factor(const float *l, const lines_t *x) {
    triangle_t t;
    take_triangle(&t, l, x->count, x->count * FLOAT, true);
    substitute(&t, x);
    transpose_triangle(&t);
    substitute(&t, x);
}

static RARE void solve_unit_diagonal(const system_t *system, float *x, bool transposed) {
    const unit_diagonal_t *b = (const void *)system;
    multiply_into(x, FLOAT, x, FLOAT, b->roots, FLOAT, system->n);
    lines_t column;
    take_rows(&column, x, system->n, 1);
    solve_with_factor(b->l, &column);
    multiply_into(x, FLOAT, x, FLOAT, b->roots, FLOAT, system->n);
}

static RARE void multiply_unit_diagonal(const system_t *system, const float *x, float *y) {
    const unit_diagonal_t *b = (const void *)system;
    for (int i = 0, n = system->n; i < n; i++) {
        total_t total = {0, 0};
        for (int j = 0; j < n; j++)
            add_product(&total, *entry(b->a, max(i, j), min(i, j)), divide(x[j], b->roots[j]));
        y[i] = divide(total.sum, b->roots[i]);
    }
}

// `work` holds 3 n floats.
static RARE bool is_semidefinite(const lines_t *a, const float *l, int n, float *work) {
    for (int i = 0; i < n; i++) work[i] = square_root(*entry(a, i, i));
    unit_diagonal_t b = {{n, solve_unit_diagonal, multiply_unit_diagonal}, a, l, work};
    return !(least_singular_value(&b.system, work + n) > noise_level(n));
}

// Whether a has entries above its diagonal and none below, and so was meant to be read from above.
static RARE bool is_upper_triangle(const lines_t *a) {
    bool has_upper = false;
    for (int i = 1; i < a->count; i++) {
        if (largest_level(line(a, i), a->along, i)) return false;
        // Entries under 2^-13 of their two rows' scale are rounding, as they are for eigh.
        int32_t bar = (level(*entry(a, i, i)) >> 1) - (13 << 23);
        for (int j = 0; j < i; j++)
            has_upper |= level(*entry(a, j, i)) > max(0, bar + (level(*entry(a, j, j)) >> 1));
    }
    return has_upper;
}

// Returns the level of |y|^2, or -1 for a pivot that is not positive.
static OUT_OF_LINE int32_t factor_columns(float *l, int n) {
    int down = n * FLOAT;
    float *row = l, *y = l + 1, growth = 0;  // y borrows the first row, right of the diagonal
    for (int j = 0, below = n - 1;; j++, below--) {
        float *diagonal = row + j, sums[2] = {*diagonal, 0}, inverse;
        int32_t rough_root = (*(int32_t *)diagonal >> 1) + (ONE_BITS >> 1);
        subtract_two_dots(sums, row, (int)((uintptr_t)y - (uintptr_t)row), FLOAT, row, FLOAT, j);
        float pivot = sums[0];
        float grown = sums[1] + from_bits(rough_root | (bits(sums[1]) & INT32_MIN));
        if (unlikely(!is_between(bits(pivot), -100, 128))) {
            if (!(pivot > 0)) return -1;
            inverse = reciprocal(*diagonal = square_root(pivot));
        } else {
            inverse = inverse_root(pivot);
            *diagonal = root_from_inverse(pivot, inverse);
        }
        grown *= inverse, growth = madd(growth, grown, grown);
        if (!below) break;
        set(diagonal + 1, FLOAT, below, 0);
        y[j] = grown;
        subtract_products_inline(at(row, down), below, j, down, FLOAT, row, FLOAT,
                                 at(diagonal, down), down, inverse);
        if (unlikely(n > 64)) keep_alive(below * j);
        row = at(row, down);
    }
    set(y, FLOAT, n - 1, 0);
    return level(growth);
}

KERNEL(cholesky) {
    int n = op->a.rows;
    if (!all_finite(&op->a)) return NOT_FINITE;
    state_t *state = op->state.state;
    state->ready = NO_FACTORS;
    gather(op->L.data, &op->a);
    int32_t growth = factor_columns(op->L.data, n);
    if (unlikely(growth < 0)) return INDEFINITE;
    if (unlikely(growth > SAFE_GROWTH) &&
        is_semidefinite(&op->a.lines, op->L.data, n, op->work.data))
        return INDEFINITE;
    if (n > 1 && unlikely(is_zero(op->L.data[n])) && is_upper_triangle(&op->a.lines))
        return UPPER_TRIANGLE;
    state->ready = FACTORED;
    return OK;
}

KERNEL(cholesky_solve) {
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    copy_lines(&op->out.lines, &op->b.lines);
    solve_with_factor(op->L.data, &op->out.lines);
    return all_finite(&op->out) ? OK : RANGE;
}
