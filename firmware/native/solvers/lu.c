// LU with partial pivoting, in Crout's order: each entry is finished by one dot product.
//
// The solver's matrix gets a border of one row and one column. Elimination turns it into
// inverse(L) b and c inverse(U), for signs b and c chosen on the way to make them grow (Cline,
// Moler, Stewart and Wilkinson 1979). While both stay small, the matrix is safely regular and no
// entry has grown. Otherwise lu_scaled.c takes over.
#include "lu.h"

#include "bases.h"

#define SAFE_GROWTH 0x1p35f  // of the product of three sums of squares: the border's and a row's

// Step k on the m by n matrix x; returns the row that it swapped in. A plain step divides L's
// column by the pivot, which cannot overflow. With a border, it divides U's row instead, at no
// cost.
INLINE float *eliminate(float *x, int m, int n, bool border, int k, float *inverse) {
    int down = (n + border) * FLOAT;
    float *row = at(x, k * down), *corner = row + k;
    if (border) {
        subtract_products_inline(row, m + 1 - k, k, down, FLOAT, x + k, down, corner, down, 1);
    } else {
        subtract_products(&(lines_t){row, m - k, k, down, FLOAT}, x + k, down, corner, down, 1);
    }
    float *best = (float *)find_largest(corner, down, m - k), pivot = *best;
    if (best != corner) swap(row, best - k, FLOAT, n + border);
    if (border) {
        float *below = at(x + k, m * down), probe = *below;
        *inverse = likely(level(pivot) >= POWER_BITS(-100)) ? reciprocal(pivot) : 0;
        *below = with_sign_of(magnitude(probe) + 1, probe);
        subtract_products_inline(x + k + 1, n - k, k, FLOAT, down, row, FLOAT, corner + 1, FLOAT,
                                 *inverse);
        row[n] = with_sign_of(magnitude(row[n]) + magnitude(*inverse), row[n]);
    } else {
        for (int i = k + 1; i < m && !is_zero(pivot); i++)
            x[i * n + k] = divide(x[i * n + k], pivot);
        subtract_products(&(lines_t){x + k + 1, n - k - 1, k, FLOAT, down}, row, FLOAT, corner + 1,
                          FLOAT, 1);
    }
    return best - k;
}

KERNEL(lu) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n);
    if (!all_finite(&op->a)) return NOT_FINITE;
    const operand_t *whole = m > n ? &op->L : &op->U;
    float *l = op->L.data, *u = op->U.data, *p = op->P.data, *x = whole->data;
    gather(x, &op->a);
    set_identity(&(lines_t){p, m, m, FLOAT, m * FLOAT});
    for (int i = 0; i < k; i++)
        swap(p + i, p + (int)(eliminate(x, m, n, false, i, NULL) - x) / n, m * FLOAT, m);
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

OUT_OF_LINE elimination_t factor_in_place(float *factors, int n) {
    set(factors + n, (n + 1) * FLOAT, n, 0);
    set(part(factors, n, BORDER), FLOAT, n + 1, 0);
    float *pivot = part(factors, n, PIVOTS), *border = factors + n, inverse;
    int32_t least = INFINITY_BITS, growth = 0;
    for (int k = 0; k < n; k++, pivot++, border += n + 1) {
        *pivot = from_bits((int32_t)(eliminate(factors, n, n, true, k, &inverse) - factors));
        pivot[n + 1] = inverse, least = min(least, level(inverse));
        // The border times the pivot tells how much the entries of this row can have grown.
        growth = max(growth, level(*border) - level(inverse));
        if (unlikely(n > 64)) keep_alive(2 * (n - k) * k);
    }
    if (unlikely(growth > bits((float)(2 * n)) - ONE_BITS)) return GROWN;
    return least ? ELIMINATED : ZERO_PIVOT;
}

OUT_OF_LINE status_t factor_square(const operand_t *a, float *factors, state_t *state) {
    int n = a->rows, down = (n + 1) * FLOAT, across = a->across;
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
