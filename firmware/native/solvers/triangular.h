// Triangular systems.
#pragma once

#include "vectors.h"

// One triangle of a square matrix.
typedef struct {
    const float *data;
    int n, down, across;  // steps in bytes
    bool lower;
    const float *inverses;  // of the diagonal, `inverse_step` apart; or NULL to divide by it
    int inverse_step;
} triangle_t;

INLINE void take_triangle(triangle_t *t, const float *data, int n, int down, bool lower) {
    t->data = data, t->n = n, t->down = down, t->across = FLOAT, t->lower = lower;
    t->inverses = NULL, t->inverse_step = 0;
}

INLINE void transpose_triangle(triangle_t *t) {
    int down = t->down;
    t->down = t->across, t->across = down, t->lower = !t->lower;
}

// The ways of `substitute`: for several sides; and for one, without or with inverses.
void substitute_sides(const triangle_t *t, const lines_t *sides);
void substitute_dividing(const triangle_t *t, const lines_t *side);
void substitute_multiplying(const triangle_t *t, const lines_t *side);

// Solves in place for each column of x, which is given by its rows.
INLINE void substitute(const triangle_t *t, const lines_t *x) {
    if (unlikely(x->length != 1)) return substitute_sides(t, x);
    return t->inverses ? substitute_multiplying(t, x) : substitute_dividing(t, x);
}

INLINE void substitute_vector(const triangle_t *t, float *x) {
    lines_t column;
    take_rows(&column, x, t->n, 1);
    substitute(t, &column);
}
