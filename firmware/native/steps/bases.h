// Keep sets of vectors orthonormal, in order and with fixed signs.
#pragma once

#include "vectors.h"

// For lines that fill one stretch of memory.
INLINE void set_identity(const lines_t *v) {
    set(v->data, FLOAT, v->count * v->length, 0);
    set(v->data, v->between + v->along, min(v->count, v->length), 1);
}

// For a square matrix without gaps.
void transpose_square(float *a, int n);

// Takes the drift out of nearly orthonormal lines. Unless they are `trusted`, it returns false if
// they are not, as when someone has overwritten a plan's. `spare` holds v->count floats, here and
// below.
bool refresh_basis(const lines_t *v, float *spare, bool trusted);

// Makes line k a unit vector at right angles to the lines before it.
void complete_basis(const lines_t *v, int k, float *spare);

typedef enum { ASCENDING, LARGEST_FIRST /* by magnitude */ } order_t;

// Sorts `values`; each set of lines that has data moves along. `second` may be NULL.
void sort_lines(float *values, int n, order_t order, const lines_t *first, const lines_t *second);

// Whether the first entry within 0.1% of the largest magnitude is negative.
bool first_of_largest_is_negative(const float *x, int dx, int n);

// The same, quicker when the two ends are not close to a tie.
INLINE bool points_backward(const float *x, int dx, int n) {
    int32_t highest;
    uint32_t lowest;
    find_extremes(x, dx, n, &highest, &lowest);
    int32_t lead = (int32_t)(lowest - (1u << 31)) - highest;
    if (unlikely(lead >> 15 == lead >> 31)) return first_of_largest_is_negative(x, dx, n);
    return lead > 0;
}

void orient_lines(const lines_t *v);

// Each line x of a becomes (v0 . x, v1 . x, ...) for a square v without gaps. `spare` holds 4
// lines, or 8 if the lines of v are rows.
void change_basis(const lines_t *a, const lines_t *v, float *spare);
