// Householder reflectors I - tau v vt, with LAPACK's signs. The first entry of v is 1.
#pragma once

#include "wide.h"

// Replaces x by v. Returns tau, and in *head the first entry of the reflected x; the rest is zero.
float make_reflector(float *x, int dx, int n, float *head);

// Reflects every line of a.
void reflect_lines(const lines_t *a, const float *v, int dv, float tau);

// The same, by the wide loops where the lines are the columns or rows of an aligned matrix.
void reflect_wide(const lines_t *a, const float *v, int dv, float tau);

// Either, with its work counted. That is done here so that the two stack frames do not add up.
INLINE void reflect(const lines_t *a, const float *v, int dv, float tau) {
    if (unlikely(a->length > 8) && is_aligned((a->along + a->between) - FLOAT)) {
        reflect_wide(a, v, dv, tau);
    } else {
        reflect_lines(a, v, dv, tau);
    }
    spend(a->count * a->length);
}

// Line k of q holds reflector k from its entry k on, for k < count. Replaces all the lines by
// those of the reflectors' product.
void form_basis(const lines_t *q, const float *taus, int count);

// The same for a square q whose line k holds a reflector for 0 < k <= count, from taus[k - 1].
void form_shifted_basis(const lines_t *q, const float *taus, int count);
