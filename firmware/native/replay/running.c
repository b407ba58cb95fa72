// Running a recorded plan: take the arguments in, do the steps, and give the arguments back.
#include "copying.h"
#include "replay.h"
#include "runs.h"

enum { GIVES_UP = 0x80 };  // added to the status of a step that leaves the call to the function

static OUT_OF_LINE bool has_not_moved(const replay_t *plan) {
    const part_t *part = plan->outside.items;
    for (int left = plan->outside.count; left > 0; left--, part++) {
        const matrix_t *owner = part->matrix;  // only an array can move
        if (owner->holder == OWN_ARRAY &&
            (owner->array->len != (size_t)(owner->rows * owner->columns) ||
             (owner->array->items != part->entries && owner->array->len)))
            return false;
    }
    return true;
}

RARE bool is_in_place(const call_t *call) {
    const replay_t *plan = (const void *)((const char *)call - offsetof(replay_t, call));
    if (plan->step->state_at >= 0 && *state_of(plan->step) != module.none &&
        (state_in(*state_of(plan->step)) != call->state || call->state->calls != call->state_calls))
        return false;
    return has_not_moved(plan);
}

static OUT_OF_LINE status_t take_state(replay_t *plan, const step_t *step, operand_t *op) {
    state_t *state =
        *state_of(step) == module.none ? fresh(&plan->alone) : state_in(*state_of(step));
    if (!state) return CHANGED;
    plan->call.state = op[step->state_at].state = state, plan->call.state_calls = ++state->calls;
    return OK;
}

static OUT_OF_LINE status_t run_steps(replay_t *plan) {
    check_stack();
    float *arena = plan->arena;
    arena[BAD_INPUT] = arena[BAD_RESULT] = 0, plan->call.work = 0;
    module.running = &plan->call;
    status_t status = OK;
    for (step_t *step = plan->steps; step && likely(!status); step = step->next) {
        const uint16_t *offsets = (const uint16_t *)(step + 1);
        int form = step->form;
        if (form == MULTIPLY_ADDS) {
            multiply_and_add(arena, offsets, step->count);
            if (unlikely((word_at(arena, BAD_INPUT * FLOAT) | word_at(arena, BAD_RESULT * FLOAT))
                         << 1))
                status = is_zero(arena[BAD_INPUT]) ? RANGE : NOT_FINITE;
        } else if (form == KERNEL_CALL || form == KERNEL_OR_FUNCTION) {
            operand_t *op = (operand_t *)(step + 1);
            for (unsigned left = step->numbers, i = 0; unlikely(left); left >>= 1, i++)
                if (left & 1) op[i].number = *op[i].data;
            if (unlikely(step->state_at >= 0) && (status = take_state(plan, step, op))) break;
            plan->step = step;
            status = step->kernel->run(op);
            if (unlikely(status) && form == KERNEL_OR_FUNCTION) status |= GIVES_UP;
        } else if (form == STORES) {
            status = store(arena, offsets, step->count);
        } else if (form == MOVES) {
            move(arena, offsets, step->count);
        } else if (form == DENSE_COPY) {
            const copy_t *ends = (const copy_t *)(step + 1);
            copy_dense(ends->to, ends->from, (int)step->count);
        } else if (form == DENSE_FILL) {
            const copy_t *ends = (const copy_t *)(step + 1);
            set(ends->to, FLOAT, (int)step->count, *ends->from);
        } else if (form == QUOTIENTS) {
            status = divide_each(arena, offsets, step->count);
        } else if (form == ROOTS) {
            status = take_roots(arena, offsets, step->count);
        } else {
            uint8_t uses = plan->call.uses;
            step->inner->call.uses++;
            status = has_not_moved(step->inner) ? run_steps(step->inner) : CHANGED;
            if (uses != plan->call.uses || !has_not_moved(plan)) status = CHANGED;
            module.running = &plan->call;
        }
    }
    module.running = NULL;
    return status;
}

INLINE const float *storage_of(const matrix_t *a) {
    const float *first = first_entry(a);
    return at(first, -offset_of(a));
}

// Between a Matrix and its place in the arena, which is dense and of the same shape.
static OUT_OF_LINE status_t move_entries(const part_t *part, const matrix_t *given, bool inward) {
    operand_t there;
    if (!read_matrix(&there, given)) return CHANGED;
    if (likely(is_dense(&there))) {
        copy_dense(inward ? part->entries : there.data, inward ? there.data : part->entries,
                   entries(&there));
    } else {
        lines_t here;
        take_rows(&here, part->entries, there.rows, there.columns);
        copy_lines(inward ? &here : &there.lines, inward ? &there.lines : &here);
    }
    return OK;
}

// A float would round a larger integer, and Python's own arithmetic on it would not.
static OUT_OF_LINE status_t take_number(const part_t *part, mp_obj_t o) {
    if (!read_number(o, part->entries)) return OPERAND;
    bool is_truth = o == mp_const_true || o == mp_const_false;
    if (is_truth != (part->matrix->entry_kind == MASK)) return ARGUMENT;
    return type_of_object(o) != module.float_type && level(*part->entries) >= POWER_BITS(24)
               ? ARGUMENT
               : OK;
}

