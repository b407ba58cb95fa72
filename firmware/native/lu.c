// LU with partial pivoting, in Crout's order: each entry is finished by one dot product.
//
// `factors` has rows of n + 1 floats: n + 1 rows for L and U inside a border, then the rows named
// below. Elimination turns the border into inverse(L) b and c inverse(U), for signs b and c chosen
// on the way to make them grow (Cline, Moler, Stewart and Wilkinson 1979). While both stay small
// the matrix is safely regular. Otherwise it is balanced, factored again and its condition
// estimated.
#include "bases.h"
#include "triangular.h"

enum { PIVOTS = 1, INVERSES, ROW_SCALES, COLUMN_SCALES, SPARE };
enum { BALANCING_PASSES = 40 };
#define SAFE_GROWTH 0x1p35f  // of the product of three sums of squares: the border's and a row's
#define COMFORTABLE 0x1p12f  // a condition number that no better scaling is sought for

INLINE float *part(float *factors, int n, int which) { return factors + (n + which) * (n + 1); }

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

// Returns false if a pivot is zero or next to it.
static OUT_OF_LINE bool factor_in_place(float *factors, int n) {
    set(factors + n, (n + 1) * FLOAT, n, 0);
    set(part(factors, n, 0), FLOAT, n + 1, 0);
    float *pivot = part(factors, n, PIVOTS), inverse;
    int32_t least = INFINITY_BITS;
    for (int k = 0; k < n; k++, pivot++) {
        *pivot = from_bits((int32_t)(eliminate(factors, n, n, true, k, &inverse) - factors));
        pivot[n + 1] = inverse, least = min(least, level(inverse));
        if (unlikely(n > 64)) keep_alive(2 * (n - k) * k);
    }
    return least;
}

// The row that step k swapped in. Bounded, since `factors` is within a program's reach.
INLINE int pivot_row(float stored, int n) {
    uint32_t row = (uint32_t)bits(stored) / (uint32_t)(n + 1), last = (uint32_t)n - 1;
    return (int)(row < last ? row : last);
}

INLINE void take_factors(triangle_t *l, triangle_t *u, float *factors, int n) {
    static const float one = 1;
    take_triangle(l, factors, n, (n + 1) * FLOAT, true);
    take_triangle(u, factors, n, (n + 1) * FLOAT, false);
    l->inverses = part(factors, n, INVERSES), l->inverse_step = FLOAT;
    u->inverses = &one;
}

// The product, in an order that cannot underflow on the way.
INLINE float scaled(float value, float first, float second) {
    return value * from_bits(max(bits(first), bits(second))) *
           from_bits(min(bits(first), bits(second)));
}

// Scales rows and columns in turn until their magnitudes sum to about 1 (Sinkhorn 1964).
static RARE void balance(const float *a, int n, float *by_row, float *by_column, bool rows_first) {
    float *own = by_row, *other = by_column;
    int between = n, along = 1;
    if (!rows_first) own = by_column, other = by_row, between = 1, along = n;
    for (int i = 0; i < n; i++)
        own[i] = power_toward(largest_level(a + i * between, along * FLOAT, n), -1), other[i] = 1;
    for (int half = 0, calm = 0; half < 2 * BALANCING_PASSES && calm < 2; half++) {
        float *scales = own;
        int step = between;
        own = other, other = scales, between = along, along = step;
        calm++;
        for (int i = 0; i < n; i++) {
            float total = 0;
            for (int j = 0; j < n; j++)
                total += scaled(magnitude(a[i * between + j * along]), own[i], other[j]);
            float next = divide(own[i], total);
            if (!is_between(bits(next), -126, 126)) continue;
            own[i] = next;
            if (magnitude(total - 1) >= 0.1f) calm = 0;
        }
        spend(4 * n * n);
    }
    for (int i = 0; i < n; i++) {  // a power of two scales without rounding
        by_row[i] = from_bits(bits(by_row[i]) & INFINITY_BITS);
        by_column[i] = from_bits(bits(by_column[i]) & INFINITY_BITS);
    }
}

