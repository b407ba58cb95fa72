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
static RARE float scaled_quotient(float x, float y) {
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

OUT_OF_LINE float combine_entries(float x, float y, int operation) {
    if (operation == DIVIDE) return quotient(x, y, operation);
    if (operation >= LESS) {
        // Each comparison holds for some of below, equal and above, which are bits 0, 1 and 2.
        enum { HOLDS = 1 | 4 << 3 | 2 << 6 | 3 << 9 | 6 << 12 | 5 << 15 };
        int order = x < y ? 0 : x == y ? 1 : 2;
        return truth(HOLDS >> (3 * (operation - LESS) + order) & 1);
    }
    if (operation == ADD) return x + y;
    if (operation == SUBTRACT) return x - y;
    if (operation == MULTIPLY) return x * y;
    if (operation <= MAXIMUM) return (x < y) == (operation == MINIMUM) ? x : y;
    int true_ones = !is_zero(x) + !is_zero(y);
    return truth(operation == OR ? true_ones : true_ones == (operation == AND ? 2 : 1));
}

INLINE float sign_for(int operation) {
    return from_bits(operation == SUBTRACT ? ONE_BITS | INT32_MIN : ONE_BITS);
}

// Does z = x y, or else z = x + factor y, for the first entries of one long line, as far as the
// wide loops can. It leaves the three lines at the rest.
static OUT_OF_LINE void start_wide(lines_t *x, lines_t *y, lines_t *z, bool multiply,
                                   float factor) {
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
    if (x != z) x->data = entry(x, 0, done);
    y->data = entry(y, 0, done), z->data += done, z->length -= done;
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
    if (operation > MULTIPLY || unlikely(size > POWER_BITS(62)))
        return apply_entrywise(&op->a, 3, operation == DIVIDE ? quotient : combine_entries,
                               operation);
    // Nothing can overflow.
    lines_t sides[3], *a = sides, *b = sides + 1, *out = sides + 2;
    align_lines(sides, &op->a, 3);
    float sign = sign_for(operation);
    if (unlikely(out->length >= MANY_ENTRIES)) start_wide(a, b, out, operation == MULTIPLY, sign);
    for (int i = 0, n = out->length; i < out->count; i++) {
        if (operation == MULTIPLY) {
            multiply_into(line(out, i), out->along, line(a, i), a->along, line(b, i), b->along, n);
        } else {
            add_into(line(out, i), out->along, line(a, i), a->along, line(b, i), b->along, n, sign);
        }
    }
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
    lines_t sides[2], *x = sides, *y = sides + 1;
    align_lines(sides, &op->x, 2);
    for (int i = 0; unlikely(size > POWER_BITS(62)) && i < y->count; i++)
        for (int j = 0; j < y->length; j++)
            if (!is_finite(madd(*entry(y, i, j), alpha, *entry(x, i, j)))) return RANGE;
    if (unlikely(y->length >= MANY_ENTRIES)) start_wide(y, x, y, false, alpha);
    for (int i = 0; i < y->count; i++)
        add_multiple(line(y, i), y->along, line(x, i), x->along, y->length, alpha);
    return OK;
}

// Adding 2^23 leaves no bits for a fraction.
INLINE float nearest_whole(float x) {
    if (level(x) >= POWER_BITS(23)) return x;
    return with_sign_of((magnitude(x) + 0x1p23f) - 0x1p23f, x);
}

static float map_entry(float x, float unused, int operation) {
    if (operation == NEGATIVE) return -x;
    if (operation == ABSOLUTE) return magnitude(x);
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

KERNEL(map) {
    int operation = op->operation.integer;
    if ((unsigned)operation > ISFINITE) return ARGUMENT;
    if (operation < ISNAN && !all_finite(&op->a)) return NOT_FINITE;
    return apply_entrywise(&op->a, 2, map_entry, operation);
}
