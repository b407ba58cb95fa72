// What the fits share of givens.c.
#pragma once

#include "streams.h"

// Rotate `count` rows of w entries into the triangle, leaving zeros.
void rotate_each(float *row, int count, float *triangle, int w);

// Take in the spare row of `sums`, which was made from `sample`.
status_t add_row(const operand_t *sample, const operand_t *sums, float forgetting);
