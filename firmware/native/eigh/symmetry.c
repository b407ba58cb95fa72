#include "symmetry.h"

// Two entries may differ by 2^-13 of their scale: above rounding, below any real difference.
enum { ASYMMETRY = 13 << 23 };

// Half the level of row i's scale, so that two of these add up to the scale of a pair. In a
// definite matrix the diagonal tells it. Where that is small by chance, the row's largest entry
// does, once the scale of the other row that it lies in is taken out.
static RARE int32_t half_scale(const float *a, int n, int i) {
    const float *row = a + i * n, *largest = find_largest(row, FLOAT, n);
    int32_t other = max(level(*largest), largest_level(a + (largest - row) * n, FLOAT, n));
    return max(level(row[i]) >> 1, level(*largest) - (other >> 1));
}

static OUT_OF_LINE bool is_rounding_apart(const float *a, int n, int i, int j) {
    float x = a[i * n + j], y = a[j * n + i];
    int32_t needed = min(level(x - y), INFINITY_BITS - ASYMMETRY) + ASYMMETRY;
    return needed <= (level(a[i * (n + 1)]) >> 1) + (level(a[j * (n + 1)]) >> 1) ||
           needed <= level(x) || needed - half_scale(a, n, i) <= half_scale(a, n, j);
}

RARE bool take_mean(const float *a, int n, float *out) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            float x = a[i * n + j], y = a[j * n + i];
            if (x != y && !is_rounding_apart(a, n, i, j)) return false;
            if (out) out[i * n + j] = out[j * n + i] = madd(x, y - x, 0.5f);
        }
    }
    return true;
}

KERNEL(symmetrize) {
    int n = op->a.rows;
    if (!all_finite(&op->a)) return NOT_FINITE;
    return take_mean(op->a.data, n, op->out.data) ? OK : UNSYMMETRIC;
}
