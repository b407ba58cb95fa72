// Entries that each follow from those before.
#include "vectors.h"

KERNEL(sequence) {
    float start = op->start.number, step = op->step.number;
    if (!is_finite(start) || !is_finite(step)) return NOT_FINITE;
    for (int i = 0; i < op->out.rows; i++) op->out.data[i] = madd(start, (float)i, step);
    return all_finite(&op->out) ? OK : RANGE;
}

KERNEL(scan) {
    if (!all_finite(&op->a)) return NOT_FINITE;
    for (int j = 0; j < op->a.columns; j++) {
        total_t total = {0, 0};
        float fraction = from_bits(ONE_BITS);
        for (int i = 0, exponent = 0; i < op->a.rows; i++) {
            float *x = entry(&op->a.lines, i, j);
            if (op->operation.integer == SUM) {
                add_term(&total, *x);
                *x = total.sum;
            } else {
                fraction = split(fraction * split(*x, &exponent), &exponent);
                *x = times_power(fraction, exponent);
            }
        }
    }
    return all_finite(&op->a) ? OK : RANGE;
}
