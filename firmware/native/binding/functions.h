// A kernel that is bound as a function, with parameters, defaults and results.
#pragma once

#include "call.h"

// Where one of a plan's own matrices had its entries.
typedef struct {
    const matrix_t *matrix;
    const float *entries;
} guard_t;

enum { BY_KEYWORD = UINT8_MAX };

// A plan's last sound call. The next one only has to see that nothing has changed.
typedef struct {
    uint8_t given;                 // how many arguments it had, if all were by position
    bool has_two;                  // whether the second was a Matrix, as the first was
    const mp_obj_array_t *state;   // NULL for a kernel that has none
    guard_t guards[MAX_OPERANDS];  // up to one without a matrix
    call_t call;                   // `is_plain` tells whether there is one
    state_t no_state;
} prepared_t;

typedef struct {
    kernel_object_t of;
    mp_obj_tuple_t *names;
    const mp_obj_tuple_t *defaults, *buffers;
    mp_obj_t about, fallback;
    prepared_t *prepared;
    bool is_brief;  // whether it can take the way of apply_briefly
    uint8_t entry_kind, result_count, results[MAX_OPERANDS];
    uint8_t slots[MAX_OPERANDS];  // the operand behind each parameter
} function_t;

INLINE void copy_objects(mp_obj_t *to, const mp_obj_t *from, size_t count) {
    copy((float *)to, FLOAT, (const float *)from, FLOAT, (int)(count * sizeof *to / FLOAT));
}

size_t find_name(mp_obj_tuple_t *names, size_t i, mp_obj_t keyword);

// Puts each argument in its operand's place. False if one has none.
INLINE bool place_arguments(const function_t *function, mp_obj_t *objects, size_t n_args,
                            size_t n_kw, const mp_obj_t *args) {
    mp_obj_tuple_t *names = function->names;
    if (unlikely(n_args > names->len)) return false;
    for (size_t i = 0; i < n_args; i++) objects[function->slots[i]] = args[i];
    for (args += n_args; unlikely(n_kw > 0); n_kw--, args += 2) {
        size_t i = n_args;
        while (i < names->len && names->items[i] != args[0]) i++;
        if (i == names->len && (i = find_name(names, n_args, args[0])) == names->len) return false;
        objects[function->slots[i]] = args[1];
    }
    return true;
}

mp_obj_t call_in_full(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args);

// plans.c

mp_obj_t call_function(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args);
void prepare(const function_t *function, const call_t *call);
// The result; or MP_OBJ_NULL, if the call has to be made in full.
mp_obj_t run_again(const function_t *function, const mp_obj_t *args, size_t count);
// NULL unless the function is a plan's.
prepared_t *new_prepared(const function_t *function);
