// Reflections from both sides that leave a symmetric matrix only its diagonal and the two beside
// it.
#pragma once

#include "vectors.h"

// `rows` are n rows of n entries, padded in front to a multiple of four. The matrix starts one row
// later, and has 2 n floats of room after it. It is reduced to the diagonal d and the off-diagonal
// e. Both come last entry first, since QL is quicker from the end where the reflections leave the
// least. With `with_basis`, `rows` get the basis, first vector first.
void tridiagonalize(const lines_t *rows, float *d, float *e, bool with_basis);
