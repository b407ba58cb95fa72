// The one way from Python objects to a kernel: read and check the operands, make the results whose
// shapes the manifest gives, and run. No program can make a kernel touch memory that is not its
// own.
#pragma once

#include "binding.h"
#include "shapes.h"

typedef struct call {
    const kernel_t *kernel;                    // NULL for a recorded plan
    bool (*is_in_place)(const struct call *);  // for a recorded plan: whether nothing has moved
    state_t *state;
    uint32_t state_calls;
    int work;            // multiply-adds since Ctrl-C last had its chance
    uint16_t to_make;    // a bit for each result or workspace that was not given
    uint8_t entry_kind;  // of the results
    uint8_t culprit;     // the operand that was refused
    uint8_t uses;        // counts calls, so that one from a callback is noticed
    bool rehearses;      // whether to stop short of the kernel; see rehearse
    bool is_plain;       // whether every operand was used as it was given
    bool has_subclass;   // whether an object was taken out of an instance of a subclass
    mp_obj_t objects[MAX_OPERANDS];
    operand_t operands[MAX_OPERANDS];
} call_t;

INLINE bool read_integer(operand_t *op, mp_obj_t o) {
    if (likely(is_int(o))) return op->integer = small_int(o), true;
    if (o == module.none) return op->integer = NONE, true;
    return (op->integer = o == mp_const_true) || o == mp_const_false;
}

// Makes an operand a matrix with no dimensions, whose entry is its own `number`.
INLINE void describe_number(operand_t *op) {
    op->rows = op->columns = 1, op->down = op->across = FLOAT;
    op->data = &op->number, op->dimensions = 0;
}

// For a result whose shape has been set. Gives its Matrix, or None if it is a number.
INLINE mp_obj_t make_result(operand_t *op, int entry_kind) {
    op->down = op->columns * FLOAT, op->across = FLOAT;
    if (unlikely(!op->dimensions)) return op->data = &op->number, module.none;
    matrix_t *made = new_matrix(op->dimensions, op->rows, op->columns, entry_kind);
    op->data = made->block;
    return made;
}

INLINE state_t *state_in(mp_obj_t o) {
    const mp_obj_array_t *array = o;
    bool fits = type_of_object(o) == module.array_type && array->typecode == 'i' &&
                array->len == sizeof(state_t) / sizeof(int32_t);
    return fits ? array->items : NULL;
}

// One of 32 bits, by the heap block where some storage starts.
INLINE uint32_t bit_for(const void *storage) {
    return 1u << ((uintptr_t)storage / (4 * sizeof storage) & 31);
}

// The state of a call that belongs to no plan.
INLINE state_t *fresh(state_t *state) {
    state->ready = FACTORED, state->rank = 0, state->calls = 0, state->sweep_limit = 0;
    return state;
}

// Raises as a Python function would if the stack is nearly full. The margin that the port keeps
// beyond its limit then holds any kernel.
void check_stack_here(uintptr_t depth);

INLINE void check_stack(void) {
    // A loop comes back at the same depth, and needs no second check.
    uintptr_t depth = (uintptr_t)__builtin_frame_address(0);
    if (unlikely(depth - module.checked_stack > 512)) check_stack_here(depth);
}

// Runs a call whose operands have been read.
INLINE status_t start(call_t *call) {
    check_stack();
    call->work = 0, call->state_calls = ++call->state->calls;
    module.running = call;
    return call->kernel->run(call->operands);
}

// Give it the kernel, the objects, the entry kind and `rehearses`. Results that it makes join the
// objects.
status_t run(call_t *call);

// For a kernel that has `inputs`: `b` is its second, or MP_OBJ_NULL, and `setting` each integer's
// value. It gives the result if the operands are common numbers and small matrices of real entries
// that do not overlap. For any other call, and for a refusal, it gives MP_OBJ_NULL.
mp_obj_t apply_briefly(const kernel_t *kernel, mp_obj_t a, mp_obj_t b, mp_obj_t out, int setting,
                       int entry_kind);

// All of `run` but the kernel. It also makes a Matrix of each workspace.
status_t rehearse(call_t *call);

// `run` while a plan is being made; negative if the recorder leaves this call alone.
int record(call_t *call);

// For a call with a mask, or True, first and with two operands or more, once they have been read.
status_t keep_masks(call_t *call);

// Operand i after a run: a Matrix or a number.
INLINE mp_obj_t result_of(const call_t *call, int i) {
    const operand_t *op = call->operands + i;
    return likely(call->objects[i] != module.none) || op->dimensions
               ? call->objects[i]
               : new_number(op->number, call->kernel->roles[i] & WHOLE ? INDEX : call->entry_kind);
}

// With the heap locked, Python could not make the exception, so raise one that was made earlier.
void raise_if_locked(status_t status);

// `about` tells linalg32/_explaining.py which function this was; None for an operator.
NORETURN void refuse(const call_t *call, status_t status, mp_obj_t about);
