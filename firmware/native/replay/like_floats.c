// Single numbers in a recorded plan behave as the Python floats that they stand in for.
#include "vectors.h"

KERNEL(like_floats) {
    int operation = op->operation.integer;
    float a = op->a.number, b = op->b.number, *out = op->out.data;
    if ((unsigned)operation > NOT_EQUAL) return ARGUMENT;
    if (operation == DIVIDE && is_zero(b)) return ZERO_DIVISOR;
    int32_t size = max(level(a), level(b));
    if (unlikely(size > INFINITY_BITS)) {
        *out = operation < LESS ? a + b : (float)(operation == NOT_EQUAL);
    } else if (unlikely(size == INFINITY_BITS) && operation == DIVIDE) {
        *out = a * with_sign_of((float)is_finite(b), b);
    } else {
        *out = combine_entries(a, b, operation);
    }
    return OK;
}
