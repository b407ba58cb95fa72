// The short way for a plan, whose operands are nearly all the same from one call to the next.
#include "functions.h"

// Holding on to the arguments would keep their memory from the collector.
INLINE void drop_arguments(const function_t *function, call_t *call) {
    call->objects[0] = call->operands[0].data = NULL;
    if (function->inputs == 2) call->objects[1] = call->operands[1].data = NULL;
}

// Whether the plan's own matrices are where they were, and apart from the arguments' storages.
static OUT_OF_LINE bool guards_hold(prepared_t *prepared, const void *first, const void *second) {
    uint32_t bits = 0;
    for (const guard_t *guard = prepared->guards; guard->matrix; guard++) {
        const void *entries = guard->entries;
        if (first_entry(guard->matrix) != entries || entries == first || entries == second)
            return false;
        bits |= guard->matrix->holder == OWN_BLOCK ? bit_for(entries) : UINT32_MAX;
    }
    prepared->own_bits = bits, prepared->arrays_made = module.arrays_made;
    return true;
}

RARE void prepare(const function_t *function, const call_t *call) {
    prepared_t *prepared = function->prepared;
    uint8_t uses = prepared->call.uses;
    copy((float *)&prepared->call, FLOAT, (const float *)call, FLOAT, sizeof *call / FLOAT);
    prepared->call.uses = uses + 1, prepared->has_defaults = false, prepared->own_bits = UINT32_MAX;
    guard_t *guard = prepared->guards;
    for (int i = function->inputs; i < call->kernel->count; i++) {
        if (is_matrix(call->objects[i]))
            guard->matrix = call->objects[i], guard->entries = call->operands[i].data, guard++;
        if (call->kernel->roles[i] == STATE) prepared->state = call->objects[i];
    }
    guard->matrix = NULL;
    guards_hold(prepared, NULL, NULL);
    drop_arguments(function, &prepared->call);
}

// Reads a Matrix that has the shape of the last one. Returns its storage, or NULL.
INLINE const void *read_alike(operand_t *op, mp_obj_t o) {
    const matrix_t *a = o;
    if (!is_matrix(o) ||
        (a->rows ^ op->rows) | (a->columns ^ op->columns) | (a->dimensions ^ op->dimensions))
        return NULL;
    op->down = a->down, op->across = a->across, op->data = first_entry(a);
    return op->data ? at(op->data, -a->offset) : NULL;
}

// For a call with keywords or settings. False if it has to be checked in full.
static OUT_OF_LINE bool place_settings(const function_t *function, size_t n_args, size_t n_kw,
                                       const mp_obj_t *args) {
    call_t *call = &function->prepared->call;
    size_t count = function->names->len;
    copy_objects(call->objects, function->defaults->items, count);
    function->prepared->has_defaults = false;
    if (!place_arguments(function, call->objects, n_args, n_kw, args)) return false;
    for (size_t i = function->inputs; i < count; i++)
        if (!read_integer(call->operands + i, call->objects[i])) return false;
    function->prepared->has_defaults = n_args == function->inputs && !n_kw;
    return true;
}

// Runs a plan as it ran last, if nothing has changed but the entries. OPERAND if something has.
INLINE status_t run_again(const function_t *function, size_t n_args, size_t n_kw,
                          const mp_obj_t *args) {
    prepared_t *prepared = function->prepared;
    call_t *call = &prepared->call;
    size_t last = function->inputs - 1u;
    if (likely(n_args == last + 1 && !n_kw && prepared->has_defaults)) {
        call->objects[0] = args[0], call->objects[last] = args[last];
    } else if (!place_settings(function, n_args, n_kw, args)) {
        return OPERAND;
    }
    const void *first = read_alike(call->operands, call->objects[0]), *second = first;
    if (last && (second = read_alike(call->operands + 1, call->objects[1])) == first)
        return OPERAND;
    if (!first || !second || state_in(prepared->state) != call->state) return OPERAND;
    uint32_t doubt = (prepared->own_bits & (bit_for(first) | bit_for(second))) |
                     (prepared->arrays_made ^ module.arrays_made);
    if (unlikely(doubt) && !guards_hold(prepared, first, second)) return OPERAND;
    return start(call);
}

mp_obj_t call_function(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const function_t *function = self;
    if (function->prepared && likely(function->prepared->call.is_plain && !module.recorder)) {
        call_t *call = &function->prepared->call;
        call->uses++;
        status_t status = run_again(function, n_args, n_kw, args);
        mp_obj_t result = function->result_count ? call->objects[1] : module.none;
        drop_arguments(function, call);
        module.running = NULL;
        if (likely(!status)) return result;
    }
    return call_in_full(self, n_args, n_kw, args);
}

// A plan's `run` or `solve` takes one or two strided matrices and then integers, in the kernel's
// order, and returns the second matrix or nothing. Gives their number, or 0 for any other function.
RARE uint8_t count_plan_inputs(const function_t *function) {
    const uint8_t *roles = function->of.kernel->roles;
    size_t inputs = 0, count = function->names->len;
    bool has_state = false, fits = !function->buffers->len;
    for (size_t i = 0; i < function->defaults->len; i++) {
        mp_obj_t fixed = function->defaults->items[i];
        if (i >= count) {
            has_state |= roles[i] == STATE && state_in(fixed);
            fits &= !is_matrix(fixed) || ((matrix_t *)fixed)->holder != VIEW;
        } else if (i == inputs && (roles[i] & (MATRIX | DENSE | OPTIONAL)) == MATRIX) {
            inputs++, fits &= function->slots[i] == i;
        } else {
            fits &= roles[i] == INTEGER && function->slots[i] == i;
        }
    }
    fits &= function->result_count == inputs - 1 && (inputs == 1 || function->results[0] == 1);
    return fits && has_state && inputs <= 2 ? (uint8_t)inputs : 0;
}
