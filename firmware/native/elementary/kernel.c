// The elementary functions, entry by entry.
#include "functions.h"
#include "vectors.h"

// Whether x % y is arithmetic on integers that rests on digits which x has lost.
INLINE bool is_past_integers(float x, float y) {
    return level(x) > POWER_BITS(24) && level(x) > level(256 * y) && is_zero(floor_remainder(y, 1));
}

static float evaluate(float x, float y, int operation) {
    switch (operation) {
        case SIN:
            return sine(x);
        case COS:
            return cosine(x);
        case TAN:
            return tangent(x);
        case EXP:
            return exponential(x);
        case LOG:
            return logarithm(x);
        case LOG2:
            return logarithm_2(x);
        case LOG10:
            return logarithm_10(x);
        case TANH:
            return hyperbolic_tangent(x);
        case ARCSIN:
            return arc_sine(x);
        case ARCCOS:
            return arc_cosine(x);
        case ARCTAN:
            return arc_tangent(x);
        case ARCTAN2:
            return arc_tangent_2(x, y);
        case HYPOT:
            return hypotenuse(x, y);
        case POWER:
            return power(x, y);
        case REMAINDER:
            return is_past_integers(x, y) ? from_bits(NAN_BITS) : floor_remainder(x, y);
        default:
            return floor_quotient(x, y);
    }
}

KERNEL(elementary) {
    if ((unsigned)op->operation.integer > FLOOR_DIVIDE) return ARGUMENT;
    if (!all_finite(&op->a) || !all_finite(&op->b)) return NOT_FINITE;
    return apply_entrywise(&op->a, 3, evaluate, op->operation.integer);
}
