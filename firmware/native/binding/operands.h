// From Python objects to a kernel's operands. Every operand is checked on every call, so that no
// program can make a kernel touch memory that is not its own.
#pragma once

#include "binding.h"

enum { MAX_OPERANDS = 10 };

typedef struct {
    const char *name, *signature;
    status_t (*run)(const operand_t *op);
    size_t count;
} entry_t;

typedef struct call {
    const char *signature;
    const mp_obj_t *objects;
    int work;
    state_t *state;
    uint32_t state_calls;
    operand_t operands[MAX_OPERANDS];
} call_t;

// What an array looked like when it was last checked.
typedef struct {
    const mp_obj_array_t *array;
    const void *items;
    size_t length;
} guard_t;

// A plan's own operands, read once. A call then only has to see that no array has changed.
typedef struct {
    call_t call;
    mp_obj_t objects[MAX_OPERANDS];
    size_t inputs;                 // how many Matrices a call passes
    bool is_plain;                 // whether the integers after them hold their defaults
    guard_t guards[MAX_OPERANDS];  // up to one without an array
} shortcut_t;

INLINE bool read_integer(operand_t *op, mp_obj_t o) {
    if (likely(mp_obj_is_small_int(o))) {
        op->integer = small_int(o);
        return sizeof o == 4 || !((mp_uint_t)(MP_OBJ_SMALL_INT_VALUE(o) + (1 << 30)) >> 31);
    }
    if (o == module.none) return (op->integer = NONE);
    return (op->integer = o == mp_const_true) || o == mp_const_false;
}

status_t run(const entry_t *entry, const mp_obj_t *objects);

// NULL unless the kernel's first operands, all Matrices, are followed by a plan's own and its
// state.
shortcut_t *make_shortcut(const entry_t *entry, const mp_obj_t *defaults);

// OPERAND means that `run` has to say what is wrong.
status_t take_shortcut(const entry_t *entry, shortcut_t *shortcut, const mp_obj_t *args);
