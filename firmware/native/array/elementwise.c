// Arithmetic and functions entry by entry, with numpy's broadcasting.
#include "wide.h"

// One pass. With `keep` false it only tells whether every result will be finite.
static OUT_OF_LINE status_t each_entry(const lines_t *a, const lines_t *b, const lines_t *out,
                                       entry_function_t *f, int operation, bool keep) {
    const int dx = a->along, dy = b->along, dz = out->along;
    for (int i = 0; i < out->count; i++) {
        const float *x = line(a, i), *y = line(b, i);
        float *z = line(out, i);
        for (int left = out->length; left > 0; left--) {
            float result = f(*x, *y, operation);
            if (unlikely(!is_finite(result)))
                return level(result) > INFINITY_BITS ? UNDEFINED : RANGE;
            if (keep) *z = result;
            x = at(x, dx), y = at(y, dy), z = at(z, dz);
        }
        spend(32 * out->length);
    }
    return OK;
}

OUT_OF_LINE status_t apply_entrywise(const operand_t *op, int count, entry_function_t *f,
                                     int operation) {
    lines_t sides[3];
    align_lines(sides, op, count);
    const lines_t *second = sides + count - 2, *out = second + 1;
    // An input that is also the output must survive a refusal.
    bool in_place = out->data == sides->data || out->data == second->data;
    status_t status = in_place ? each_entry(sides, second, out, f, operation, false) : OK;
    return status ? status : each_entry(sides, second, out, f, operation, true);
}

INLINE float truth(bool is_true) { return from_bits(is_true ? ONE_BITS : 0); }

// Beside a tiny numerator, the last step of `divide` would underflow.
static SMALL float scaled_quotient(float x, float y) {
    if (is_zero(y)) return from_bits(INFINITY_BITS);
    bool is_tiny = level(x) < POWER_BITS(-100);
    float result = !is_tiny ? divide(x, y) : divide(x * 0x1p48f, y) * 0x1p-48f;
    return from_bits(min(level(result), INFINITY_BITS) | ((bits(x) ^ bits(y)) & INT32_MIN));
}

static float quotient(float x, float y, int operation) {
    if (unlikely(!is_between(level(x), -60, 60) || !is_between(level(y), -60, 60)))
        return scaled_quotient(x, y);
    return mended_quotient(x, y, rough_quotient(1, y));
}

// out = a / y, as by `quotient`, for a y and entries that cannot make it overflow.
static OUT_OF_LINE void divide_lines(const lines_t *out, const lines_t *a, float y) {
    float inverse = rough_quotient(1, y);
    for (int i = 0, dx = a->along, dz = out->along; i < out->count; i++) {
        float *x = line(a, i), *z = line(out, i);
        for (int left = out->length; left > 0; left--, x = at(x, dx), z = at(z, dz))
            *z = likely(level(*x) >= POWER_BITS(-60)) ? mended_quotient(*x, y, inverse)
                                                      : scaled_quotient(*x, y);
    }
}

INLINE float extreme(float x, float y, int operation) {
    return (x < y) == (operation == MINIMUM) ? x : y;
}

// Each comparison holds for some of below, equal and above, which are bits 0, 1 and 2.
INLINE float compared(float x, float y, int operation) {
    enum { HOLDS = 1 | 4 << 3 | 2 << 6 | 3 << 9 | 6 << 12 | 5 << 15 };
    int holds = HOLDS >> 3 * (operation - LESS);
    return (float)((x < y ? holds : x == y ? holds >> 1 : holds >> 2) & 1);
}

// Comparisons, minima and maxima of three sides, which cannot fail.
static OUT_OF_LINE void compare_lines(const lines_t *sides, int operation) {
    const lines_t *out = sides + 2;
    for (int i = 0; i < out->count; i++) {
        const float *x = line(sides, i), *y = line(sides + 1, i);
        float *z = line(out, i);
        for (int left = out->length; left > 0; left--, z = at(z, out->along)) {
            *z = operation >= LESS ? compared(*x, *y, operation) : extreme(*x, *y, operation);
            x = at(x, sides->along), y = at(y, sides[1].along);
        }
    }
}

