// Scales for the rows and columns of a square matrix that take its units out. They go into the
// ROW_SCALES and COLUMN_SCALES of lu.h, as powers of two, which scale without rounding.
#pragma once

#include "lu.h"

// Where the search starts: from each row's largest entry, each column's, or a fit to all entries.
typedef enum { FROM_FIT, FROM_ROWS, FROM_COLUMNS, STARTS } start_t;

// Only scales each row by its largest entry.
void scale_by_rows(const lines_t *a, float *factors, int n);

// Uses all of `factors` as its workspace.
void balance(const lines_t *a, float *factors, int n, start_t start);

// The product, in an order that cannot underflow on the way.
INLINE float scaled(float value, float first, float second) {
    return value * from_bits(max(bits(first), bits(second))) *
           from_bits(min(bits(first), bits(second)));
}
