// Move entries without looking at them.
#include "vectors.h"

static OUT_OF_LINE void copy_lines(float *to, int between, int along, const lines_t *from) {
    const float *x = from->data;
    for (int left = from->count; left > 0; left--, to = at(to, between), x = at(x, from->between))
        copy(to, along, x, from->along, from->length);
}

// Reads a matrix, a first index and the steps down and across. False if the block sticks out.
static OUT_OF_LINE bool take_block(lines_t *block, const operand_t *side, int m, int n) {
    int size = entries(side), lowest = side[1].integer, highest = lowest, steps[2];
    for (int axis = 0; axis < 2; axis++) {
        int gaps = (axis ? n : m) - 1, step = gaps ? side[2 + axis].integer : 0;
        if (gaps && (step > size / gaps || step < -(size / gaps))) return false;
        if (lowest < 0) return false;
        lowest += min(0, gaps * step), highest += max(0, gaps * step);
        steps[axis] = step * FLOAT;
    }
    if (lowest < 0 || highest >= size) return false;
    block->data = side->data + side[1].integer, block->count = m, block->length = n;
    block->between = steps[0], block->along = steps[1];
    return true;
}

KERNEL(copy_strided, m, n, source, start, down, across, out, out_start, out_down, out_across) {
    int m = op->m.integer, n = op->n.integer;
    lines_t from, to;
    if (m < 1 || n < 1 || m > entries(&op->out) / n) return ARGUMENT;
    if (!take_block(&from, &op->source, m, n) || !take_block(&to, &op->out, m, n)) return ARGUMENT;
    copy_lines(to.data, to.between, to.along, &from);
    return OK;
}

KERNEL(transpose, a, out) {
    int m = op->a.rows, n = op->a.columns;
    if (op->a.dimensions == 2 ? !has_shape(&op->out, n, m) : !fits_solution(&op->out, m, &op->a))
        return SHAPE;
    lines_t columns;
    take_columns(&columns, op->a.data, m, n);
    copy_lines(op->out.data, m * FLOAT, FLOAT, &columns);
    return OK;
}

// A vector goes into a matrix as a row, and into a vector from index row + column.
KERNEL(copy_block, source, out, row, column) {
    int row = op->row.integer, column = op->column.integer;
    if (row < 0 || column < 0) return ARGUMENT;
    int m = op->source.rows, n = op->source.columns, height = op->out.rows, width = op->out.columns;
    if (op->source.dimensions == 1) n = m, m = 1;
    if (op->out.dimensions == 1) width = height, height = 1, column += row, row = 0;
    if (row > height - m || column > width - n) return SHAPE;
    lines_t rows;
    take_rows(&rows, op->source.data, m, n);
    copy_lines(op->out.data + row * width + column, width * FLOAT, FLOAT, &rows);
    return OK;
}
