// Exact changes that make the eigenvalues less sensitive to rounding (Parlett and Reinsch 1969).
#include "problem.h"

enum { WIDEST_EXPONENT = 60, MOST_PASSES = 100 };

// Whether line i, whose entries are `step` apart, is zero from low to high but for its diagonal.
INLINE bool is_alone(const problem_t *p, const float *x, int step, int i) {
    for (int j = p->low; j <= p->high; j++)
        if (j != i && !is_zero(x[j * step])) return false;
    return true;
}

static RARE void exchange(const problem_t *p, int i, int place) {
    p->partners[place] = i;
    swap(h_at(p, i, 0), h_at(p, place, 0), FLOAT, p->n);
    swap(p->h + i, p->h + place, p->down, p->n);
    spend(p->n * p->n);
}

OUT_OF_LINE void isolate(problem_t *p) {
    p->low = 0, p->high = p->n - 1;
    for (int i = p->high; i >= 0 && p->high > 0; i--)
        if (is_alone(p, h_at(p, i, 0), 1, i)) exchange(p, i, p->high), i = p->high--;
    for (int j = 0; j <= p->high && p->low < p->high; j++)
        if (is_alone(p, p->h + j, p->n, j)) exchange(p, j, p->low), j = p->low++;
}

OUT_OF_LINE float centre(const problem_t *p) {
    float first = *p->h;
    for (int i = 1; i < p->n; i++) {
        float other = *h_at(p, i, i);
        int32_t apart = level(other) - level(first);
        if (is_negative(other) != is_negative(first) || max(apart, -apart) > 1 << 23) return 0;
    }
    for (int i = 0; i < p->n; i++) *h_at(p, i, i) -= first;
    return first;
}

// The level of a line's sum of squares, halved; or of its largest entry if that sum is no use.
INLINE int32_t line_level(const float *x, int dx, int n) {
    int32_t sum = level(squares(x, dx, n));
    return likely(is_between(sum, -80, 128)) ? (sum >> 1) + (ONE_BITS >> 1)
                                             : level(length(x, dx, n));
}

OUT_OF_LINE bool balance_lines(const problem_t *p) {
    int low = p->low, count = p->high + 1 - low, pass = 0;
    for (bool changed = true; changed && pass < MOST_PASSES; pass += changed) {
        changed = false;
        for (int i = low; i < low + count; i++) {
            int32_t row = line_level(h_at(p, i, low), FLOAT, count);
            int32_t column = line_level(h_at(p, low, i), p->down, count);
            // Half the gap, in powers of two. A ratio under 2.4 is not worth a step.
            int step = ((max(row - column, column - row) >> 1) + (3 << 20)) >> 23;
            if (likely(!step) || !row || !column) continue;
            int wanted = p->exponents[i] + (row > column ? step : -step);
            step = max(-WIDEST_EXPONENT, min(WIDEST_EXPONENT, wanted)) - p->exponents[i];
            if (!step) continue;
            float diagonal = *h_at(p, i, i);
            scale(p->h + i, p->down, p->n, from_bits(POWER_BITS(step)));
            scale(h_at(p, i, 0), FLOAT, p->n, from_bits(POWER_BITS(-step)));
            *h_at(p, i, i) = diagonal;
            p->exponents[i] += step, changed = true;
        }
        spend(2 * count * count);
    }
    return pass;
}

OUT_OF_LINE void restore_rows(const problem_t *p) {
    int n = p->n;
    for (int i = p->low; i <= p->high; i++)
        if (p->exponents[i]) scale(p->z + i * n, FLOAT, n, from_bits(POWER_BITS(p->exponents[i])));
    for (int i = p->low - 1; i >= 0; i--) swap(p->z + i * n, p->z + p->partners[i] * n, FLOAT, n);
    for (int i = p->high + 1; i < n; i++) swap(p->z + i * n, p->z + p->partners[i] * n, FLOAT, n);
}
