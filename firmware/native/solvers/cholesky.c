// Cholesky factorisation from the lower triangle, two columns at a time. On the way it solves
// L y = b, where b holds about the roots of the diagonal, with signs chosen to make y grow (Cline,
// Moler, Stewart and Wilkinson 1979). While y stays small, the matrix is safely definite.
#include "noise.h"
#include "triangular.h"
#include "two_steps_loops.h"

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

// Puts the root of a positive pivot on the diagonal, and returns its inverse. `sum`, from y's row,
// becomes y's next entry.
INLINE float take_root(float *diagonal, float pivot, float *sum) {
    int32_t rough_root = (*(int32_t *)diagonal >> 1) + (ONE_BITS >> 1);
    float grown = *sum + from_bits(rough_root | (bits(*sum) & INT32_MIN)), inverse;
    if (unlikely(!is_between(bits(pivot), -100, 128))) {
        inverse = pivot > 0 ? reciprocal(*diagonal = square_root(pivot)) : 0;
    } else {
        inverse = inverse_root(pivot);
        *diagonal = root_from_inverse(pivot, inverse);
    }
    *sum = grown * inverse;
    return inverse;
}

// Returns the level of |y|^2, or -1 for a pivot that is not positive.
static OUT_OF_LINE int32_t factor_columns(float *l, int n) {
    int down = n * FLOAT;
    float *row = l, *y = l + 1, growth = 0;  // y borrows the first row, right of the diagonal
    two_steps_t steps;
    steps.between = steps.down = down, steps.along = steps.across = FLOAT;
    for (int j = 0, below = n - 1;; j += 2, below -= 2) {
        float *next = below ? at(row, down) : row, *corner = below ? next + j + 1 : row + j;
        corner_t sums = {row[j], next[j], *corner, 0, 0};
        subtract_corner_dots(&sums, row, next, y, j);
        float first = take_root(row + j, sums.first, &sums.y_first);
        if (unlikely(!(sums.first > 0))) return -1;
        growth = madd(growth, sums.y_first, sums.y_first);
        if (!below) break;
        float link = next[j] = sums.link * first, pivot = msub(sums.second, link, link);
        sums.y_second = msub(sums.y_second, link, sums.y_first);
        steps.first = first, steps.link = link;
        steps.second = take_root(corner, pivot, &sums.y_second);
        if (unlikely(!(pivot > 0))) return -1;
        growth = madd(growth, sums.y_second, sums.y_second);
        set(row + j + 1, FLOAT, below, 0);
        if (below == 1) break;
        set(corner + 1, FLOAT, below - 1, 0);
        y[j] = sums.y_first, y[j + 1] = sums.y_second;
        float *upper = row;
        take_two_steps(&steps, row = at(next, down), below - 1, upper, j);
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
