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

// Solves in place for each column of x, which is given by its rows.
void substitute(const triangle_t *t, const lines_t *x);

INLINE void substitute_vector(const triangle_t *t, float *x) {
    lines_t column;
    take_rows(&column, x, t->n, 1);
    substitute(t, &column);
}
