// Matrix and cross products.
#include "vectors.h"

// Returns how many dimensions the lines give to the product: none for a vector.
static int take_side(lines_t *lines, const operand_t *a, bool by_columns) {
    if (by_columns || a->dimensions == 1) {
        take_columns(lines, a->data, a->rows, a->columns);
    } else {
        take_rows(lines, a->data, a->rows, a->columns);
    }
    return a->dimensions - 1;
}

// NaN or infinity in an input always reaches the product, so only a failed call looks for it.
static RARE status_t blame(const operand_t *a, const operand_t *b) {
    return all_finite(a) && all_finite(b) ? RANGE : NOT_FINITE;
}

// As in numpy, a vector is a row on the left and a column on the right.
KERNEL(matmul, a, b, out, transpose_a, transpose_b) {
    lines_t left, right;
    int dimensions = take_side(&left, &op->a, is_set(&op->transpose_a)) +
                     take_side(&right, &op->b, !is_set(&op->transpose_b));
    bool fits = dimensions == 2
                    ? has_shape(&op->out, left.count, right.count)
                    : op->out.dimensions == 1 && op->out.rows == left.count * right.count;
    if (!fits || left.length != right.length) return SHAPE;
    multiply_lines(op->out.data, &left, &right);
    return all_finite(&op->out) ? OK : blame(&op->a, &op->b);
}

INLINE bool is_triple(const operand_t *a) { return a->dimensions == 1 && a->rows == 3; }

KERNEL(cross, a, b, out) {
    if (!is_triple(&op->a) || !is_triple(&op->b) || !is_triple(&op->out)) return SHAPE;
    const float *x = op->a.data, *y = op->b.data;
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        // Kahan's difference of products, so that parallel vectors give exactly zero.
        float second = x[k] * y[j];
        op->out.data[i] = madd(-second, x[j], y[k]) + msub(second, x[k], y[j]);
    }
    return all_finite(&op->out) ? OK : blame(&op->a, &op->b);
}
