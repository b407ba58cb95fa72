// The rank that an SVD finds, by the rule of noise.h. Here `a` holds the vectors as they came, `w`
// the same times `power` once they have been made orthogonal, and `v` the rotations that did it.
#pragma once

#include "iteration.h"
#include "vectors.h"

// Squared lengths that are closer than this in level are all above any noise.
enum { CLEARLY_FULL_RANK = 36 << 23 };
// In place of a rank: only orthogonalize_by_size can tell.
enum { IN_DOUBT = -1 };

// The rank after Jacobi's method; v may have no data. Squared lengths under `bound` count as zero.
// `work` holds 4 floats a line.
int judge_rank(const lines_t *a, float power, const lines_t *w, const lines_t *v, int32_t bound,
               const settings_t *settings, float *work);

// The rank from n sorted singular values of vectors with m entries, for a method whose errors are
// relative to the largest.
int rank_beside_largest(const float *values, int n, int m);

// Starts again, and does what orthogonalize does, then sorts and sets the rank. The longest vectors
// go first, and their noise is cleared before shorter ones, which it could outweigh, join in.
void orthogonalize_by_size(const lines_t *a, float power, const lines_t *w, const lines_t *v,
                           float *lengths, float *work, int limit, state_t *state);
