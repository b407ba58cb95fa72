// Set entries without looking at them.
#include "vectors.h"

KERNEL(copy) {
    lines_t sides[2];
    align_lines(sides, &op->a, 2);
    copy_lines(sides + 1, sides);
    return OK;
}

KERNEL(transpose) {
    lines_t columns;
    take_crosswise(&columns, &op->a.lines);
    copy_lines(&op->out.lines, op->a.dimensions == 2 ? &columns : &op->a.lines);
    return OK;
}

KERNEL(copy_block) {
    int row = op->row.integer, column = op->col.integer;
    if (row < 0 || column < 0) return ARGUMENT;
    lines_t from, to;
    align_lines(&from, &op->source, 1), align_lines(&to, &op->out, 1);
    if (op->source.dimensions == 2) take_rest(&from, &op->source.lines, 0, 0);
    if (op->out.dimensions == 2) {
        take_rest(&to, &op->out.lines, 0, 0);
    } else {
        column += row, row = 0;
    }
    if (row > to.count - from.count || column > to.length - from.length) return SHAPE;
    to.data = entry(&to, row, column), to.count = from.count, to.length = from.length;
    copy_lines(&to, &from);
    return OK;
}

KERNEL(select) {
    lines_t sides[4], *out = sides + 3;
    align_lines(sides, &op->condition, 4);
    for (int i = 0; i < out->count; i++) {
        const float *condition = line(sides, i), *x = line(sides + 1, i), *y = line(sides + 2, i);
        float *z = line(out, i);
        for (int left = out->length; left > 0; left--, z = at(z, out->along)) {
            *z = from_bits(choose(level(*condition) - 1, bits(*y), bits(*x)));
            condition = at(condition, sides->along);
            x = at(x, sides[1].along), y = at(y, sides[2].along);
        }
    }
    return OK;
}

KERNEL(eye) {
    int m = op->out.rows, n = op->out.columns, k = op->k.integer;
    if (k == NONE) return ARGUMENT;
    set(op->out.data, FLOAT, m * n, 0);
    int row = max(0, -k), column = max(0, k), count = min(m - row, n - column);
    if (count > 0) set(op->out.data + row * n + column, (n + 1) * FLOAT, count, 1);
    return OK;
}
