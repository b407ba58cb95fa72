// What the kernels for streams of samples share. It is out of line to spare code.
#pragma once

#include "vectors.h"

// z = x + factor y
void add_vectors(float *z, const float *x, const float *y, int n, float factor);
