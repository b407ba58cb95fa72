// What the fits share of givens.c.
#pragma once

#include "streams.h"

// Rotate `count` rows of w entries into the triangle, leaving zeros.
void rotate_each(float *row, int count, float *triangle, int w);

// Take in the spare row of `sums`, which was made from `sample`. Without `work`, 3 rows that
// it keeps between calls, it neither forgets nor takes more care over weak columns.
status_t add_row(const operand_t *sample, const operand_t *sums, float forgetting, float *work);
