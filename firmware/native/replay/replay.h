// A recorded plan. linalg32/_kernels/binding/replay.py is its twin, and describes its parts.
#pragma once

#include "../binding/call.h"

// The arena's first two floats stay zero unless a checked input, or a result, is not finite.
enum { BAD_INPUT, BAD_RESULT, ALARMS };

// arena[out] = arena[a] * arena[b] + arena[c], by offsets in bytes.
typedef struct {
    uint16_t out, a, b, c;
} multiply_add_t;

enum { END, MULTIPLY_ADDS, KERNEL_CALL, DENSE_COPY, INNER_PLAN };

// The steps lie one after another, each followed by its multiply-adds or its operands.
typedef struct {
    uint8_t form;
    int8_t state_at;   // the operand that is a state, or -1
    uint16_t numbers;  // a bit for each operand whose `number` comes from its `data`
    uint32_t bytes;    // from this step to the next
    union {
        const kernel_t *kernel;
        struct replay *inner;
    };
    mp_obj_t state;
} step_t;

// An argument's place in the arena, a matrix from outside, or a result.
typedef struct {
    const matrix_t *matrix;
    float *entries;
    int use;
} part_t;

typedef struct {
    part_t *items;
    int count;
} parts_t;

typedef struct replay {
    mp_obj_base_t base;
    call_t call;       // only for keep_alive
    const void *home;  // keeps this pack's variables alive
    float *arena;
    step_t *steps;
    const step_t *step;                   // the kernel call under way
    parts_t arguments, outside, results;  // the first one outside is the arena
    uint32_t outside_bits;                // see bit_for
    bool gives_tuple;
    mp_obj_t about, other;
    state_t alone;
} replay_t;

bool is_in_place(const call_t *call);
mp_obj_t call_replay(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args);
