// The SVD by Householder bidiagonalisation and implicit QR (Golub and Kahan 1965).
#pragma once

#include "vectors.h"

// The lines of w, no more than they are long and with a norm under 2^31, become the left vectors
// if `left` is set, and scrap otherwise. v, if it has data, gets the right vectors. `values` get
// the singular values, signed and unsorted. `work` holds 7 floats a line. False if it did not
// converge.
bool bidiagonal_svd(const lines_t *w, bool left, const lines_t *v, float *values, float *work);
