// The matrix product on a chip with a vector unit.
#pragma once

#include "wide.h"

// The least sides from which tiles pay: if one side is aligned, and if not.
enum { LEAST_ALIGNED = 8, LEAST_PACKED = 14 };

// As multiply_to. Returns false, having done nothing, where that would be as quick.
bool multiply_wide(const operand_t *out, const lines_t *a, const lines_t *b);
