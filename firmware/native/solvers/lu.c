// LU with partial pivoting, in Crout's order: each entry is finished by one dot product.
//
// The solver's matrix gets a border of one row and one column. Elimination turns it into
// inverse(L) b and c inverse(U), for signs b and c chosen on the way to make them grow (Cline,
// Moler, Stewart and Wilkinson 1979). While both stay small, the matrix is safely regular and no
// entry has grown. Otherwise lu_scaled.c takes over.
#include "lu.h"

#include "bases.h"
#include "two_steps.h"

#define SAFE_GROWTH 0x1p35f  // of the product of three sums of squares: the border's and a row's

// Step k on the m by n matrix x; returns the row that it swapped in. It divides L's column by the
// pivot, which cannot overflow.
INLINE int eliminate(float *x, int m, int n, int k) {
    int down = n * FLOAT;
    float *row = x + k * n, *corner = row + k;
    subtract_products(&(lines_t){row, m - k, k, down, FLOAT}, x + k, down, corner, down, 1);
    float *best = (float *)find_largest(corner, down, m - k), pivot = *best;
    swap(row, best - k, FLOAT, n);
    for (int i = k + 1; i < m && !is_zero(pivot); i++) x[i * n + k] = divide(x[i * n + k], pivot);
    subtract_products(&(lines_t){x + k + 1, n - k - 1, k, FLOAT, down}, row, FLOAT, corner + 1,
                      FLOAT, 1);
    return (int)(best - x) / n;
}

KERNEL(lu) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n);
    if (!all_finite(&op->a)) return NOT_FINITE;
    const operand_t *whole = m > n ? &op->L : &op->U;
    float *l = op->L.data, *u = op->U.data, *p = op->P.data, *x = whole->data;
    gather(x, &op->a);
    set_identity(&(lines_t){p, m, m, FLOAT, m * FLOAT});
    for (int i = 0; i < k; i++) swap(p + i, p + eliminate(x, m, n, i), m * FLOAT, m);
    if (!all_finite(whole)) return RANGE;
    for (int i = 0; i < k; i++) {
        copy(l + i * k, FLOAT, x + i * n, FLOAT, i);
        copy(u + i * n + i, FLOAT, x + i * n + i, FLOAT, n - i);
        set(u + i * n, FLOAT, i, 0);
        set(l + i * k + i, FLOAT, k - i, 0);
        l[i * k + i] = 1;
    }
    return OK;
}

// What moves an entry of the border away from zero by |size|.
INLINE float growth_of(float entry, float size) {
    return from_bits(level(size) | (bits(entry) & INT32_MIN));
}

// Swaps the row of column k's largest entry into place, notes it, and returns the pivot's inverse.
// `below` is the border's entry in that column.
INLINE float take_pivot(float *factors, int n, int k, float *row, float *below, int down) {
    float *best = (float *)find_largest(row + k, down, n - k), pivot = *best;
    float inverse = reciprocal(pivot), *noted = at(below, PIVOTS * down);
    *below += growth_of(*below, 1), *noted = from_bits((int32_t)(best - k - factors));
    if (unlikely(level(pivot) < POWER_BITS(-100))) inverse = 0;
    *at(noted, down) = inverse;
    if (likely(best - k != row)) swap(row, best - k, FLOAT, n + 1);
    return inverse;
}

// Two columns and then two rows at a time. U's rows are divided by the pivots, which costs nothing.
OUT_OF_LINE elimination_t factor_in_place(float *factors, int n) {
    int down = width_of(n) * FLOAT;
    float *below = part(factors, n, BORDER), *row = factors;
    set(factors + n, down, n, 0);
    set(below, FLOAT, n + 1, 0);
    two_steps_t in_rows = {down, FLOAT, FLOAT, down, 1, 0, 1}, in_columns;
    in_columns.between = in_columns.across = FLOAT, in_columns.along = in_columns.down = down;
    for (int k = 0;; below += 2) {
        float first = in_columns.first = take_pivot(factors, n, k, row, below, down);
        float *next = at(row, down), factor = row[k + 1] *= first;
        if (k + 1 == n) {
            row[n] += growth_of(row[n], first);
            break;
        }
        add_multiple(next + k + 1, down, next + k, down, n - k, -factor);
        float second = in_columns.second = take_pivot(factors, n, k + 1, next, below + 1, down);
        in_columns.link = next[k];
        // An even number of lines is quicker, so the padding may go along.
        int rest = (n | 1) - 1 - k;
        take_two_steps(&in_columns, factors + k + 2, rest, row, k);
        float move = growth_of(row[n], first), lower = msub(next[n], move, next[k] * second);
        row[n] += move, next[n] = lower + growth_of(lower, second);
        if ((k += 2) == n) break;
        take_two_steps(&in_rows, row = at(next, down), rest, factors + k, k);
    }

    int32_t least = INFINITY_BITS, growth = 0;
    const float *inverse = part(factors, n, INVERSES), *border = factors + n;
    for (int left = n; left; left--, border = at(border, down), inverse++) {
        least = min(least, level(*inverse));
        // The border times the pivot tells how much the entries of this row can have grown.
        growth = max(growth, level(*border) - level(*inverse));
    }
    if (unlikely(growth > bits((float)(2 * n)) - ONE_BITS)) return GROWN;
    return least ? ELIMINATED : ZERO_PIVOT;
}

