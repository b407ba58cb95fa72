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

KERNEL(lu, a, p, l, u) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n);
    if (!has_shape(&op->p, m, m) || !has_shape(&op->l, m, k) || !has_shape(&op->u, k, n))
        return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    const operand_t *whole = m > n ? &op->l : &op->u;
    float *l = op->l.data, *u = op->u.data, *p = op->p.data, *x = whole->data;
    copy(x, FLOAT, op->a.data, FLOAT, m * n);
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

static OUT_OF_LINE status_t factor_square(const operand_t *a, const operand_t *out,
                                          state_t *state) {
    int n = a->rows, down = (n + 1) * FLOAT;
    if (!has_shape(a, n, n) || !has_shape(out, n + PARTS, n + 1)) return SHAPE;
    float *factors = out->data;
    int32_t low = INFINITY_BITS, high = 0;
    const float *row = a->data;
    for (int left = n; left > 0; left--, row += n) {
        int32_t size = level(squares(row, FLOAT, n));
        low = min(low, size), high = max(high, size);
    }
    if (unlikely(high >= INFINITY_BITS) && !all_finite(a)) return NOT_FINITE;
    state->ready = NO_FACTORS;
    // Rows of like size need no scaling for the pivots to be well chosen.
    if (high - low < 8 << 23 && low > POWER_BITS(-60) && high < POWER_BITS(60)) {
        row = a->data;
        for (float *to = factors; to < at(factors, n * down); to = at(to, down), row += n)
            copy(to, FLOAT, row, FLOAT, n);
        bool invertible = factor_in_place(factors, n) == ELIMINATED;
        part(factors, n, ROW_SCALES)[n] = 0;
        float growth = squares(factors + n, down, n) * squares(part(factors, n, BORDER), FLOAT, n);
        if (invertible && growth * from_bits(high) < SAFE_GROWTH) return OK;
    }
    return factor_scaled(a->data, factors, n);
}

KERNEL(lu_factor, a, factors, state) {
    status_t status = factor_square(&op->a, &op->factors, op->state.state);
    if (status == OK) op->state.state->ready = FACTORED;
    return status;
}

static RARE void scale_rows(float *x, int count, const float *scales, int n) {
    for (int j = 0; j < count; j++)
        multiply_into(x + j, count * FLOAT, x + j, count * FLOAT, scales, FLOAT, n);
}

HOT_KERNEL(lu_solve, b, out, factors, state) {
    int n = op->b.rows, count = op->b.columns;
    if (!has_shape(&op->factors, n + PARTS, n + 1) || !fits_solution(&op->out, n, &op->b))
        return SHAPE;
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    float *factors = op->factors.data, *x = op->out.data;
    const float *pivots = part(factors, n, PIVOTS), *by_row = part(factors, n, ROW_SCALES);
    bool is_scaled = bits(by_row[n]);
    copy(x, FLOAT, op->b.data, FLOAT, n * count);
    if (is_scaled) scale_rows(x, count, by_row, n);
    for (float *row = x, *end = x + (n - 1) * count; row != end; row += count) {
        float *other = x + pivot_row(*pivots++, n) * count, kept = *row;
        *row = *other, *other = kept;
        if (unlikely(count > 1)) swap(row + 1, other + 1, FLOAT, count - 1);
    }
    triangle_t l, u;
    take_factors(&l, &u, factors, n);
    substitute(&l, x, count);
    substitute(&u, x, count);
    if (is_scaled) {
        swap_rows(x, count, part(factors, n, COLUMN_PIVOTS), n, true);
        scale_rows(x, count, part(factors, n, COLUMN_SCALES), n);
    }
    return all_finite(&op->out) ? OK : RANGE;
}

// out gets a fraction and a power of two, whose product may be past float32's range.
KERNEL(determinant, a, factors, out) {
    if (entries(&op->out) != 2) return SHAPE;
    state_t unused;
    status_t status = factor_square(&op->a, &op->factors, &unused);
    if (status != OK && status != SINGULAR) return status;
    int n = op->a.rows, exponent = 1;
    float *factors = op->factors.data, fraction = 1;
    const float *by_row = part(factors, n, ROW_SCALES);
    const float *by_column = part(factors, n, COLUMN_SCALES);
    for (int i = 0; i < n; i++) {
        if (pivot_row(part(factors, n, PIVOTS)[i], n) != i) fraction = -fraction;
        fraction = split(fraction * split(factors[i * (n + 2)], &exponent), &exponent);
        if (!bits(by_row[n])) continue;
        if (pivot_row(part(factors, n, COLUMN_PIVOTS)[i], n) != i) fraction = -fraction;
        exponent += 254 - (bits(by_row[i]) >> 23) - (bits(by_column[i]) >> 23);
    }
    op->out.data[0] = 0.5f * fraction, op->out.data[1] = (float)(is_zero(fraction) ? 0 : exponent);
    return is_finite(fraction) ? OK : RANGE;
}
