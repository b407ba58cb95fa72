// Arithmetic entry by entry, with numpy's broadcasting. A refusal changes nothing.
#include "vectors.h"

enum { ADD, MULTIPLY, DIVIDE, MAXIMUM, ROOT, OPERATIONS };  // as in linalg32/_arithmetic.py

// Lays a over the rows of `out`, with a step of 0 along each axis that it lacks.
static OUT_OF_LINE bool broadcast(lines_t *side, const operand_t *a, const lines_t *out) {
    int height = a->rows, width = a->columns;
    if (a->dimensions == 1) width = height, height = 1;
    side->data = a->data;
    side->between = height > 1 ? width * FLOAT : 0;
    side->along = width > 1 ? FLOAT : 0;
    return (height == 1 || height == out->count) && (width == 1 || width == out->length);
}

// The careful way, one entry at a time. With `keep` false it only tells whether all will be finite.
static OUT_OF_LINE bool each(const lines_t *out, const lines_t *a, const lines_t *b, int operation,
                             float factor, bool keep) {
    float *z = out->data;
    for (int i = 0; i < out->count; i++) {
        const float *x = line(a, i), *y = line(b, i);
        for (int j = 0; j < out->length; j++, z++, x = at(x, a->along), y = at(y, b->along)) {
            float result = *x < *y ? *y : *x;
            if (operation == DIVIDE) {
                result = divide(*x, *y);
            } else if (operation == ROOT) {
                result = is_negative(result) ? 0 : square_root(result);
            } else if (operation != MAXIMUM) {
                result = operation == ADD ? madd(*x, *y, factor) : *x * *y;
            }
            if (!is_finite(result)) return false;
            if (keep) *z = result;
        }
    }
    return true;
}

static OUT_OF_LINE status_t combine(const operand_t *a, const operand_t *b, const operand_t *result,
                                    int operation, float factor) {
    lines_t x, y, out;
    bool flat = result->dimensions == 1;
    take_rows(&out, result->data, flat ? 1 : result->rows, flat ? result->rows : result->columns);
    if (!broadcast(&x, a, &out) || !broadcast(&y, b, &out)) return SHAPE;
    int32_t size = max(level(factor), rough_level(a->data, entries(a)));
    size = max(size, rough_level(b->data, entries(b)));
    if (size >= INFINITY_BITS) return NOT_FINITE;
    if (x.between == x.along * out.length && y.between == y.along * out.length)
        out.length *= out.count, out.count = 1;

    if (operation > MULTIPLY || size > POWER_BITS(62)) {
        bool may_fail = operation < MAXIMUM;
        if (may_fail && !each(&out, &x, &y, operation, factor, false)) return RANGE;
        each(&out, &x, &y, operation, factor, true);
        return OK;
    }
    for (int i = 0; i < out.count; i++) {
        float *z = line(&out, i);
        if (operation == ADD) {
            add_into(z, FLOAT, line(&x, i), x.along, line(&y, i), y.along, out.length, factor);
        } else {
            multiply_into(z, FLOAT, line(&x, i), x.along, line(&y, i), y.along, out.length);
        }
    }
    return OK;
}

// out = a (operation) b; in a sum, b counts `factor` times.
KERNEL(elementwise, a, b, out, operation, factor) {
    if ((unsigned)op->operation.integer >= OPERATIONS) return ARGUMENT;
    return combine(&op->a, &op->b, &op->out, op->operation.integer, op->factor.number);
}

KERNEL(add_scaled, y, alpha, x) { return combine(&op->y, &op->x, &op->y, ADD, op->alpha.number); }
