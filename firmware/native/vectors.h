// Vectors and sets of vectors. Every step is in bytes, as the core's loads and stores take it,
// so rows, columns and diagonals are handled alike and nothing is ever transposed first.
#pragma once

#include "scalar.h"

enum { FLOAT = sizeof(float) };

#define at(pointer, bytes) ((__typeof__(&*(pointer)))((uintptr_t)(pointer) + (intptr_t)(bytes)))

INLINE const float *min_pointer(const float *a, const float *b) {
    return (const float *)((uintptr_t)a < (uintptr_t)b ? (uintptr_t)a : (uintptr_t)b);
}

// `count` vectors of `length` entries: the rows or the columns of a matrix.
typedef struct {
    float *data;
    int count, length;
    int between, along;  // from one line to the next; from one entry to the next
} lines_t;

typedef struct {
    float c, s;
    int32_t line;  // bytes from the first line
} rotation_t;

// (x, y) becomes (c x + s y, s x - c y). With y's sign turned, one form serves every caller.
INLINE void rotate_entry(float *x, float *y, float c, float s) {
    float p = *x, q = *y;
    *x = madd(c * p, s, q), *y = msub(s * p, c, q);
}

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

INLINE float dot(const float *x, int dx, const float *y, int dy, int n) {
    return -subtract_dot(0, x, dx, y, dy, n);
}

INLINE void scale(float *x, int dx, int n, float factor) { scale_into(x, dx, x, dx, n, factor); }

// y += factor x
INLINE void add_multiple(float *y, int dy, const float *x, int dx, int n, float factor) {
    add_into(y, dy, y, dy, x, dx, n, factor);
}

// y[i] = factor (y[i] - (line i of a) . x). Inlined where short lines make a call count.
INLINE void subtract_products_inline(const float *a, int count, int n, int between, int along,
                                     const float *x, int dx, float *y, int dy, float factor) {
    for (; count >= 4; count -= 4, a = at(a, 4 * between)) {
        float *y1 = at(y, dy), *y2 = at(y1, dy), *y3 = at(y2, dy);
        float sums[4] = {*y, *y1, *y2, *y3};
        subtract_four_dots(sums, a, between, along, x, dx, n);
        float s0 = factor * sums[0], s1 = factor * sums[1];
        float s2 = factor * sums[2], s3 = factor * sums[3];
        *y = s0, *(y = at(y, dy)) = s1, *(y = at(y, dy)) = s2, *(y = at(y, dy)) = s3;
        y = at(y, dy);
    }
    if (count & 2) {
        float sums[2] = {*y, *at(y, dy)};
        subtract_two_dots(sums, a, between, along, x, dx, n);
        *y = factor * sums[0], *at(y, dy) = factor * sums[1];
        a = at(a, 2 * between), y = at(y, 2 * dy);
    }
    if (count & 1) *y = factor * subtract_dot(*y, a, along, x, dx, n);
}

void subtract_line_products(const lines_t *a, const float *x, int dx, float *y, int dy,
                            float factor);

// The same, with its work counted. That is done here so that the two stack frames do not add up.
INLINE void subtract_products(const lines_t *a, const float *x, int dx, float *y, int dy,
                              float factor) {
    subtract_line_products(a, x, dx, y, dy, factor);
    spend(a->count * a->length);
}

// y[i] = (line i of a) . x
void multiply_vector(const lines_t *a, const float *x, int dx, float *y, int dy);

// out[i][j] = (line i of a) . (line j of b), in rows of b->count entries.
void multiply_lines(float *out, const lines_t *a, const lines_t *b);

// Each line x of a becomes (v0 . x, v1 . x, ...) for a square v; `spare` holds 4 lines.
void change_basis(const lines_t *a, const lines_t *v, float *spare);

// The level (see scalar.h) of the largest magnitude: INFINITY_BITS or more unless all are finite.
int32_t largest_level(const float *x, int dx, int n);

// The same within a factor of sqrt(n), never lower by more than a tenth, and quicker.
int32_t rough_level(const float *x, int n);

bool all_finite(const operand_t *a);

// The 2-norm, whose squares neither overflow nor underflow.
float length(const float *x, int dx, int n);

float sum_of_magnitudes(const float *x, int dx, int n);