INLINE status_t take_argument(const part_t *part, mp_obj_t o) {
    const matrix_t *given = o, *own = part->matrix;
    if (unlikely(part->use == SAME_OBJECT)) return o == own ? OK : OVERLAP;
    if (part->use == ONE_NUMBER) return take_number(part, o);
    if (unlikely(!is_matrix(o))) return part->use == READS ? fill((mp_obj_t)own, o) : OPERAND;
    if ((given->rows ^ own->rows) | (given->columns ^ own->columns) |
        (given->dimensions ^ own->dimensions))
        return SHAPE;
    return given->entry_kind == own->entry_kind ? move_entries(part, given, true) : ARGUMENT;
}

// The steps work on copies, so an entry that is written must be reached in one way only.
static RARE bool shares_what_is_written(const replay_t *plan, const mp_obj_t *args, int i) {
    const part_t *parts = plan->arguments.items;
    const float *storage = storage_of(args[i]);
    bool writes = parts[i].use == WRITES;
    for (int j = 0; j < plan->outside.count; j++)
        if (plan->outside.items[j].entries == storage &&
            (writes || plan->outside.items[j].use == WRITES))
            return true;
    for (int j = 0; j < i; j++) {
        operand_t a, b;
        if (is_matrix(args[j]) && (writes || parts[j].use == WRITES) &&
            storage_of(args[j]) == storage && read_matrix(&a, args[i]) &&
            read_matrix(&b, args[j]) && overlap(&a, &b))
            return true;
    }
    return false;
}

INLINE status_t take_arguments(replay_t *plan, const mp_obj_t *args) {
    if (unlikely(!has_not_moved(plan))) return CHANGED;
    // Each storage sets one bit of `seen`, and only two that share a bit can overlap.
    uint32_t seen = plan->outside_bits;
    const part_t *part = plan->arguments.items;
    for (int i = 0; i < plan->arguments.count; i++, part++) {
        status_t status = take_argument(part, args[i]);
        if (unlikely(status)) return status;
        if (!is_matrix(args[i]) || part->use == SAME_OBJECT) continue;
        uint32_t bit = bit_for(storage_of(args[i]));
        if (unlikely(seen & bit) && shares_what_is_written(plan, args, i)) return OVERLAP;
        seen |= bit;
    }
    return OK;
}

static RARE mp_obj_t new_result(const part_t *part) {
    const matrix_t *own = part->matrix;
    if (part->use == SAME_OBJECT) return (mp_obj_t)own;
    if (part->use == ONE_NUMBER) return new_number(*sound_entries(own), own->entry_kind);
    return assign(module.none, (mp_obj_t)own);
}

static OUT_OF_LINE mp_obj_t new_results(const replay_t *plan) {
    if (!plan->gives_tuple) return new_result(plan->results.items);
    mp_obj_tuple_t *all = mp_obj_new_tuple((size_t)plan->results.count, NULL);
    for (size_t i = 0; i < all->len; i++) all->items[i] = new_result(plan->results.items + i);
    return all;
}

static RARE mp_obj_t ask(const replay_t *plan, qstr name, status_t status, mp_obj_t arguments) {
    mp_obj_t args[] = {MP_OBJ_NEW_SMALL_INT(status), arguments};
    return mp_call_function_n_kw(mp_load_attr(plan->about, name), arguments ? 2 : 1, 0, args);
}

mp_obj_t call_replay(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    replay_t *plan = self;
    if (unlikely(n_kw || n_args != (size_t)plan->arguments.count))
        mp_raise_TypeError("a plan takes the arguments that it was made with, by position");
    if (unlikely(module.recorder)) {
        const mp_obj_tuple_t *result =
            tell_recorder(MP_QSTR_plan, self, plan->about, mp_obj_new_tuple(n_args, args));
        if (type_of_object((mp_obj_t)result) == module.tuple_type && result->len)
            return *result->items;
    }
    plan->call.uses++;
    status_t status = take_arguments(plan, args);
    if (unlikely(status)) {
        if (plan->other != module.none) return mp_call_function_n_kw(plan->other, n_args, 0, args);
        raise_if_locked(status);
        return ask(plan, MP_QSTR_otherwise, status, mp_obj_new_tuple(n_args, args));
    }
    status = run_steps(plan);
    if (unlikely(status & GIVES_UP)) {  // only the copies of the arguments have changed so far
        raise_if_locked(status & ~GIVES_UP);
        return ask(plan, MP_QSTR_otherwise, ARGUMENT, mp_obj_new_tuple(n_args, args));
    }
    // After a fault too, since the function would have got as far.
    const part_t *part = plan->arguments.items;
    for (size_t i = 0; i < n_args && status != CHANGED; i++, part++)
        if (part->use == WRITES && move_entries(part, args[i], false)) status = CHANGED;
    if (likely(!status))
        return plan->results.count || plan->gives_tuple ? new_results(plan) : module.none;
    raise_if_locked(status);
    return ask(plan, MP_QSTR_fail, status, NULL);
}