OUT_OF_LINE status_t factor_square(const operand_t *a, float *factors, state_t *state) {
    int n = a->rows, down = width_of(n) * FLOAT, across = a->across;
    int32_t low = INFINITY_BITS, high = 0;
    const float *row = a->data;
    for (int left = n; left > 0; left--, row = at(row, a->down)) {
        int32_t size = level(squares(row, across, n));
        low = min(low, size), high = max(high, size);
    }
    if (unlikely(high >= INFINITY_BITS) && !all_finite(a)) return NOT_FINITE;
    state->ready = NO_FACTORS;
    // Rows of like size need no scaling for the pivots to be well chosen.
    if (high - low < 8 << 23 && low > POWER_BITS(-60) && high < POWER_BITS(60)) {
        row = a->data;
        for (float *to = factors; to < at(factors, n * down);
             to = at(to, down), row = at(row, a->down))
            copy(to, FLOAT, row, across, n);
        bool invertible = factor_in_place(factors, n) == ELIMINATED;
        part(factors, n, ROW_SCALES)[n] = 0;
        float growth = squares(factors + n, down, n) * squares(part(factors, n, BORDER), FLOAT, n);
        if (invertible && growth * from_bits(high) < SAFE_GROWTH) return OK;
    }
    return factor_scaled(&a->lines, factors, n);
}

static RARE void scale_rows(const lines_t *x, const float *scales) {
    for (int i = 0; i < x->count; i++) scale(line(x, i), x->along, x->length, scales[i]);
}

// `out` holds b, and gets the solution.
static OUT_OF_LINE status_t solve_in_place(float *factors, const operand_t *out) {
    const lines_t *x = &out->lines;
    int n = x->count;
    const float *pivots = part(factors, n, PIVOTS), *by_row = part(factors, n, ROW_SCALES);
    bool is_scaled = bits(by_row[n]);
    if (is_scaled) scale_rows(x, by_row);
    if (likely(x->length == 1)) {
        float *first = x->data, *row = first;
        int down = x->between;
        for (const float *pivot = pivots; pivot != pivots + n - 1; pivot++, row = at(row, down)) {
            float *other = at(first, pivot_row(*pivot, n) * down), kept = *row;
            *row = *other, *other = kept;
        }
    } else {
        swap_rows(x, pivots, false);
    }
    triangle_t l, u;
    take_factors(&l, &u, factors, n);
    substitute(&l, x);
    substitute(&u, x);
    if (is_scaled) {
        swap_rows(x, part(factors, n, COLUMN_PIVOTS), true);
        scale_rows(x, part(factors, n, COLUMN_SCALES));
    }
    return all_finite(out) ? OK : RANGE;
}

KERNEL(lu_factor) {
    status_t status = factor_square(&op->a, op->factors.data, op->state.state);
    if (status == OK) op->state.state->ready = FACTORED;
    return status;
}

KERNEL(lu_solve) {
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    copy_lines(&op->out.lines, &op->b.lines);
    return solve_in_place(op->factors.data, &op->out);
}

KERNEL(solve) {
    state_t unused;
    if (!all_finite(&op->b)) return NOT_FINITE;
    status_t status = factor_square(&op->a, op->factors.data, &unused);
    if (status) return status;
    copy_lines(&op->out.lines, &op->b.lines);
    return solve_in_place(op->factors.data, &op->out);
}

KERNEL(inv) {
    state_t unused;
    status_t status = factor_square(&op->a, op->factors.data, &unused);
    if (status) return status;
    set_identity(&op->out.lines);
    return solve_in_place(op->factors.data, &op->out);
}