SMALL float combine_entries(float x, float y, int operation) {
    if (operation == MINIMUM || operation == MAXIMUM) return extreme(x, y, operation);
    if (operation == DIVIDE) return quotient(x, y, operation);
    if (operation >= LESS) return compared(x, y, operation);
    if (operation == ADD) return x + y;
    if (operation == SUBTRACT) return x - y;
    if (operation == MULTIPLY) return x * y;
    int true_ones = !is_zero(x) + !is_zero(y);
    return truth(operation == OR ? true_ones : true_ones == (operation == AND ? 2 : 1));
}

INLINE float sign_for(int operation) {
    return from_bits(operation == SUBTRACT ? ONE_BITS | INT32_MIN : ONE_BITS);
}

// Does z = x y, or else z = x + factor y, for the first entries of one long line, as far as the
// wide loops can. It leaves the three lines at the rest.
INLINE void start_wide(lines_t *x, lines_t *y, lines_t *z, bool multiply, float factor) {
    const lines_t *moving = multiply && !x->along ? y : x, *other = moving == x ? y : x;
    bool by_number = multiply && !other->along;
    const lines_t *second = by_number ? moving : other;
    if (z->count != 1 || moving->along != FLOAT || second->along != FLOAT || z->along != FLOAT ||
        !is_aligned((uintptr_t)moving->data | (uintptr_t)second->data | (uintptr_t)z->data) ||
        !has_vector_unit())
        return;
    int eights = z->length >> 3, done = 8 * eights;
    if (by_number) {
        wide_scale_into(z->data, moving->data, eights, *other->data);
    } else if (multiply) {
        wide_multiply_into(z->data, x->data, y->data, eights);
    } else {
        wide_add_into(z->data, x->data, y->data, eights, factor);
    }
    x->data = entry(x, 0, done);
    y->data = entry(y, 0, done), z->data += done, z->length -= done;
}

// For three sides x, y and z: z = x y, or else z = x + factor y. It uses the sides up.
static OUT_OF_LINE void multiply_or_add(lines_t *sides, bool multiply, float factor) {
    lines_t *x = sides, *y = sides + 1, *z = sides + 2;
    if (z->count > z->length) {  // fewer, longer lines are quicker
        for (lines_t *side = sides; side != sides + 3; side++) {
            int count = side->count, between = side->between;
            side->count = side->length, side->length = count;
            side->between = side->along, side->along = between;
        }
    }
    if (unlikely(z->length >= MANY_ENTRIES)) start_wide(x, y, z, multiply, factor);
    for (int i = 0, n = z->length; i < z->count; i++) {
        if (multiply) {
            multiply_into(line(z, i), z->along, line(x, i), x->along, line(y, i), y->along, n);
        } else {
            add_into(line(z, i), z->along, line(x, i), x->along, line(y, i), y->along, n, factor);
        }
    }
}

// Whether a is dense and has either that many entries or one.
INLINE bool is_one_run(const operand_t *a, int count) {
    return is_dense(a) && (entries(a) == count || entries(a) == 1);
}

// Sums and products of a few entries that lie side by side and cannot overflow; else false.
INLINE bool combine_few(const operand_t *a, const operand_t *b, const operand_t *out,
                        int operation) {
    int n = entries(out), in_a = entries(a), in_b = entries(b);
    if (n >= MANY_ENTRIES || !is_dense(out) || !is_one_run(a, n) || !is_one_run(b, n)) return false;
    const float *x = a->data, *y = b->data;
    if (!is_finite(squares(x, FLOAT, in_a) + squares(y, FLOAT, in_b))) return false;
    int dx = in_a == n ? FLOAT : 0, dy = in_b == n ? FLOAT : 0;
    if (operation == MULTIPLY) return multiply_into(out->data, FLOAT, x, dx, y, dy, n), true;
    return add_into(out->data, FLOAT, x, dx, y, dy, n, sign_for(operation)), true;
}

