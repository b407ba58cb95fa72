#include "tridiagonal.h"

#include "householder.h"
#include "rotations.h"

OUT_OF_LINE void tridiagonalize(float *a, int n, float *d, float *e, const lines_t *v) {
    // Rows are taken four at a time; those past the end are scrap.
    float *taus = a + (n + 3) * n, *w = taus + n;
    int down = n * FLOAT;
    lines_t rest = {a, n, n, down, FLOAT};
    for (int k = 0; k < n - 2; k++) {
        float *u = rest.data + 1;
        int size = n - 1 - k;
        d[k] = *rest.data;
        rest.data = at(u, down), rest.count = (size + 3) & ~3, rest.length = size;
        float tau = taus[k] = make_reflector(u, FLOAT, size, e + k);
        if (is_zero(tau)) continue;
        set(w, FLOAT, rest.count, 0);
        subtract_products(&rest, u, FLOAT, w, FLOAT, tau);
        add_multiple(w, FLOAT, u, FLOAT, size, 0.5f * tau * subtract_dot(0, w, FLOAT, u, FLOAT, size));
        float *row = rest.data;
        for (int i = 0; i < size; i += 4, row = at(row, 4 * down))
            add_two_to_four_rows(row, down, w + i, u, u + i, w, size);
        if (v->data) copy(at(line(v, k + 1), (k + 1) * v->along), v->along, u, FLOAT, size);
    }
    if (n > 1) d[n - 2] = rest.data[0], e[n - 2] = rest.data[1];
    d[n - 1] = a[n * n - 1];
    if (v->data) form_shifted_basis(v, taus, n - 2);
}

INLINE bool is_negligible(const float *d, const float *e) {
    int32_t beside = max(level(d[0]), level(d[1]));
    return level(*e) <= max(beside - (24 << 23), POWER_BITS(TRIDIAGONAL_TOP - 40));
}

// One implicit QL step from entry `high` down to entry 0, which lists its rotations. Returns the
// least level among the off-diagonal entries but the first.
INLINE int32_t chase(float *d, float *e, int high, rotation_t *list, int line, int step) {
    float kept = e[high], upper = d[high], b = e[high - 1], f = b, p = 0;
    float g = upper - d[0] - shift_of_corner(d[0] - d[1], e[0]);
    int32_t least = INFINITY_BITS;
    float *diagonal = d + high, *off = e + high;
    do {
        // The products are arranged to wait for `inverse` as briefly as they can. The constant
        // keeps it finite; couplings that small have been dropped already.
        float lower = diagonal[-1], coupling = *max_pointer(off - 2, e);
        float square = madd(madd(0x1p-120f, f, f), g, g), inverse = inverse_root(square);
        upper -= p;
        float t = madd((lower - upper) * f, b + b, g) * inverse, c = g * inverse, s = f * inverse;
        f = f * coupling * inverse;
        float r = square * inverse;
        *off-- = r, least = min(least, bits(r));
        line -= step;
        list->c = -s, list->s = c, list->line = line, list++;
        g = madd(-b, c, t), p = s * t, b = c * coupling;
        *diagonal-- = upper + p;
        upper = lower;
    } while (diagonal != d);
    d[0] = upper - p, e[0] = g, e[high] = kept;
    return least;
}

OUT_OF_LINE bool tridiagonal_ql(float *d, float *e, int n, const lines_t *v, rotation_t *list) {
    int step = v->between, high = 0;
    e[n - 1] = 0;
    for (int low = 0, budget = 30 * n; low < n - 1;) {
        if (is_negligible(d + low, e + low)) {
            low++;
            continue;
        }
        if (high <= low)
            for (high = low + 1; high < n - 1 && !is_negligible(d + high, e + high);) high++;
        if (budget-- == 0) return false;
        int count = high - low;
        int32_t least = chase(d + low, e + low, count, list, high * step, step);
        if (v->data) rotate_all(v, high * step, low * step, step, list, count);
        // Look for a split inside the block only when some entry is small enough for one.
        if (least < POWER_BITS(TRIDIAGONAL_TOP - 20)) high = low;
        spend(2 * n * count);
    }
    return true;
}
