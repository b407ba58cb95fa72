// Entries by their indices, and indices by their entries.
#include "vectors.h"

// The entry of a that two indices choose, or NULL.
static OUT_OF_LINE float *chosen(const operand_t *a, float row, float column) {
    if (max(level(row), level(column)) > POWER_BITS(24)) return NULL;
    int i = (int)row, j = (int)column;
    if ((float)i != row || (float)j != column) return NULL;
    i += i < 0 ? a->rows : 0, j += j < 0 ? a->columns : 0;
    bool is_inside = (unsigned)i < (unsigned)a->rows && (unsigned)j < (unsigned)a->columns;
    return is_inside ? entry(&a->lines, i, j) : NULL;
}

typedef enum { CHECK, TAKE_OUT, PUT_IN } pass_t;

static OUT_OF_LINE status_t visit(const operand_t *op, const operand_t *a, pass_t pass) {
    lines_t sides[3], *values = sides + 2;
    align_lines(sides, op, 3);
    for (int i = 0; i < values->count; i++) {
        for (int j = 0; j < values->length; j++) {
            float *there = chosen(a, *entry(sides, i, j), *entry(sides + 1, i, j));
            if (!there) return OUT_OF_BOUNDS;
            if (pass == TAKE_OUT) *entry(values, i, j) = *there;
            if (pass == PUT_IN) *there = *entry(values, i, j);
        }
    }
    return OK;
}

KERNEL(take) { return visit(&op->rows, &op->a, TAKE_OUT); }

KERNEL(put) {
    status_t status = visit(&op->rows, &op->a, CHECK);
    return status ? status : visit(&op->rows, &op->a, PUT_IN);
}

KERNEL(find) {
    int found = 0, wanted = op->rows.rows;
    for (int i = 0; i < op->a.rows; i++)
        for (int j = 0; j < op->a.columns && found < wanted; j++)
            if (!is_zero(*entry(&op->a.lines, i, j)))
                op->rows.data[found] = (float)i, op->columns.data[found++] = (float)j;
    return found == wanted ? OK : ARGUMENT;
}
