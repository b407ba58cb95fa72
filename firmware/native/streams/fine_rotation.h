// A Givens update that loses nothing to rounding; _kernels/streams/fine_rotation.py states the
// method.
#pragma once

// Fades the w by w triangle high + low, then rotates the row into it. The row is left all zeros.
// `work` holds 2 w floats.
void rotate_finely(float *row, float *high, float *low, int w, float forgetting, float *work);
