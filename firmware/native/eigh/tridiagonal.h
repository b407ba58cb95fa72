// Symmetric eigenproblems by the QL method (Bowdler, Martin, Reinsch and Wilkinson 1968), which for
// dense matrices exists in C alone.
//
// Reflections from both sides leave only the diagonal and its two neighbours. Each step then takes
// a shift near the first eigenvalue, and sweeps a rotation from the bottom of the block to its top.
// The first coupling shrinks cubically, and once it is rounding the block is one row shorter. So
// errors are relative to the largest eigenvalue.
//
// Both functions expect a matrix scaled to a norm near 2^TRIDIAGONAL_TOP.
#pragma once

#include "vectors.h"

enum { TRIDIAGONAL_TOP = 30 };

// Reduces the n by n matrix a, which it overwrites, to the diagonal d and the off-diagonal e. If v
// has data, its lines get the basis. a has 3 n floats of room before it and 4 n after.
void tridiagonalize(float *a, int n, float *d, float *e, const lines_t *v);

// d gets the eigenvalues, unsorted; e has n floats, the last spare. If v has data, its lines are
// rotated along. `list` holds n rotations. False if it did not converge.
bool tridiagonal_ql(float *d, float *e, int n, const lines_t *v, rotation_t *list);
