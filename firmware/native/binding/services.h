// The functions of the binding that the core lends to the pack which runs recorded plans.
#pragma once

#include "call.h"

// Each one's type, name, parameters and arguments.
#define SERVICES(X)                                                                                \
    X(float *, find_entries, (const matrix_t *a), (a))                                             \
    X(float *, sound_entries, (const matrix_t *a), (a))                                            \
    X(bool, overlap, (const operand_t *a, const operand_t *b), (a, b))                             \
    X(void *, new_block, (size_t bytes), (bytes))                                                  \
    X(bool, read_number, (mp_obj_t o, float *out), (o, out))                                       \
    X(mp_obj_t, new_number, (float value, int kind), (value, kind))                                \
    X(status_t, fill, (mp_obj_t out, mp_obj_t values), (out, values))                              \
    X(mp_obj_t, assign, (mp_obj_t out, mp_obj_t source), (out, source))                            \
    X(mp_obj_t, tell_recorder, (qstr event, mp_obj_t a, mp_obj_t b, mp_obj_t c), (event, a, b, c)) \
    X(status_t, rehearse, (call_t * call), (call))                                                 \
    X(void, raise_if_locked, (status_t status), (status))                                          \
    X(void, check_stack_here, (uintptr_t depth), (depth))

#define AS_SERVICE(type, name, parameters, arguments) type(*name) parameters;
struct services {
    const kernel_t *copy;
    SERVICES(AS_SERVICE)
};
