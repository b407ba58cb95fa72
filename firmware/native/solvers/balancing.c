#include "balancing.h"

enum { BALANCING_PASSES = 40 };

static RARE void scale_by_largest(const lines_t *a, float *own, float *other) {
    for (int i = 0; i < a->count; i++)
        own[i] = power_toward(largest_level(line(a, i), a->along, a->length), -1), other[i] = 1;
}

RARE void scale_by_rows(const lines_t *a, float *factors, int n) {
    scale_by_largest(a, part(factors, n, ROW_SCALES), part(factors, n, COLUMN_SCALES));
}

INLINE float rough_log2(float x) { return (float)(level(x) - ONE_BITS) * 0x1p-23f; }

static RARE float rough_exp2(float x) {
    if (!(magnitude(x) < 126)) x = with_sign_of(126, x);
    return from_bits(ONE_BITS + (int32_t)(x * 0x1p23f));
}

// Over the entries of a row that are not zero: the mean of their logarithms, each plus its shift,
// and in *share one over their number.
static RARE float mean_logarithm(const lines_t *a, int i, const float *shifts, float *share) {
    float sum = 0;
    int count = 0, n = a->length;
    for (int j = 0; j < n; j++)
        if (!is_zero(*entry(a, i, j)))
            count++, sum += rough_log2(*entry(a, i, j)) + (shifts ? shifts[j] : 0);
    *share = reciprocal((float)max(count, 1));
    return sum * *share;
}

// The scales that bring the logarithms of the entries that are not zero nearest to 0, by least
// squares (Curtis and Reid 1972). It undoes any units at once, where passes over a long, sparse
// matrix would carry them along it one row at a time.
static RARE void fit_scales(const lines_t *a, float *factors, int n) {
    float *shifts = part(factors, n, COLUMN_SCALES), share;
    int width = width_of(n);
    set(factors, FLOAT, n * width, 0);
    set(shifts, FLOAT, n, 0);
    // The normal equations for the columns. They leave a common factor free, which this pins.
    set(factors, (width + 1) * FLOAT, n, 0x1p-16f);
    for (int i = 0; i < n; i++) {
        float mean = mean_logarithm(a, i, NULL, &share);
        for (int j = 0; j < n; j++) {
            if (is_zero(*entry(a, i, j))) continue;
            shifts[j] += mean - rough_log2(*entry(a, i, j)), factors[j * (width + 1)] += 1;
            for (int k = 0; k < n; k++)
                if (!is_zero(*entry(a, i, k))) factors[j * width + k] -= share;
            spend(8 * n);
        }
    }
    factor_in_place(factors, n);
    triangle_t l, u;
    take_factors(&l, &u, factors, n);
    swap_entries(shifts, part(factors, n, PIVOTS), n, false);
    substitute_vector(&l, shifts);
    substitute_vector(&u, shifts);
    for (int i = 0; i < n; i++)
        part(factors, n, ROW_SCALES)[i] = rough_exp2(-mean_logarithm(a, i, shifts, &share));
    for (int j = 0; j < n; j++) shifts[j] = rough_exp2(shifts[j]);
}

// Scales rows and columns in turn until their magnitudes sum to about 1 (Sinkhorn 1964).
RARE void balance(const lines_t *a, float *factors, int n, start_t start) {
    float *own = part(factors, n, ROW_SCALES), *other = part(factors, n, COLUMN_SCALES);
    lines_t sides[2];
    take_rest(sides, a, 0, 0);
    take_crosswise(sides + 1, a);
    int side = start == FROM_COLUMNS;
    if (side) own = other, other = part(factors, n, ROW_SCALES);
    if (start == FROM_FIT) {
        fit_scales(a, factors, n);
    } else {
        scale_by_largest(sides + side, own, other);
    }
    for (int half = 0, calm = 0; half < 2 * BALANCING_PASSES && calm < 2; half++) {
        float *scales = own;
        own = other, other = scales, side = !side;
        calm++;
        for (int i = 0; i < n; i++) {
            float total = 0;
            for (int j = 0; j < n; j++)
                total += scaled(magnitude(*entry(sides + side, i, j)), own[i], other[j]);
            float next = divide(own[i], total);
            if (!is_between(bits(next), -126, 126)) continue;
            own[i] = next;
            if (magnitude(total - 1) >= 0.1f) calm = 0;
        }
        spend(4 * n * n);
    }
    for (int i = 0; i < n; i++) {
        own[i] = from_bits(bits(own[i]) & INFINITY_BITS);
        other[i] = from_bits(bits(other[i]) & INFINITY_BITS);
    }
}
