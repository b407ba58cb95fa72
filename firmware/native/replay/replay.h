// A recorded plan. linalg32/_kernels/binding/replay.py is its twin, and describes its parts.
#pragma once

#include "../binding/call.h"

// The arena's first two floats stay zero unless a checked input, or a result, is not finite.
enum { BAD_INPUT, BAD_RESULT, ALARMS };

// Besides the manifest's forms of a run. If the second fails, the plan calls its function instead.
enum { KERNEL_CALL = ROOTS + 1, KERNEL_OR_FUNCTION, DENSE_COPY, DENSE_FILL, INNER_PLAN };

// How many offsets in the arena each result of a run takes: its own, and then those of its inputs.
INLINE int width_of(int form) { return form == MULTIPLY_ADDS ? 4 : form == QUOTIENTS ? 3 : 2; }

enum { READ_AHEAD = 8 };  // spare bytes after a run of multiply-adds

// Each step is a block of its own, so that a plan fits a heap that is in pieces. Its offsets, its
// operands or its copy_t follow it.
typedef struct step {
    struct step *next;
    uint8_t form;
    int8_t state_at;   // the operand that is a state, or -1
    uint16_t numbers;  // a bit for each operand whose `number` comes from its `data`
    union {
        size_t count;  // of a run's results, or of the entries to copy
        const kernel_t *kernel;
        struct replay *inner;
    };
} step_t;

// A kernel's step ends with the array that is its state, after the operands.
INLINE mp_obj_t *state_of(const step_t *step) {
    return (mp_obj_t *)((operand_t *)(step + 1) + step->kernel->count);
}

typedef struct {
    float *from, *to;
} copy_t;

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
    const void *home;  // keeps this pack's variables alive
    float *arena;
    step_t *steps;
    const step_t *step;                   // the kernel call under way
    parts_t arguments, outside, results;  // the first one outside is the arena
    uint32_t outside_bits;                // see bit_for
    bool gives_tuple;
    mp_obj_t about, other;
    state_t alone;
    call_t call;  // only for keep_alive, which reads no objects or operands; so those have no room
} replay_t;

bool is_in_place(const call_t *call);
mp_obj_t call_replay(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args);
