// QR of a stream of rows by Givens rotations (Gentleman 1973), and the fits that feed it.
// linalg32/_kernels/streams/givens.py has the layout of `sums`.
#include "givens.h"

#include "fine_rotation.h"
#include "noise.h"

enum { FIRST_BLOCK = 128 };
enum { LARGEST_ENTRY = POWER_BITS(110) };   // leaves room for 2**34 rows
enum { WEAK = POWER_BITS(-7) - ONE_BITS };  // a share of 2**-7, as a difference of levels
enum { SAFE_EXPONENT = 100 };  // of a sum of squares that has lost nothing to the range

// Rotate a row into the triangle. The row is left all zeros.
static OUT_OF_LINE void rotate_row(float *row, float *diagonal, int w) {
    for (int left = w; left > 0; left--, diagonal += w + 1, *row++ = 0) {
        float p = *diagonal, q = *row, square = madd(q * q, p, p);
        if (is_zero(q)) continue;
        if (unlikely(!is_between(bits(square), -SAFE_EXPONENT, SAFE_EXPONENT))) {
            float power = power_toward(max(level(p), level(q)), 0);
            p *= power, q *= power, square = madd(q * q, p, p);
        }
        float inverse = inverse_root(square);
        rotate(diagonal, row, FLOAT, left, p * inverse, q * inverse);
    }
}

// Between two rows nothing is half done, so Ctrl-C may stop it there.
OUT_OF_LINE void rotate_each(float *row, int count, float *triangle, int w) {
    for (; count > 0; count--, row += w) {
        rotate_row(row, triangle, w);
        spend(w * w);
    }
}

OUT_OF_LINE status_t add_row(const operand_t *sample, const operand_t *sums, float forgetting,
                             float *work) {
    int w = sums->columns, area = w * w;
    float *block = sums->data, *row = block + 2 * area, *counts = row + w;
    if (unlikely(rough_level(row, w) >= LARGEST_ENTRY)) {
        set(row, FLOAT, w, 0);
        return all_finite(sample) ? RANGE : NOT_FINITE;
    }
    bool forgets = bits(forgetting) != ONE_BITS;
    float *total = block + area, *is_fine = work;
    if (unlikely(forgets || (is_fine && bits(*is_fine)))) {
        rotate_finely(row, total, block, w, forgetting, work + w);
    } else {
        rotate_row(row, block, w);
    }
    bool is_full = ++counts[0] >= FIRST_BLOCK + counts[1];
    if (unlikely(is_full)) counts[0] = 0, counts[1]++;
    if (unlikely(is_full || (!bits(counts[1]) && (int)counts[0] == 2 * w)) && !forgets) {
        rotate_each(block, w, total, w);
        if (is_fine) *is_fine = has_weak_column(total, w - 1, w, WEAK);
    }
    return OK;
}

KERNEL(rotate_rows) {
    int w = op->rows.columns;
    if (!all_finite(&op->rows)) return NOT_FINITE;
    rotate_each(op->rows.data, op->rows.rows, op->triangle.data, w);
    return all_finite(&op->triangle) ? OK : RANGE;
}

KERNEL(least_squares_add) {
    int n = op->row.rows, w = n + 1;
    float factor = op->weight.number, *row = op->sums.data + 2 * w * w;
    if (!is_finite(op->y.number) || !is_finite(factor)) return NOT_FINITE;
    if (factor < 0) return ARGUMENT;
    if (bits(factor) != ONE_BITS) factor = square_root(factor);
    add_vectors(row, row, op->row.data, n, factor);  // the spare row is all zeros between calls
    row[n] = factor * op->y.number;
    return add_row(&op->row, &op->sums, op->forgetting.number, op->care.data);
}
