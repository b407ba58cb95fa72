// The SVD by Golub and Kahan's method (1965), which exists in C alone.
//
// Reflections from the left and the right in turn leave only the diagonal and the entries just
// above it. Each step then starts a rotation from the right at the top, chosen as a shifted QR step
// on Bt B would choose it, and chases the stray entry that this makes down and out, with rotations
// from alternate sides. The last entry above the diagonal shrinks quickly, and is dropped when it
// is rounding beside the largest. So errors are relative to the largest singular value.
#pragma once

#include "vectors.h"

// The lines of w, no more than they are long and with a norm under 2^31, become the left vectors
// if `left` is set, and scrap otherwise. v, if it has data, gets the right vectors. `values` get
// the singular values, signed and unsorted. `work` holds 6 floats a line. False if it did not
// converge.
bool bidiagonal_svd(const lines_t *w, bool left, const lines_t *v, float *values, float *work);

// Fills the square v with right vectors, largest value first, from the eigenvectors of Bt B. That
// takes half the rotations, but loses digits: it is only a start for Jacobi's method. The norm of
// w is under 2^15, and the rest is as above.
bool estimate_right_vectors(const lines_t *w, const lines_t *v, float *work);
