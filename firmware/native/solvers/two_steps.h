// Two steps of forward substitution at once, in several lines. LU, Cholesky and triangular systems
// spend their time here: taking two steps together halves the loads and the set-up of each.
#pragma once

#include "vectors.h"

// A line x has its first k entries done, and r and s are rows k and k + 1 of the triangle. Then
//     x[k] = first (x[k] - x . r), and x[k + 1] = second (x[k + 1] - x . s - link x[k]),
// where the products run over those k entries, in order. All steps are in bytes.
typedef struct {
    int between, along;  // of the lines
    int down, across;    // from r to s, and along each
    float first, link, second;
} two_steps_t;

void take_two_steps_plainly(const two_steps_t *steps, float *lines, int count, const float *r,
                            int k);

// The same, by the wide loops as far as the lines are aligned.
void take_two_steps_widely(const two_steps_t *steps, float *lines, int count, const float *r,
                           int k);

INLINE void take_two_steps(const two_steps_t *steps, float *lines, int count, const float *r,
                           int k) {
    if (likely(k < 12)) return take_two_steps_plainly(steps, lines, count, r, k);
    take_two_steps_widely(steps, lines, count, r, k);
    spend(2 * count * k);
}
