// The eigenvalues and vectors of a symmetric tridiagonal matrix by the QL method (Bowdler, Martin,
// Reinsch and Wilkinson 1968), which for dense matrices exists in C alone.
//
// Each step takes a shift near the first eigenvalue, and sweeps a rotation from the bottom of the
// block to its top. The first coupling shrinks cubically, and once it is rounding the block is one
// row shorter. So errors are relative to the largest eigenvalue.
#pragma once

#include "vectors.h"

enum { TRIDIAGONAL_TOP = 30 };  // the matrix is scaled to a norm near 2^TRIDIAGONAL_TOP
enum { ALL_DIGITS = 23 };

// d gets the eigenvalues, unsorted; e has n floats, the last spare. If v has data, its lines are
// rotated along, as by rotate_chain. `list` holds n - 1 rotations. A coupling is dropped once it is
// `digits` bits below its neighbours. False if it did not converge.
bool tridiagonal_ql(float *d, float *e, int n, const lines_t *v, turn_t *list, int digits);
