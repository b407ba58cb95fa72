#include "noise.h"

OUT_OF_LINE float careful_dot(const float *x, int dx, const float *y, int dy, int n) {
    total_t total = {0, 0};
    for (; n > 0; n--, x = at(x, dx), y = at(y, dy)) add_product(&total, *x, *y);
    return total.sum;
}

OUT_OF_LINE bool has_weak_column(const float *r, int n, int width, int32_t share) {
    for (int j = 1; j < n; j++)
        if (level(r[j * (width + 1)]) < level(*find_largest(r + j, width * FLOAT, j)) + share)
            return true;
    return false;
}

// Makes x a unit vector. Returns one over the length that it had, or 0 if that was out of range.
static OUT_OF_LINE float normalize(float *x, int n) {
    float square = squares(x, FLOAT, n);
    if (!is_between(bits(square), -120, 120)) return 0;
    float inverse = inverse_root(square);
    scale(x, FLOAT, n, inverse);
    return inverse;
}

// Inverse iteration finds the weakest direction of the factors. Their own rounding can make a
// singular matrix seem regular, so a doubtful direction is then tried on the matrix itself.
RARE float least_singular_value(const system_t *b, float *x) {
    int n = b->n;
    // Uneven entries, because a null vector is often at right angles to a regular pattern.
    for (int i = 0; i < n; i++) x[i] = (float)(((i * 40503 + 21011) & 0xFFFF) - 32768) * 0x1p-15f;
    float least = 0;
    for (int step = 0; step < 3; step++) {
        b->solve(b, x, step == 1);
        if (is_zero(least = normalize(x, n))) return 0;
    }
    if (!b->multiply || least > (float)(4 * n) * EPS) return least;
    // Sound factors give x back from b x. If b takes x to zero, they give back nothing.
    float *y = x + n;
    b->multiply(b, x, y);
    b->solve(b, y, false);
    add_multiple(y, FLOAT, x, FLOAT, n, -1);
    return squares(y, FLOAT, n) < 0.25f ? least : 0;
}
