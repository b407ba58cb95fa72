// Polynomials by Horner's rule.
#include "vectors.h"

KERNEL(polyval) {
    if (!all_finite(&op->p) || !all_finite(&op->x)) return NOT_FINITE;
    lines_t sides[2], *x = sides, *out = sides + 1;
    align_lines(sides, &op->x, 2);
    for (int i = 0; i < out->count; i++) {
        for (int j = 0; j < out->length; j++) {
            float point = *entry(x, i, j), total = 0;
            for (int k = 0; k < op->p.rows; k++) total = madd(*line(&op->p.lines, k), total, point);
            *entry(out, i, j) = total;
            spend(op->p.rows);  // lets Ctrl-C through
        }
    }
    return all_finite(&op->out) ? OK : RANGE;
}
