// The SVD, for the kernels that build on it.
#pragma once

#include "iteration.h"

// U is m by k and Vh is k by n, both dense; or both NULL, and then `work` holds m + n more rows
// of k floats beyond its 8.
typedef struct {
    float *u, *s, *vh, *work;
} factors_t;

status_t decompose(const operand_t *a, const factors_t *factors, const settings_t *settings);
