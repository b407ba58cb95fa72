#include "vectors.h"

#include "wide.h"

// Does the first lines, in fours, if the wide loops can. Returns how many it did.
static OUT_OF_LINE int subtract_wide_products(const lines_t *a, const float *x, int dx, float *y,
                                              int dy, float factor) {
    const float *first = a->data;
    int between = a->between, along = a->along, n = a->length, count = a->count & ~3;
    bool side_by_side = between == FLOAT && is_aligned((uintptr_t)first | along);
    bool in_pairs = along == FLOAT && is_aligned(2 * ((uintptr_t)first | between | n * FLOAT));
    if (!(side_by_side || in_pairs) || !has_vector_unit()) return 0;
    for (int left = count; left; left -= 4, first = at(first, 4 * between)) {
        float *y1 = at(y, dy), *y2 = at(y1, dy), *y3 = at(y2, dy), sums[4] = {*y, *y1, *y2, *y3};
        if (side_by_side) {
            wide_subtract_four_dots(sums, first, along, x, dx, n);
        } else {
            wide_subtract_four_row_dots(sums, first, between, x, dx, n >> 1);
        }
        y = store_four(y, dy, sums, factor);
    }
    return count;
}

OUT_OF_LINE void subtract_line_products(const lines_t *a, const float *x, int dx, float *y, int dy,
                                        float factor) {
    const float *first = a->data;
    int count = a->count;
    if (unlikely(a->length >= 12) && count * a->length >= 2 * MANY_ENTRIES) {
        int done = subtract_wide_products(a, x, dx, y, dy, factor);
        first = line(a, done), count -= done, y = at(y, done * dy);
    }
    subtract_products_inline(first, count, a->length, a->between, a->along, x, dx, y, dy, factor);
}

OUT_OF_LINE void multiply_vector(const lines_t *a, const float *x, int dx, float *y, int dy) {
    set(y, dy, a->count, 0);
    subtract_products(a, x, dx, y, dy, -1);
}

// multiply_lines with no calls, for lines so few and short that a call would be most of the work.
static OUT_OF_LINE void multiply_in_pairs(float *out, int between, const lines_t *a,
                                          const lines_t *b) {
    const float *left = a->data;
    int n = a->length, a_along = a->along, b_between = b->between, b_along = b->along;
    for (int rows = a->count; rows; rows--, left = at(left, a->between), out = at(out, between)) {
        const float *right = b->data;
        float *to = out;
        if (b->count & 1) {
            *to++ = 0 - subtract_dot(0, left, a_along, right, b_along, n);
            right = at(right, b_between);
        }
        for (float *end = out + b->count; to != end; to += 2, right = at(right, 2 * b_between)) {
            float sums[2] = {0, 0};
            subtract_two_dots(sums, right, b_between, b_along, left, a_along, n);
            to[0] = 0 - sums[0], to[1] = 0 - sums[1];
        }
    }
}

static SMALL void multiply_in_tiles(float *out, int between, const lines_t *a, const lines_t *b) {
    int n = a->length, i = 0, j = b->count / 3 * 3;
    int a_between = a->between, a_along = a->along, b_between = b->between, b_along = b->along;
    for (; i + 4 <= a->count && j; i += 4) {
        const float *left = line(a, i), *right = b->data;
        float *tile = at(out, i * between), *end = tile + j;
        do {
            multiply_tile(tile, between, left, a_between, a_along, right, b_between, b_along, n);
            right = at(right, 3 * b_between);
        } while ((tile += 3) != end);
        spend(n * b->count);
    }
    // What the tiles left: the last columns of their rows, then the last rows.
    lines_t tiled;
    take_rest(&tiled, a, 0, 0);
    if (j) tiled.count = i;
    for (; j < b->count && tiled.count; j++)
        multiply_vector(&tiled, line(b, j), b->along, out + j, between);
    for (i = tiled.count; i < a->count; i++)
        multiply_vector(b, line(a, i), a->along, at(out, i * between), FLOAT);
}

OUT_OF_LINE void multiply_lines(float *out, int between, const lines_t *a, const lines_t *b) {
    bool is_tiny = a->count * b->count <= 16 && a->length <= 64;
    return is_tiny ? multiply_in_pairs(out, between, a, b) : multiply_in_tiles(out, between, a, b);
}

OUT_OF_LINE void multiply_to(const operand_t *out, const lines_t *a, const lines_t *b) {
    if (likely(out->across == FLOAT)) return multiply_lines(out->data, out->down, a, b);
    if (out->down == FLOAT) return multiply_lines(out->data, out->across, b, a);
    for (int i = 0; i < a->count; i++)
        multiply_vector(b, line(a, i), a->along, line(&out->lines, i), out->across);
}

OUT_OF_LINE void copy_lines(const lines_t *to, const lines_t *from) {
    int n = to->length;
    if (n == 1) return copy(to->data, to->between, from->data, from->between, to->count);
    for (int i = 0; i < to->count; i++) copy(line(to, i), to->along, line(from, i), from->along, n);
}

OUT_OF_LINE int32_t largest_level(const float *x, int dx, int n) {
    int32_t highest;
    uint32_t lowest;
    find_extremes(x, dx, n, &highest, &lowest);
    return max(highest, (int32_t)(lowest - (1u << 31)));
}

// Whether a sum of squares has lost nothing to overflow or underflow.
INLINE bool is_safe_sum(int32_t its_level) { return is_between(its_level, -80, 128); }

static SMALL float many_squares(const float *x, int n) {
    int eights = is_aligned((uintptr_t)x) && has_vector_unit() ? n >> 3 : 0;
    float rest = squares(x + 8 * eights, FLOAT, n - 8 * eights);
    return eights ? rest + wide_squares(x, eights) : rest;
}

INLINE float dense_squares(const float *x, int n) {
    return likely(n < MANY_ENTRIES) ? squares(x, FLOAT, n) : many_squares(x, n);
}

OUT_OF_LINE int32_t rough_level(const float *x, int n) {
    int32_t sum = level(dense_squares(x, n));
    if (unlikely(!is_safe_sum(sum))) return largest_level(x, FLOAT, n);
    return (sum >> 1) + (ONE_BITS >> 1);
}

OUT_OF_LINE int32_t rough_level_of(const operand_t *a) {
    if (!a->dimensions) return level(*a->data);
    if (is_gapless(a)) return rough_level(a->data, entries(a));
    if (a->columns == 1) return largest_level(a->data, a->down, a->rows);
    int32_t size = 0;
    for (int i = 0; i < a->rows; i++)
        size = max(size, largest_level(line(&a->lines, i), a->across, a->columns));
    return size;
}

OUT_OF_LINE bool all_finite(const operand_t *a) {
    return (likely(is_dense(a)) && is_finite(dense_squares(a->data, entries(a)))) ||
           rough_level_of(a) < INFINITY_BITS;
}

SMALL float length(const float *x, int dx, int n) {
    float sum = squares(x, dx, n);
    if (is_safe_sum(level(sum))) return square_root(sum);
    float power = power_toward(largest_level(x, dx, n), 0);
    sum = 0;
    for (; n > 0; n--, x = at(x, dx)) sum = madd(sum, *x * power, *x * power);
    return square_root(sum) * inverse_of_power(power);
}
