// Matrix and cross products, and the trace.
#include "wide_product.h"

INLINE void take_side(lines_t *lines, const operand_t *a, bool by_columns) {
    if (by_columns || a->dimensions == 1) {
        take_crosswise(lines, &a->lines);
    } else {
        take_rest(lines, &a->lines, 0, 0);
    }
}

// NaN or infinity in an input always reaches the product, so only a failed call looks for it.
static RARE status_t blame(const operand_t *a, const operand_t *b) {
    return all_finite(a) && all_finite(b) ? RANGE : NOT_FINITE;
}

INLINE bool is_wide_dot(const lines_t *x, const lines_t *y) {
    return (x->count | y->count) == 1 && x->along == FLOAT && y->along == FLOAT &&
           is_aligned((uintptr_t)x->data | (uintptr_t)y->data) && has_vector_unit();
}

KERNEL(matmul) {
    lines_t left, right;
    take_side(&left, &op->a, is_set(op->transpose_a.integer));
    take_side(&right, &op->b, !is_set(op->transpose_b.integer));
    if (unlikely(left.length != right.length)) return SHAPE;
    if (op->out.dimensions == 2) {
        if (likely(left.length < LEAST_ALIGNED) ||
            (left.length < LEAST_PACKED && left.length & 3) ||
            !multiply_wide(&op->out, &left, &right))
            multiply_to(&op->out, &left, &right);
    } else if (unlikely(left.length >= MANY_ENTRIES) && is_wide_dot(&left, &right)) {
        int done = left.length & ~3;
        *op->out.data = wide_dot(left.data, right.data, done >> 2) +
                        dot(left.data + done, FLOAT, right.data + done, FLOAT, left.length - done);
    } else {
        const lines_t *vector = op->b.dimensions == 1 ? &right : &left;
        const lines_t *other = op->b.dimensions == 1 ? &left : &right;
        multiply_vector(other, vector->data, vector->along, op->out.data, op->out.down);
    }
    return likely(all_finite(&op->out)) ? OK : blame(&op->a, &op->b);
}

KERNEL(cross) {
    const lines_t *a = &op->a.lines, *b = &op->b.lines;
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++)
        *line(&op->out.lines, i) =
            difference_of_products(*line(a, j), *line(b, k), *line(a, k), *line(b, j));
    return all_finite(&op->out) ? OK : blame(&op->a, &op->b);
}

KERNEL(trace) {
    const float *x = op->a.data;
    total_t total = {0, 0};
    for (int left = min(op->a.rows, op->a.columns); left > 0; left--) {
        if (!is_finite(*x)) return NOT_FINITE;
        add_term(&total, *x);
        x = at(x, op->a.down + op->a.across);
    }
    return is_finite(*op->out.data = total.sum) ? OK : RANGE;
}
