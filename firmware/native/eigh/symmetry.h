// Whether a matrix is symmetric but for rounding, with each pair judged on its own rows' scale.
#pragma once

#include "vectors.h"

// False unless it is. `out`, unless NULL, gets the mean of a and its transpose; it may be a.
bool take_mean(const float *a, int n, float *out);
