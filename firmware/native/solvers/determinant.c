// The determinant, as the product of the pivots. Up to 3 by 3 it is first tried by cofactors along
// the first row, which are each right to 2 roundings; that stands unless the terms cancel or are
// near the ends of the range.
#include "lu.h"

enum { MOST_CANCELLED = 4 << 23 };  // as a difference of levels

static OUT_OF_LINE bool expand_first_row(const lines_t *a, float *value) {
    const float *top = a->data, *x = at(top, a->between), *y = at(x, a->between);
    int along = a->along;
    float sum, size;
    if (a->count == 2) {
        sum = difference_of_products(*top, *at(x, along), *at(top, along), *x), size = 0;
    } else {
        float x0 = *x, x1 = *at(x, along), x2 = *at(x, 2 * along), p = *top, q = *at(top, along);
        float y0 = *y, y1 = *at(y, along), y2 = *at(y, 2 * along), r = *at(top, 2 * along);
        if (level(magnitude(p) + magnitude(q) + magnitude(r)) >= POWER_BITS(30)) return false;
        p *= difference_of_products(x1, y2, x2, y1), q *= difference_of_products(x2, y0, x0, y2);
        r *= difference_of_products(x0, y1, x1, y0);
        sum = p + q + r, size = magnitude(p) + magnitude(q) + magnitude(r);
    }
    *value = sum;
    return is_between(level(sum), -60, 120) && level(size) - level(sum) < MOST_CANCELLED;
}

static OUT_OF_LINE status_t multiply_pivots(const determinant_operands *op) {
    state_t unused;
    float *factors = op->factors.data, fraction = from_bits(ONE_BITS);
    status_t status = factor_square(&op->a, factors, &unused);
    if (status != OK && status != SINGULAR) return status;
    int n = op->a.rows, exponent = 0;
    const float *by_row = part(factors, n, ROW_SCALES);
    const float *by_column = part(factors, n, COLUMN_SCALES);
    for (int i = 0; i < n; i++) {
        if (pivot_row(part(factors, n, PIVOTS)[i], n) != i) fraction = -fraction;
        fraction = split(fraction * split(factors[i * (width_of(n) + 1)], &exponent), &exponent);
        if (!bits(by_row[n])) continue;
        if (pivot_row(part(factors, n, COLUMN_PIVOTS)[i], n) != i) fraction = -fraction;
        exponent += 254 - (bits(by_row[i]) >> 23) - (bits(by_column[i]) >> 23);
    }
    if (op->exponent.data) *op->exponent.data = (float)(is_zero(fraction) ? 0 : exponent + 1);
    *op->value.data = times_power(fraction, op->exponent.data ? -1 : exponent);
    return is_finite(*op->value.data) ? OK : RANGE;
}

KERNEL(determinant) {
    bool is_small = (op->a.rows == 2 || op->a.rows == 3) && !op->exponent.data;
    return is_small && expand_first_row(&op->a.lines, op->value.data) ? OK : multiply_pivots(op);
}
