// The short way for a plan, whose operands are nearly all the same from one call to the next.
#include "functions.h"

// Holding on to an argument would keep its memory from the collector.
INLINE void drop_argument(call_t *call, int i) { call->objects[i] = call->operands[i].data = NULL; }

RARE void prepare(const function_t *function, const call_t *call) {
    prepared_t *prepared = function->prepared;
    int count = (int)function->names->len;
    if (!is_matrix(call->objects[0])) return;
    for (int i = 2; i < count; i++)
        if (is_matrix(call->objects[i])) return;
    uint8_t uses = prepared->call.uses;
    copy((float *)&prepared->call, FLOAT, (const float *)call, FLOAT, sizeof *call / FLOAT);
    prepared->call.uses = uses + 1, prepared->given = BY_KEYWORD;
    prepared->has_two = count > 1 && is_matrix(call->objects[1]);
    if (!prepared->state) prepared->call.state = &prepared->no_state;
    guard_t *guard = prepared->guards;
    for (int i = count; i < call->kernel->count; i++)
        if (is_matrix(call->objects[i]))
            guard->matrix = call->objects[i], guard->entries = call->operands[i].data, guard++;
    guard->matrix = NULL;
    for (int i = 0; i <= prepared->has_two; i++)
        drop_argument(&prepared->call, i), prepared->call.operands[i].storage = 0;
}

// Reads a Matrix that has the shape of the last one, and no gaps if the kernel wants none. Returns
// its storage, or NULL.
INLINE const float *read_alike(call_t *call, int i, const matrix_t *a) {
    operand_t *op = call->operands + i;
    if (unlikely(!is_matrix((mp_obj_t)a) || a->rows != op->rows || a->columns != op->columns ||
                 a->dimensions != op->dimensions))
        return NULL;
    const float *storage = read_place(op, a);
    call->objects[i] = (mp_obj_t)a;
    return unlikely(call->kernel->roles[i] & DENSE) && !is_dense(op) ? NULL : storage;
}

// Numbers may change. Any other setting could change the shapes.
static OUT_OF_LINE bool read_settings(call_t *call, const mp_obj_t *args, size_t i, size_t count) {
    for (; i < count; i++) {
        bool is_number = call->kernel->roles[i] == NUMBER;
        if (is_number ? !read_number(args[i], &call->operands[i].number)
                      : args[i] != call->objects[i])
            return false;
    }
    return true;
}

// Whether the plan's own matrices and state are where they were, and apart from the arguments.
INLINE bool guards_hold(const prepared_t *prepared, const float *first, const float *second) {
    for (const guard_t *guard = prepared->guards; guard->matrix; guard++) {
        const float *entries = guard->entries;
        if (unlikely(entries == first)) return false;
        if (unlikely(entries == second)) return false;
        if (unlikely(guard->matrix->block != entries) && owned_entries(guard->matrix) != entries)
            return false;
    }
    return !prepared->state || likely(prepared->state->items == prepared->call.state);
}

static OUT_OF_LINE bool read_matrices(prepared_t *prepared, const mp_obj_t *args) {
    const float *first = read_alike(&prepared->call, 0, args[0]), *second = first;
    if (unlikely(!first)) return false;
    if (prepared->has_two) {
        if (unlikely(!(second = read_alike(&prepared->call, 1, args[1])))) return false;
        if (unlikely(second == first)) return false;
    }
    return guards_hold(prepared, first, second);
}

INLINE mp_obj_t run_if_alike(const function_t *function, const mp_obj_t *args, size_t count) {
    prepared_t *prepared = function->prepared;
    call_t *call = &prepared->call;
    if (unlikely(!call->is_plain) || unlikely(module.recorder)) return MP_OBJ_NULL;
    call->uses++;
    size_t matrices = 1u + prepared->has_two;
    mp_obj_t result = MP_OBJ_NULL;
    if ((likely(count == matrices) ||
         (count > matrices && read_settings(call, args, matrices, count))) &&
        likely(read_matrices(prepared, args))) {
        if (likely(!start(call))) {
            result = function->result_count ? call->objects[1] : module.none;
        } else {
            call->is_plain = false;  // a call in full explains the refusal
        }
        module.running = NULL;
    }
    drop_argument(call, 0);
    if (prepared->has_two) drop_argument(call, 1);
    return result;
}

OUT_OF_LINE mp_obj_t run_again(const function_t *function, const mp_obj_t *args, size_t count) {
    return run_if_alike(function, args, count);
}

mp_obj_t call_function(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const function_t *function = self;
    if (function->prepared && likely(n_args == function->prepared->given) && likely(!n_kw)) {
        mp_obj_t result = run_if_alike(function, args, n_args);
        if (likely(result)) return result;
    }
    return call_in_full(self, n_args, n_kw, args);
}

// A plan's `run`, `solve` or `add` takes the kernel's first operands, has matrices of its own for
// others, and returns its second argument or nothing.
RARE prepared_t *new_prepared(const function_t *function) {
    const uint8_t *roles = function->of.kernel->roles;
    size_t count = function->names->len, results = function->result_count;
    mp_obj_t state = MP_OBJ_NULL;
    bool has_own = false,
         fits = count > results && (!results || (results == 1 && *function->results == 1));
    for (size_t i = 0; i < function->defaults->len; i++) {
        mp_obj_t fixed = function->defaults->items[i];
        if (roles[i] == STATE) fits &= i >= count && state_in(state = fixed);
        if (i < count) fits &= function->slots[i] == i;
        if (is_matrix(fixed)) has_own = true, fits &= ((matrix_t *)fixed)->holder != VIEW;
    }
    if (!fits || !has_own) return NULL;
    prepared_t *prepared = new_block(sizeof *prepared);
    prepared->call.is_plain = false, prepared->call.uses = 0, prepared->state = state;
    prepared->given = BY_KEYWORD;
    return prepared;
}
