// Reflections from both sides that leave a symmetric matrix only its diagonal and the two beside
// it.
#pragma once

#include "vectors.h"

// Reduces the n by n matrix a, which it overwrites, to the diagonal d and the off-diagonal e. Both
// come last entry first, since QL is quicker from the end where the reflections leave the least. If
// v has data, its lines get the basis, first line first. a has 3 n floats of room before it and 4 n
// after.
void tridiagonalize(float *a, int n, float *d, float *e, const lines_t *v);
