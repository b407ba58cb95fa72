// Cholesky factorisation from the lower triangle, one column at a time.
#include "noise.h"
#include "triangular.h"

// The pivots, each over its diagonal entry, multiply to at most e times the least eigenvalue on a
// unit diagonal. While they drop by no more than this in all, the matrix is safely definite.
enum { SAFE_DROP = 12 << 23 };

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

KERNEL(cholesky) {
    int n = op->a.rows;
    if (!all_finite(&op->a)) return NOT_FINITE;
    state_t *state = op->state.state;
    state->ready = NO_FACTORS;
    gather(op->L.data, &op->a);
    int32_t drop = factor_columns(op->L.data, n);
    if (unlikely(drop > SAFE_DROP)) {
        if (drop == INFINITY_BITS) return INDEFINITE;
        if (is_semidefinite(&op->a.lines, op->L.data, n, op->work.data)) return INDEFINITE;
    }
    if (unlikely(!drop) && is_upper_triangle(&op->a.lines)) return UPPER_TRIANGLE;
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
