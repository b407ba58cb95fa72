#include "shapes.h"

OUT_OF_LINE bool fit(operand_t *a, int first, int second) {
    int dimensions = 2;
    if (first == NONE) first = second, second = NONE;
    if (second == NONE) second = 1, dimensions = 1;
    if (first == NONE) first = 1, dimensions = 0;
    if (a->dimensions < 0) {
        if (a->dimensions == TO_MAKE)
            a->rows = first, a->columns = second, a->dimensions = dimensions;
        return true;
    }
    return a->rows == first && a->columns == second && a->dimensions == max(dimensions, 1);
}

// For broadcasting, a vector is a row.
INLINE int height(const operand_t *a) { return a->dimensions == 2 ? a->rows : 1; }
INLINE int width(const operand_t *a) { return a->dimensions == 2 ? a->columns : a->rows; }

OUT_OF_LINE int broadcast(operand_t *op, int count) {
    int dimensions = 0, rows = 1, columns = 1, last = count - 1;
    for (int i = 0; i < last; i++, op++) {
        int own_rows = height(op), own_columns = width(op);
        if (rows == 1) rows = own_rows;
        if (columns == 1) columns = own_columns;
        if ((own_rows != 1 && own_rows != rows) || (own_columns != 1 && own_columns != columns))
            return i;
        dimensions = max(dimensions, op->dimensions);
    }
    if (op->dimensions != TO_MAKE)
        return (rows == 1 || rows == height(op)) && (columns == 1 || columns == width(op)) ? -1
                                                                                           : last;
    op->dimensions = dimensions;
    op->rows = dimensions == 2 ? rows : columns, op->columns = dimensions == 2 ? columns : 1;
    return -1;
}

SMALL void align_lines(lines_t *lines, const operand_t *op, int count) {
    // Most often each operand is dense, and has either all the entries or one.
    int total = entries(op + count - 1), plain = 0;
    for (; plain < count && is_dense(op + plain); plain++) {
        lines_t *side = lines + plain;
        int own = entries(op + plain);
        if (own != total && own != 1) break;
        side->data = op[plain].data, side->count = 1, side->length = total;
        side->between = 0, side->along = own == 1 ? 0 : FLOAT;
    }
    if (likely(plain == count)) return;
    int rows = height(op + count - 1), columns = width(op + count - 1);
    bool is_one_run = true;
    for (lines_t *side = lines; side != lines + count; side++, op++) {
        side->data = op->data, side->count = rows, side->length = columns;
        side->between = height(op) > 1 ? op->down : 0;
        side->along = width(op) > 1 ? (op->dimensions == 2 ? op->across : op->down) : 0;
        is_one_run &= side->between == side->along * columns;
    }
    // Fewer, longer lines are quicker.
    for (lines_t *side = lines; rows > 1 && (is_one_run || columns == 1) && count--; side++) {
        side->count = 1, side->length = rows * columns;
        if (columns == 1) side->along = side->between;
    }
}
