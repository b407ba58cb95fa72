// Chebyshev polynomials, by their three-term recurrence.
#include "streams.h"

// At each t = (x - centre) / half: the sum of `series`, or with None a row T0(t), T1(t), ...
KERNEL(chebyshev, x, out, series, centre, half) {
    const float *series = op->series.data;
    int points = entries(&op->x), count = series ? entries(&op->series) : op->out.columns;
    bool fits = series && op->x.dimensions ? fits_solution(&op->out, op->x.rows, &op->x)
                                           : op->out.rows == points;
    if (!fits) return SHAPE;
    if (!all_finite(&op->x)) return NOT_FINITE;
    float *out = op->out.data;
    for (int i = 0; i < points; i++) {
        float t = divide(op->x.data[i] - op->centre.number, op->half.number);
        float total = 0, before = t, term = 1;
        for (int j = 0; j < count; j++) {
            if (series) {
                total = madd(total, series[j], term);
            } else {
                *out++ = term;
            }
            float next = madd(-before, t + t, term);
            before = term, term = next;
        }
        if (series) *out++ = total;
    }
    return all_finite(&op->out) ? OK : RANGE;
}
