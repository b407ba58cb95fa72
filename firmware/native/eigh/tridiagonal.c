#include "tridiagonal.h"

#include "householder.h"
#include "rotations.h"

// The two below take the rows of a symmetric block four at a time, from the last, and keep each
// group right only from its own first column on. The first group may start up to three rows before
// the block; those rows, and the entries before w, are scrap.

// w = -tau a u
static OUT_OF_LINE void multiply_symmetric(const float *a, int down, int n, const float *u,
                                           float *w, float tau) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        float sums[4] = {0, 0, 0, 0};
        subtract_four_dots(sums, at(a + left, i * down), down, FLOAT, u + left, FLOAT, n - left);
        if (left) subtract_four_dots(sums, a + i, FLOAT, down, u, FLOAT, left);
        UNROLLED (int j = 0; j < 4; j++) w[i + j] = tau * sums[j];
    }
}

// a += u wt + w ut
static OUT_OF_LINE void update_symmetric(float *a, int down, int n, const float *u,
                                         const float *w) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        add_two_to_four_rows(at(a + left, i * down), down, w + i, u + left, u + i, w + left,
                             n - left);
    }
}

OUT_OF_LINE void tridiagonalize(float *a, int n, float *d, float *e, const lines_t *v) {
    float *taus = a + n * n, *u = taus + n, *w = u + n + 2;
    int down = n * FLOAT, k = 0;
    for (int size = n - 1; size > 1; size--, k++) {
        d[k] = *a;
        copy(u, FLOAT, a + 1, FLOAT, size);
        a = at(a + 1, down);
        float tau = taus[k] = make_reflector(u, FLOAT, size, e + k);
        if (unlikely(is_zero(tau))) continue;
        multiply_symmetric(a, down, size, u, w, tau);
        add_multiple(w, FLOAT, u, FLOAT, size,
                     0.5f * tau * subtract_dot(0, w, FLOAT, u, FLOAT, size));
        update_symmetric(a, down, size, u, w);
        if (v->data) copy(at(v->data, (k + 1) * (v->between + v->along)), v->along, u, FLOAT, size);
        spend(size * size);
    }
    d[k] = *a;
    if (n > 1) e[k] = a[1], d[k + 1] = a[n + 1];
    if (v->data) form_shifted_basis(v, taus, k);
}

static OUT_OF_LINE bool is_negligible(const float *d, const float *e) {
    int32_t beside = max(level(d[0]), level(d[1]));
    return level(*e) <= max(beside - (23 << 23), POWER_BITS(TRIDIAGONAL_TOP - 40));
}

// One Halley step from `shift` toward an eigenvalue of the block's first entries, or 0 if the step
// is implausibly long. It saves a fifth of the rotations, which pays when vectors turn with them.
INLINE float refine_shift(const float *d, const float *e, int count, float shift) {
    const float unit = from_bits(POWER_BITS(-TRIDIAGONAL_TOP));
    float offset = -unit * shift;
    // The characteristic polynomial of the trailing entries, minus its slope, half its curvature.
    float p = madd(offset, d[count], unit), q = 1, r = 0, p_before = 1, q_before = 0, r_before = 0;
    const float *entry = d + count, *coupling = e + count;
    do {
        float x = madd(offset, *--entry, unit), link = *--coupling * unit;
        link *= link;
        float next_r = msub(madd(q, x, r), link, r_before);
        float next_q = msub(madd(p, x, q), link, q_before), next_p = msub(x * p, link, p_before);
        p_before = p, q_before = q, r_before = r, p = next_p, q = next_q, r = next_r;
    } while (entry != d);
    float step = rough_quotient(p * q * inverse_of_power(unit), msub(q * q, p, r));
    return level(step) < level(*e) ? step : 0;
}

OUT_OF_LINE bool tridiagonal_ql(float *d, float *e, int n, const lines_t *v, rotation_t *list) {
    enum { MAYBE_NEGLIGIBLE = POWER_BITS(TRIDIAGONAL_TOP - 21) };
    int step = v->between, count = 0, budget = 30 * n, patience = v->data ? 26 * n : budget;
    // d and e move along; `count` is the number of couplings in the block that they start.
    for (int left = n - 1, first = 0; left > 0; left--, count--, d++, e++, first += step) {
        while (likely(level(*e) > MAYBE_NEGLIGIBLE) || !is_negligible(d, e)) {
            if (unlikely(count <= 0))
                for (count = 1; count < left; count++)
                    if (level(e[count]) <= MAYBE_NEGLIGIBLE && is_negligible(d + count, e + count))
                        break;
            if (unlikely(--budget < 0)) return false;
            int last = first + count * step;
            float shift = shift_of_corner(d[0] - d[1], e[0]);
            // Wilkinson's shift alone is sure to converge, so a slow run falls back on it.
            if (count > 6 && budget > patience) shift += refine_shift(d, e, 7, d[0] + shift);
            float g = d[count] - d[0] - shift;
            int32_t least = chase_bulge(d + count, e + count, count, g, list, last, step);
            e[count] = 0;
            if (likely(v->data)) rotate_all(v, last, first, step, list, count);
            if (unlikely(count > 16)) keep_alive(2 * count * count);
            // Look for a split inside the block only when some entry is small enough for one.
            if (unlikely(least <= MAYBE_NEGLIGIBLE)) count = 0;
        }
    }
    return true;
}