static OUT_OF_LINE status_t combine_any(const combine_operands *op) {
    int operation = op->operation.integer;
    if ((unsigned)operation > NOT_EQUAL) return ARGUMENT;
    int32_t size = max(rough_level_of(&op->a), rough_level_of(&op->b));
    if (unlikely(size >= INFINITY_BITS + (operation >= LESS))) return NOT_FINITE;
    bool is_tame = operation <= MULTIPLY || (operation == DIVIDE && entries(&op->b) == 1 &&
                                             is_between(level(*op->b.data), -60, 60));
    bool compares = operation >= LESS || operation == MINIMUM || operation == MAXIMUM;
    if (!compares && (!is_tame || unlikely(size > POWER_BITS(62))))
        return apply_entrywise(&op->a, 3, operation == DIVIDE ? quotient : combine_entries,
                               operation);
    // Nothing can overflow.
    lines_t sides[3];
    align_lines(sides, &op->a, 3);
    if (compares) return compare_lines(sides, operation), OK;
    if (operation == DIVIDE) return divide_lines(sides + 2, sides, *op->b.data), OK;
    multiply_or_add(sides, operation == MULTIPLY, sign_for(operation));
    return OK;
}

KERNEL(combine) {
    int operation = op->operation.integer;
    bool is_done =
        (unsigned)operation <= MULTIPLY && combine_few(&op->a, &op->b, &op->out, operation);
    return is_done ? OK : combine_any(op);
}

KERNEL(add_scaled) {
    float alpha = op->alpha.number;
    int32_t size = max(level(alpha), max(rough_level_of(&op->x), rough_level_of(&op->y)));
    if (size >= INFINITY_BITS) return NOT_FINITE;
    lines_t sides[3], *x = sides + 1, *y = sides + 2;
    align_lines(x, &op->x, 2);
    for (int i = 0; unlikely(size > POWER_BITS(62)) && i < y->count; i++)
        for (int j = 0; j < y->length; j++)
            if (!is_finite(madd(*entry(y, i, j), alpha, *entry(x, i, j)))) return RANGE;
    take_rest(sides, y, 0, 0);
    multiply_or_add(sides, false, alpha);
    return OK;
}

// Adding 2^23 leaves no bits for a fraction.
INLINE float nearest_whole(float x) {
    if (level(x) >= POWER_BITS(23)) return x;
    return with_sign_of((magnitude(x) + 0x1p23f) - 0x1p23f, x);
}

static SMALL float map_entry(float x, float unused, int operation) {
    if (operation == SIGN) return is_zero(x) ? magnitude(x) : with_sign_of(1, x);
    if (operation == SQRT) return x < 0 ? from_bits(INFINITY_BITS + 1) : square_root(x);
    if (operation == SQUARE) return x * x;
    if (operation <= RINT) {
        float whole = nearest_whole(x);
        if (operation == FLOOR) return whole - truth(whole > x);
        return operation == CEIL && whole < x ? whole + 1 : whole;
    }
    if (operation == NOT) return truth(is_zero(x));
    if (operation == ISFINITE) return truth(is_finite(x));
    return truth(operation == ISNAN ? level(x) > INFINITY_BITS : level(x) == INFINITY_BITS);
}

static OUT_OF_LINE void take_magnitudes(const lines_t *out, const lines_t *a) {
    for (int i = 0; i < out->count; i++)
        magnitudes_into(line(out, i), out->along, line(a, i), a->along, out->length);
}

KERNEL(map) {
    int operation = op->operation.integer;
    if ((unsigned)operation > ISFINITE) return ARGUMENT;
    int32_t size = operation < ISNAN ? rough_level_of(&op->a) : 0;
    if (size >= INFINITY_BITS) return NOT_FINITE;
    if (operation > ABSOLUTE && (operation != SQUARE || size > POWER_BITS(62)))
        return apply_entrywise(&op->a, 2, map_entry, operation);
    lines_t sides[3];
    align_lines(sides + 1, &op->a, 2);
    if (operation == ABSOLUTE) return take_magnitudes(sides + 2, sides + 1), OK;
    // The other two are products that cannot overflow.
    float minus_one = sign_for(SUBTRACT);
    take_rest(sides, sides + 1, 0, 0);
    if (operation == NEGATIVE) sides->data = &minus_one, sides->between = sides->along = 0;
    multiply_or_add(sides, true, 0);
    return OK;
}
