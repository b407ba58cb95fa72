// LU for a matrix that is badly scaled, near to singular, or whose entries grow under partial
// pivoting. It tries ever more careful scalings, and keeps the one that is furthest from singular.
#include "balancing.h"
#include "noise.h"

#define COMFORTABLE 0x1p-10f  // a least singular value for which no better scaling is sought

RARE void swap_rows(const lines_t *x, const float *pivots, bool undo) {
    for (int step = 0, n = x->count; step < n; step++) {
        int k = undo ? n - 1 - step : step, other = pivot_row(pivots[k], n);
        if (other != k) swap(line(x, k), line(x, other), x->along, x->length);
    }
}

// As factor_in_place, with the largest entry that is left as each pivot, so that none can grow
// much.
static RARE elimination_t factor_with_complete_pivoting(float *x, int n) {
    elimination_t outcome = ELIMINATED;
    for (int k = 0, width = width_of(n); k < n; k++) {
        float *corner = x + k * (width + 1);
        const float *best = corner;
        for (int i = 0; i < n - k; i++) {
            const float *largest = find_largest(corner + i * width, FLOAT, n - k);
            if (level(*largest) > level(*best)) best = largest;
        }
        int row = (int)(best - x) / width, column = (int)(best - x) % width;
        swap(x + k * width, x + row * width, FLOAT, n);
        swap(x + k, x + column, width * FLOAT, n);
        float inverse = level(*corner) >= POWER_BITS(-100) ? reciprocal(*corner) : 0;
        if (is_zero(inverse)) outcome = ZERO_PIVOT;
        part(x, n, PIVOTS)[k] = stored_pivot(row, n), part(x, n, INVERSES)[k] = inverse;
        part(x, n, COLUMN_PIVOTS)[k] = stored_pivot(column, n);
        scale(corner + 1, FLOAT, n - k - 1, inverse);
        for (float *below = corner + width; below < x + n * width; below += width)
            add_multiple(below + 1, FLOAT, corner + 1, FLOAT, n - k - 1, -*below);
        spend(2 * (n - k) * (n - k));
    }
    return outcome;
}

// The matrix under the stored scales, with its columns then brought to length 1.
typedef struct {
    system_t system;
    const lines_t *a;
    float *factors;
} balanced_t;

static RARE void solve_balanced(const system_t *system, float *x, bool transposed) {
    int n = system->n;
    float *factors = ((const balanced_t *)system)->factors, *lengths = part(factors, n, LENGTHS);
    triangle_t l, u;
    take_factors(&l, &u, factors, n);
    if (transposed) {
        transpose_triangle(&l), transpose_triangle(&u);
        multiply_into(x, FLOAT, x, FLOAT, lengths, FLOAT, n);
    }
    swap_entries(x, part(factors, n, transposed ? COLUMN_PIVOTS : PIVOTS), n, false);
    substitute_vector(transposed ? &u : &l, x);
    substitute_vector(transposed ? &l : &u, x);
    swap_entries(x, part(factors, n, transposed ? PIVOTS : COLUMN_PIVOTS), n, true);
    if (!transposed) multiply_into(x, FLOAT, x, FLOAT, lengths, FLOAT, n);
}

static RARE void multiply_balanced(const system_t *system, const float *x, float *y) {
    const balanced_t *b = (const void *)system;
    int n = system->n;
    const float *by_row = part(b->factors, n, ROW_SCALES), *lengths = part(b->factors, n, LENGTHS);
    const float *by_column = part(b->factors, n, COLUMN_SCALES);
    for (int i = 0; i < n; i++) {
        total_t total = {0, 0};
        for (int j = 0; j < n; j++) {
            float value = scaled(*entry(b->a, i, j), by_row[i], by_column[j]);
            add_product(&total, value, divide(x[j], lengths[j]));
        }
        y[i] = total.sum;
    }
}

static RARE void load_scaled(const lines_t *a, float *factors, int n) {
    float *by_row = part(factors, n, ROW_SCALES), *by_column = part(factors, n, COLUMN_SCALES);
    by_row[n] = 1;
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < n; i++)
            factors[i * width_of(n) + j] = scaled(*entry(a, i, j), by_row[i], by_column[j]);
        part(factors, n, LENGTHS)[j] = length(factors + j, width_of(n) * FLOAT, n);
        part(factors, n, COLUMN_PIVOTS)[j] = stored_pivot(j, n);
    }
}

// Factors a under the stored scales. Returns its least singular value.
static RARE float try_scales(const lines_t *a, float *factors, int n) {
    load_scaled(a, factors, n);
    elimination_t outcome = factor_in_place(factors, n);
    if (outcome == GROWN) {
        load_scaled(a, factors, n);
        outcome = factor_with_complete_pivoting(factors, n);
    }
    if (outcome == ZERO_PIVOT) return 0;
    balanced_t b = {{n, solve_balanced, multiply_balanced}, a, factors};
    return least_singular_value(&b.system, part(factors, n, SPARE));
}

RARE status_t factor_scaled(const lines_t *a, float *factors, int n) {
    scale_by_rows(a, factors, n);
    bool is_sparse = false;
    for (int i = 0; i < n * n && !is_sparse; i++) is_sparse = is_zero(*entry(a, i / n, i % n));
    if (try_scales(a, factors, n) > COMFORTABLE) return OK;
    // On a dense matrix every start leads to the same scales, unless it runs out of range.
    float noise = noise_level(n), enough = is_sparse ? COMFORTABLE : noise, best = 0;
    start_t best_start = FROM_COLUMNS;
    for (start_t start = is_sparse ? FROM_FIT : FROM_ROWS; start < STARTS; start++) {
        balance(a, factors, n, start);
        float least = try_scales(a, factors, n);
        if (least > enough) return OK;
        if (least > best) best = least, best_start = start;
    }
    if (best_start != FROM_COLUMNS) {
        balance(a, factors, n, best_start);
        try_scales(a, factors, n);
    }
    return best > noise ? OK : SINGULAR;
}
