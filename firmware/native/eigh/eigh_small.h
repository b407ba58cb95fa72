#pragma once

#include "iteration.h"
#include "rotations.h"

enum { JACOBI_TOP = 30 };  // Jacobi works on a matrix scaled to a norm near 2^JACOBI_TOP

// Relative to its own two diagonal entries, so that small eigenvalues keep their digits.
INLINE bool is_settled(float between, float first, float second) {
    uint32_t mean = (((uint32_t)bits(first) << 1 >> 1) + ((uint32_t)bits(second) << 1 >> 1)) >> 1;
    return level(between) <= max((int32_t)mean - (24 << 23), POWER_BITS(JACOBI_TOP - 90));
}

// Rotate the columns of `vectors` along, and leave the eigenvalues in `values` in the same order.
// They return the number of sweeps, which is MAX_SWEEPS if they did not converge.
int diagonalize_3(float *a, float *vectors, float *values);
int diagonalize_4(float *a, float *vectors, float *values);
