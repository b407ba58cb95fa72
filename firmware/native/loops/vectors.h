// Vectors and sets of vectors. Every step is in bytes, as the core's loads and stores take it,
// so rows, columns and diagonals are handled alike and nothing is ever transposed first.
#pragma once

#include "scalar.h"

#define at(pointer, bytes) ((__typeof__(&*(pointer)))((uintptr_t)(pointer) + (intptr_t)(bytes)))

INLINE const float *min_pointer(const float *a, const float *b) {
    return (const float *)((uintptr_t)a < (uintptr_t)b ? (uintptr_t)a : (uintptr_t)b);
}

typedef struct {
    float c, s;
} turn_t;

typedef struct {
    float c, s;
    int32_t line;  // bytes from the first line
} rotation_t;

// (x, y) becomes (c x + s y, s x - c y). With y's sign turned, one form serves every caller.
INLINE void rotate_entry(float *x, float *y, float c, float s) {
    float p = *x, q = *y;
    *x = madd(c * p, s, q), *y = msub(s * p, c, q);
}

// Whether a list of rotations next takes eight of the entries left. 9 and 12 divide better in
// sixes.
INLINE bool takes_eight(int left) { return left >= 8 && left != 9 && left != 12; }

#ifdef __XTENSA__
#include "loops_xtensa.h"
#else
#include "loops_portable.h"
#endif

INLINE void take_rows(lines_t *lines, float *data, int rows, int columns) {
    lines->data = data, lines->count = rows, lines->length = columns;
    lines->between = columns * FLOAT, lines->along = FLOAT;
}

INLINE void take_columns(lines_t *lines, float *data, int rows, int columns) {
    lines->data = data, lines->count = columns, lines->length = rows;
    lines->between = FLOAT, lines->along = columns * FLOAT;
}

// The same entries, read the other way.
INLINE void take_crosswise(lines_t *lines, const lines_t *of) {
    lines->data = of->data, lines->count = of->length, lines->length = of->count;
    lines->between = of->along, lines->along = of->between;
}

// What is left of `of` without its first lines and their first entries.
INLINE void take_rest(lines_t *lines, const lines_t *of, int skipped_lines, int skipped_entries) {
    lines->data = at(of->data, skipped_lines * of->between + skipped_entries * of->along);
    lines->count = of->count - skipped_lines, lines->length = of->length - skipped_entries;
    lines->between = of->between, lines->along = of->along;
}

INLINE float *line(const lines_t *lines, int i) { return at(lines->data, i * lines->between); }

INLINE float *entry(const lines_t *lines, int i, int j) {
    return at(line(lines, i), j * lines->along);
}

// The entries of a, row by row, into one stretch of memory.
INLINE void gather(float *to, const operand_t *a) {
    if (likely(is_dense(a))) return copy(to, FLOAT, a->data, FLOAT, entries(a));
    lines_t rows;
    take_rows(&rows, to, a->rows, a->columns);
    copy_lines(&rows, &a->lines);
}

INLINE float dot(const float *x, int dx, const float *y, int dy, int n) {
    return -subtract_dot(0, x, dx, y, dy, n);
}

INLINE void swap(float *x, float *y, int step, int n) { swap_across(x, step, y, step, n); }

INLINE void scale(float *x, int dx, int n, float factor) { scale_into(x, dx, x, dx, n, factor); }

// y += factor x
INLINE void add_multiple(float *y, int dy, const float *x, int dx, int n, float factor) {
    add_into(y, dy, y, dy, x, dx, n, factor);
}

// y[i] = factor sums[i]. Returns the place of the next entry.
INLINE float *store_four(float *y, int dy, const float sums[4], float factor) {
    float s0 = factor * sums[0], s1 = factor * sums[1];
    float s2 = factor * sums[2], s3 = factor * sums[3];
    *y = s0, *(y = at(y, dy)) = s1, *(y = at(y, dy)) = s2, *(y = at(y, dy)) = s3;
    return at(y, dy);
}

// y[i] = factor (y[i] - (line i of a) . x). Inlined where short lines make a call count.
INLINE void subtract_products_inline(const float *a, int count, int n, int between, int along,
                                     const float *x, int dx, float *y, int dy, float factor) {
    for (; count >= 4; count -= 4, a = at(a, 4 * between)) {
        float *y1 = at(y, dy), *y2 = at(y1, dy), *y3 = at(y2, dy);
        float sums[4] = {*y, *y1, *y2, *y3};
        subtract_four_dots(sums, a, between, along, x, dx, n);
        y = store_four(y, dy, sums, factor);
    }
    if (count & 2) {
        float sums[2] = {*y, *at(y, dy)};
        subtract_two_dots(sums, a, between, along, x, dx, n);
        *y = factor * sums[0], *at(y, dy) = factor * sums[1];
        a = at(a, 2 * between), y = at(y, 2 * dy);
    }
    if (count & 1) *y = factor * subtract_dot(*y, a, along, x, dx, n);
}

// The same, with its work counted. That is done here so that the two stack frames do not add up.
INLINE void subtract_products(const lines_t *a, const float *x, int dx, float *y, int dy,
                              float factor) {
    subtract_line_products(a, x, dx, y, dy, factor);
    spend(a->count * a->length);
}

// Of the loops in lent.h:
// multiply_vector(a, x, dx, y, dy): y[i] = (line i of a) . x
// multiply_lines(out, between, a, b): out[i][j] = (line i of a) . (line j of b), in rows that are
//     `between` apart. multiply_to does the same for an operand with any steps.
// copy_lines(to, from): as many lines and entries as `to` has.
// largest_level(x, dx, n): the level (see scalar.h) of the largest magnitude, which is
//     INFINITY_BITS or more unless all are finite.
// rough_level(x, n), rough_level_of(a): the same within a factor of sqrt(n), never lower by more
//     than a tenth, and quicker.
// length(x, dx, n): the 2-norm, whose squares neither overflow nor underflow.
// apply_entrywise(op, count, f, operation): the last of `count` broadcast operands gets f of the
//     others. A result that is not finite is refused, and changes no input.
