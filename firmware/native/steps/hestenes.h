// One-sided Jacobi (Hestenes 1958; its accuracy: Demmel and Veselic 1992).
#pragma once

#include "vectors.h"

// A line whose squared length is under this counts as zero, and is not made orthogonal.
enum { NEGLIGIBLE = POWER_BITS(-98) };

// out[i] = floor + the squared length of line i.
void square_lengths(const lines_t *w, float *out, float floor);

// Rotates the lines of w until they are orthogonal, or for `limit` sweeps, and those of v along
// with them if it has data. Leaves their squared lengths in `lengths`. `work` holds 4 floats a
// line. `nearly_done` is a hint that few pairs are left to rotate.
// Returns the bits of the squared length under which lines have not been made orthogonal.
int32_t orthogonalize(const lines_t *w, const lines_t *v, float *lengths, float *work, int limit,
                      bool nearly_done, state_t *state);