// Factors a under the stored scales. Returns its estimated condition number.
static RARE float factor_scaled(const float *a, float *factors, int n) {
    const float *by_row = part(factors, n, ROW_SCALES),
                *by_column = part(factors, n, COLUMN_SCALES);
    int32_t norm = 0;
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < n; i++)
            factors[i * (n + 1) + j] = scaled(a[i * n + j], by_row[i], by_column[j]);
        norm = max(norm, bits(sum_of_magnitudes(factors + j, (n + 1) * FLOAT, n)));
    }
    if (!factor_in_place(factors, n)) return from_bits(INFINITY_BITS);
    triangle_t l, u;
    take_factors(&l, &u, factors, n);
    return from_bits(norm) * inverse_norm(&l, &u, NULL, NULL, part(factors, n, SPARE));
}

// Factors under ever more careful scalings, until one will do.
static RARE status_t factor_carefully(const float *a, float *factors, int n) {
    float *by_row = part(factors, n, ROW_SCALES), *by_column = part(factors, n, COLUMN_SCALES);
    by_row[n] = 1;  // the scales are in use
    for (int i = 0; i < n; i++)
        by_row[i] = power_toward(largest_level(a + i * n, FLOAT, n), -1), by_column[i] = 1;
    if (factor_scaled(a, factors, n) < COMFORTABLE) return OK;
    for (int rows_first = 1; rows_first >= 0; rows_first--) {
        balance(a, n, by_row, by_column, rows_first);
        if (factor_scaled(a, factors, n) * EPS < 1) return OK;
    }
    return SINGULAR;
}

static OUT_OF_LINE status_t factor(const operand_t *a, const operand_t *out, state_t *state) {
    int n = a->rows, down = (n + 1) * FLOAT;
    if (!has_shape(a, n, n) || !has_shape(out, n + 6, n + 1)) return SHAPE;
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
        bool invertible = factor_in_place(factors, n);
        part(factors, n, ROW_SCALES)[n] = 0;
        float growth = squares(factors + n, down, n) * squares(part(factors, n, 0), FLOAT, n);
        if (invertible && growth * from_bits(high) < SAFE_GROWTH) return OK;
    }
    return factor_carefully(a->data, factors, n);
}

KERNEL(lu_factor, a, factors, state) {
    status_t status = factor(&op->a, &op->factors, op->state.state);
    if (status == OK) op->state.state->ready = CONDITION_CHECKED;
    return status;
}

static RARE void scale_rows(float *x, int count, const float *scales, int n) {
    for (int j = 0; j < count; j++)
        multiply_into(x + j, count * FLOAT, x + j, count * FLOAT, scales, FLOAT, n);
}

HOT_KERNEL(lu_solve, b, out, factors, state) {
    int n = op->b.rows, count = op->b.columns;
    if (!has_shape(&op->factors, n + 6, n + 1) || !fits_solution(&op->out, n, &op->b)) return SHAPE;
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
    if (is_scaled) scale_rows(x, count, part(factors, n, COLUMN_SCALES), n);
    return all_finite(&op->out) ? OK : RANGE;
}

// out gets a fraction and a power of two, whose product may be past float32's range.
KERNEL(determinant, a, factors, out) {
    if (entries(&op->out) != 2) return SHAPE;
    state_t unused;
    status_t status = factor(&op->a, &op->factors, &unused);
    if (status != OK && status != SINGULAR) return status;
    int n = op->a.rows, exponent = 1;
    float *factors = op->factors.data, fraction = 1;
    const float *by_row = part(factors, n, ROW_SCALES);
    for (int i = 0; i < n; i++) {
        if (pivot_row(part(factors, n, PIVOTS)[i], n) != i) fraction = -fraction;
        fraction = split(fraction * split(factors[i * (n + 2)], &exponent), &exponent);
        if (bits(by_row[n]))
            exponent += 254 - (bits(by_row[i]) >> 23) - (bits(by_row[n + 1 + i]) >> 23);
    }
    op->out.data[0] = 0.5f * fraction, op->out.data[1] = (float)(is_zero(fraction) ? 0 : exponent);
    return is_finite(fraction) ? OK : RANGE;
}
