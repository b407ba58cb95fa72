// The solver's factors: n rows that hold L, and U without its diagonal of ones, and then the rows
// named below. Every row has a border entry, and is then padded for the wide loops.
#pragma once

#include "triangular.h"

// The border entry of ROW_SCALES is 1 if it, COLUMN_SCALES and COLUMN_PIVOTS are in use.
// SPARE is two rows, and elimination leaves scrap in it.
enum { BORDER, SPARE, PIVOTS = 3, INVERSES, ROW_SCALES, COLUMN_SCALES, COLUMN_PIVOTS, LENGTHS };

INLINE int width_of(int n) { return (n | 3) + 1; }

INLINE float *part(float *factors, int n, int which) { return factors + (n + which) * width_of(n); }

// The row that a step swapped in. Bounded, since the factors are within a program's reach.
INLINE int pivot_row(float stored, int n) {
    uint32_t row = (uint32_t)bits(stored) / (uint32_t)width_of(n), last = (uint32_t)n - 1;
    return (int)(row < last ? row : last);
}

INLINE float stored_pivot(int row, int n) { return from_bits(row * width_of(n)); }

INLINE void take_factors(triangle_t *l, triangle_t *u, float *factors, int n) {
    static const float one = 1;
    take_triangle(l, factors, n, width_of(n) * FLOAT, true);
    take_triangle(u, factors, n, width_of(n) * FLOAT, false);
    l->inverses = part(factors, n, INVERSES), l->inverse_step = FLOAT;
    u->inverses = &one;
}

typedef enum { ELIMINATED, ZERO_PIVOT, GROWN } elimination_t;

// Factors the first n rows, with partial pivoting. After GROWN the factors are not to be trusted.
elimination_t factor_in_place(float *factors, int n);

// Factors a, with scaling if it needs that. The state is not ready afterwards.
status_t factor_square(const operand_t *a, float *factors, state_t *state);

// Swaps the rows of x as the pivots say; or undoes that.
void swap_rows(const lines_t *x, const float *pivots, bool undo);

INLINE void swap_entries(float *x, const float *pivots, int n, bool undo) {
    lines_t column;
    take_rows(&column, x, n, 1);
    swap_rows(&column, pivots, undo);
}

// Factors a with its rows and columns scaled. SINGULAR if no scaling makes it regular.
status_t factor_scaled(const lines_t *a, float *factors, int n);
