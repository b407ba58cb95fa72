// What the SVD and the eigendecomposition share: how a run is asked for and how it reports.
#pragma once

#include "kernel.h"

enum { JACOBI, QR, AUTO };  // as in linalg32/_plan.py
enum { MAX_SWEEPS = 60 };

typedef struct {
    operand_t warm, sweeps, max_sweeps, method;
} settings_t;

INLINE bool has_deadline(const settings_t *settings) { return settings->sweeps.integer != NONE; }

// A caller who counts sweeps gets Jacobi sweeps and nothing else.
INLINE bool is_limited(const settings_t *settings) {
    return unlikely((settings->sweeps.integer ^ NONE) | (settings->max_sweeps.integer ^ NONE));
}

// Negative if either count is.
INLINE int sweep_limit(const settings_t *settings) {
    if (!is_limited(settings)) return MAX_SWEEPS;
    if (has_deadline(settings)) return settings->sweeps.integer;
    return is_set(&settings->max_sweeps) ? settings->max_sweeps.integer : MAX_SWEEPS;
}

// Under a deadline, stopping early is no failure.
INLINE status_t conclude(state_t *state, const settings_t *settings) {
    if (unlikely(!state->converged) && !has_deadline(settings)) return NOT_CONVERGED;
    state->ready = FACTORED;
    return OK;
}
