// What the kernels for streams of samples share. It is out of line to spare code.
#pragma once

#include "vectors.h"

// Enough for an operand that only the package supplies.
INLINE bool holds(const operand_t *a, int count) { return entries(a) == count; }

// z = x + factor y
void add_vectors(float *z, const float *x, const float *y, int n, float factor);
