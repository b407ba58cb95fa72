// Norms of rows, columns or everything.
#include "vectors.h"

enum { LARGEST, SUM, LENGTH, SQUARES, KINDS };  // as in linalg32/_measures.py

// A sum of squares may come out as infinity.
KERNEL(norms, a, out, kind, axis) {
    int kind = op->kind.integer, axis = op->axis.integer;
    if ((unsigned)kind >= KINDS || (axis != NONE && (unsigned)axis > 1)) return ARGUMENT;
    lines_t lines;
    if (axis == 0) {
        take_columns(&lines, op->a.data, op->a.rows, op->a.columns);
    } else {
        int rows = axis == 1 ? op->a.rows : 1;
        take_rows(&lines, op->a.data, rows, entries(&op->a) / rows);
    }
    if (entries(&op->out) != lines.count) return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    for (int i = 0, dx = lines.along, n = lines.length; i < lines.count; i++) {
        const float *x = line(&lines, i);
        op->out.data[i] = kind == LARGEST  ? from_bits(largest_level(x, dx, n))
                          : kind == SUM    ? sum_of_magnitudes(x, dx, n)
                          : kind == LENGTH ? length(x, dx, n)
                                           : squares(x, dx, n);
    }
    return kind == SQUARES || all_finite(&op->out) ? OK : RANGE;
}
