#include "ql.h"

#include "rotations.h"

static OUT_OF_LINE bool is_negligible(const float *d, const float *e, int digits) {
    int32_t beside = max(level(d[0]), level(d[1]));
    return level(*e) <= max(beside - (digits << 23), POWER_BITS(TRIDIAGONAL_TOP - 56));
}

// One Halley step from `shift` toward an eigenvalue of the block's first entries, or 0 if the step
// is implausibly long. It saves a fifth of the rotations, which pays when vectors turn with them.
INLINE float refine_shift(const float *d, const float *e, int count, float shift) {
    const float unit = unit_of(max(level(d[count]), level(e[count - 1])));
    float offset = -unit * shift;
    // The characteristic polynomial of the trailing entries, minus its slope, half its curvature.
    float p = madd(offset, d[count], unit), q = 1, r = 0, p_before = 1, q_before = 0, r_before = 0;
    _Pragma("GCC unroll 8") for (int i = count - 1; i >= 0; i--) {
        float x = madd(offset, d[i], unit), link = e[i] * unit;
        link *= link;
        float next_r = msub(madd(q, x, r), link, r_before);
        float next_q = msub(madd(p, x, q), link, q_before), next_p = msub(x * p, link, p_before);
        p_before = p, q_before = q, r_before = r, p = next_p, q = next_q, r = next_r;
    }
    float step = rough_quotient(p * q * inverse_of_power(unit), msub(q * q, p, r));
    return level(step) < level(*e) ? step : 0;
}

OUT_OF_LINE bool tridiagonal_ql(float *d, float *e, int n, const lines_t *v, turn_t *list,
                                int digits) {
    const int32_t maybe_negligible = POWER_BITS(TRIDIAGONAL_TOP + 2 - digits);
    int step = v->between, count = 0, budget = 30 * n, patience = v->data ? 26 * n : budget;
    // d and e move along; `count` is the number of couplings in the block that they start.
    for (int left = n - 1, first = 0; left > 0; left--, count--, d++, e++, first += step) {
        while (likely(level(*e) > maybe_negligible) || !is_negligible(d, e, digits)) {
            if (unlikely(count <= 0))
                for (count = 1; count < left; count++)
                    if (level(e[count]) <= maybe_negligible &&
                        is_negligible(d + count, e + count, digits))
                        break;
            if (unlikely(--budget < 0)) return false;
            int last = first + count * step;
            float shift = shift_of_corner(d[0] - d[1], e[0]);
            // Wilkinson's shift alone is sure to converge, so a slow run falls back on it.
            if (digits == ALL_DIGITS && count > 6 && budget > patience)
                shift += refine_shift(d, e, 7, d[0] + shift);
            float g = d[count] - d[0] - shift;
            int32_t least = chase_bulge(d + count, e + count, count, g, list);
            e[count] = 0;
            if (likely(v->data)) rotate_chain(v, last, -step, list, count);
            if (unlikely(count > 16)) keep_alive(2 * count * count);
            // Look for a split inside the block only when some entry is small enough for one.
            if (unlikely(least <= maybe_negligible)) count = 0;
        }
    }
    return true;
}
