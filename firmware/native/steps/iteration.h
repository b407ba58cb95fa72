// What the SVD and the eigendecomposition share: how a run is asked for and how it reports.
#pragma once

#include "vectors.h"

// The same as gather, times `factor`.
void gather_many_scaled(float *to, const operand_t *a, float factor);

// The same, with no call for a few dense entries.
INLINE void gather_scaled(float *to, const operand_t *a, float factor) {
    if (unlikely(entries(a) > 32 || !is_dense(a))) return gather_many_scaled(to, a, factor);
    scale_into(to, FLOAT, a->data, FLOAT, entries(a), factor);
}

typedef struct {
    state_t *state;
    int warm, sweeps, method;
} settings_t;

INLINE bool has_deadline(const settings_t *settings) { return settings->sweeps != NONE; }

// A caller who counts sweeps gets Jacobi sweeps and nothing else.
INLINE bool is_limited(const settings_t *settings) {
    return unlikely((settings->sweeps ^ NONE) | settings->state->sweep_limit);
}

// Negative if either count is.
INLINE int sweep_limit(const settings_t *settings) {
    if (!is_limited(settings)) return MAX_SWEEPS;
    return has_deadline(settings) ? settings->sweeps : settings->state->sweep_limit;
}

// Under a deadline, stopping early is no failure.
INLINE status_t conclude(const settings_t *settings) {
    if (unlikely(!settings->state->converged) && !has_deadline(settings)) return NOT_CONVERGED;
    settings->state->ready = FACTORED;
    return OK;
}
