#include "call.h"

enum { WORK_BETWEEN_POLLS = 1 << 19 };  // multiply-adds
// Besides a status: an object has been replaced, so the reading starts again.
enum { READ_AGAIN = -1 };

// A copy that is not made through a kernel, so that calls never nest.
static RARE int replace_by_copy(call_t *call, int i) {
    operand_t from, to;
    const matrix_t *source = call->objects[i];
    matrix_t *copy = new_matrix(source->dimensions, source->rows, source->columns, REAL);
    read_matrix(&to, copy);
    if (!read_matrix(&from, source)) return CHANGED;
    copy_lines(&to.lines, &from.lines);
    call->objects[i] = copy, call->is_plain = false;
    return READ_AGAIN;
}

// An operand that may be a Matrix, and is something else.
static OUT_OF_LINE int read_other(call_t *call, int i, int role) {
    operand_t *op = call->operands + i;
    mp_obj_t o = call->objects[i];
    describe_number(op);
    if (role & OPTIONAL && (o == mp_const_false || o == module.none)) {
        op->data = NULL, op->dimensions = LEFT_OUT;
        return OK;
    }
    call->is_plain = false;
    if (!(role & WRITTEN) && read_number(o, &op->number)) return OK;
    call->objects[i] = without_subclass(o);
    if (call->objects[i] != o) return call->has_subclass = true, READ_AGAIN;
    if (role & WRITTEN) return OPERAND;
    call->objects[i] = from_values(o);
    return READ_AGAIN;
}

INLINE bool is_same_view(const operand_t *a, const operand_t *b) {
    return a->data == b->data && a->rows == b->rows && a->columns == b->columns &&
           a->down == b->down && a->across == b->across && a->dimensions == b->dimensions;
}

// An output that works entry by entry may be an input itself, and gets a copy of any other that it
// overlaps. No other output may overlap anything.
static OUT_OF_LINE int check_sharers(call_t *call, int i) {
    const uint8_t *roles = call->kernel->roles;
    const operand_t *out = call->operands + i, *other = call->operands;
    for (int j = 0, count = call->kernel->count; j != count; j++, other++) {
        if (other->storage != out->storage || j == i || !is_matrix(call->objects[j])) continue;
        bool in_place = roles[i] & IN_PLACE && !(roles[j] & WRITTEN);
        if ((in_place && is_same_view(out, other)) || !overlap(out, other)) continue;
        call->culprit = (uint8_t)i;
        return in_place ? replace_by_copy(call, j) : OVERLAP;
    }
    return OK;
}

// `outputs` has a bit for each operand that is written.
static OUT_OF_LINE int check_overlaps(call_t *call, unsigned outputs) {
    const operand_t *end = call->operands + call->kernel->count;
    do {
        int i = __builtin_ctz(outputs), sharers = 0;
        uint32_t storage = call->operands[i].storage;
        const operand_t *op = call->operands;
        do {
            if (unlikely(op->storage == storage)) sharers++;
        } while (++op != end);
        int status = sharers > 1 && storage ? check_sharers(call, i) : OK;
        if (unlikely(status)) return status;
    } while ((outputs &= outputs - 1));
    return OK;
}

// An operand that read_common leaves.
static OUT_OF_LINE int read_rare(call_t *call, int i) {
    operand_t *op = call->operands + i;
    mp_obj_t o = call->objects[i];
    int role = call->kernel->roles[i];
    call->culprit = (uint8_t)i;
    if (role == NUMBER) return read_number(o, &op->number) ? OK : OPERAND;
    if (role == INTEGER) return read_integer(op, o) ? OK : OPERAND;
    if (role == STATE) {
        if (o == module.none) return op->state = call->state, OK;
        return (call->state = op->state = state_in(o)) ? OK : OPERAND;
    }
    if (!is_matrix(o)) return read_other(call, i, role);
    if (!read_matrix(op, o)) return CHANGED;
    if (!entries(op) && !call->kernel->takes_empty) return EMPTY;
    if (role & DENSE && !is_dense(op)) return role & WRITTEN ? OPERAND : replace_by_copy(call, i);
    return OK;
}

// Reads operands from i on, and gives the first that is of none of the commonest kinds. It calls
// nothing, and so has all the registers.
static OUT_OF_LINE int read_common(call_t *call, int i) {
    const uint8_t *roles = call->kernel->roles;
    const mp_obj_t none = module.none;
    operand_t *op = call->operands + i;
    int count = call->kernel->count;
    do {
        const matrix_t *a = call->objects[i];
        int role = roles[i];
        op->storage = 0;
        if (role == INTEGER) {
            if (likely(is_int((mp_obj_t)a))) {
                op->integer = small_int((mp_obj_t)a);
            } else {
                if (a != none) break;
                op->integer = NONE;
            }
        } else if (unlikely(!(role & MATRIX))) {
            break;
        } else if (a == none) {
            if (!(role & MADE)) break;
            // What the last call left on the stack would keep its results from the collector.
            op->data = NULL, op->dimensions = TO_MAKE, call->to_make |= 1u << i;
        } else {
            if (unlikely(!is_matrix((mp_obj_t)a))) break;
            if (unlikely(!(op->storage = (uint32_t)(uintptr_t)read_matrix_inline(op, a)))) break;
            if (unlikely(!entries(op)) || (unlikely(role & DENSE) && !is_dense(op))) break;
        }
    } while (op++, ++i != count);
    return i;
}

INLINE int read_operands(call_t *call) {
    call->to_make = 0;
    for (int i = 0; (i = read_common(call, i)) != call->kernel->count;) {
        int status = read_rare(call, i);
        if (unlikely(status)) return status;
        if (++i == call->kernel->count) break;
    }
    unsigned outputs = call->kernel->written & ~call->to_make;
    return outputs ? check_overlaps(call, outputs) : OK;
}

// A small workspace comes from the module's own, unless a kernel that is waiting may be using it.
INLINE float *new_workspace(const operand_t *op) {
    bool fits =
        (unsigned)(op->rows | op->columns) <= SMALL_WORKSPACE && entries(op) <= SMALL_WORKSPACE;
    return fits && !module.waiting ? module.workspace : new_entries(op->rows, op->columns);
}

// The manifest lists a workspace last, so it leaves no hole between the results when it goes.
INLINE float *make_results(call_t *call) {
    float *workspace = NULL;
    for (unsigned left = call->to_make; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        operand_t *op = call->operands + i;
        call->is_plain = false;
        if (likely(!(call->kernel->roles[i] & SCRATCH))) {
            call->objects[i] = make_result(op, call->entry_kind);
            // A workspace that follows needs no fillers behind it, which would leave a hole.
            if (op->dimensions) module.search_start = (uintptr_t)(op->data + entries(op)) - 1;
        } else {
            op->down = op->columns * FLOAT, op->across = FLOAT;
            op->data = workspace = new_workspace(op);
        }
    }
    return workspace == module.workspace ? NULL : workspace;
}

// Reads and checks the operands. The call's state is the one to use if none is among them.
INLINE status_t check_operands(call_t *call) {
    call->is_plain = true, call->has_subclass = false, call->uses = 0;
    int status;
    while (unlikely((status = read_operands(call)) == READ_AGAIN)) continue;
    if (unlikely(status)) return status;
    mp_obj_t first = call->objects[0];
    if (unlikely(is_mask(first) || first == mp_const_true) && call->kernel->count > 1 &&
        (status = keep_masks(call)))
        return status;
    int misfit = call->kernel->shapes(call->operands);
    return unlikely(misfit >= 0) ? (call->culprit = (uint8_t)misfit, SHAPE) : OK;
}

static RARE status_t make_all(call_t *call) {
    for (int i = 0, to_make = call->to_make; to_make; i++, to_make >>= 1) {
        operand_t *op = call->operands + i;
        if (!(to_make & 1)) continue;
        op->number = 0, call->objects[i] = make_result(op, call->entry_kind);
    }
    return OK;
}

// The collector takes any word on the stack for a pointer, so what an earlier call left in the
// places that this one does not use could keep dropped results alive.
static RARE void clear_unused(call_t *call) {
    for (int i = call->kernel->count; i < MAX_OPERANDS; i++)
        call->objects[i] = call->operands[i].data = NULL, call->operands[i].storage = 0;
}

OUT_OF_LINE status_t run(call_t *call) {
    int status;
    if (unlikely(module.recorder) && !call->rehearses && (status = record(call)) >= 0)
        return status;
    state_t alone;
    call->state = fresh(&alone);
    if (unlikely(status = check_operands(call))) return status;
    if (unlikely(call->rehearses)) return make_all(call);
    if (call->to_make && unlikely(call->operands->rows > 16)) clear_unused(call);
    float *workspace = make_results(call);
    call->culprit = MAX_OPERANDS;
    status = start(call);
    if (workspace) m_free(workspace);
    module.running = NULL;
    return status;
}

RARE status_t rehearse(call_t *call) {
    call->rehearses = true;
    return run(call);
}

// MicroPython checks the stack before it steps an iterator, and gives a module no other way.
RARE void check_stack_here(uintptr_t depth) {
    mp_obj_iter_buf_t spent;
    spent.base.type = (const void *)&module.iterator_type, spent.buf[0] = MP_OBJ_NULL;
    mp_fun_table.iternext(&spent);
    module.checked_stack = depth;
}

RARE void raise_if_locked(status_t status) {
    const mp_obj_tuple_t *errors = module.errors;
    if (!errors || status >= errors->len) return;
    void *probe = m_malloc(1);
    if (!probe) mp_fun_table.raise(errors->items[status]);
    m_free(probe);
}

RARE void refuse(const call_t *call, status_t status, mp_obj_t about) {
    raise_if_locked(status);
    mp_obj_t facts[] = {MP_OBJ_NEW_SMALL_INT(status), MP_OBJ_NEW_SMALL_INT(call->culprit),
                        new_text(call->kernel->names),
                        mp_obj_new_tuple(call->kernel->count, call->objects)};
    mp_fun_table.raise(call_hook(MP_QSTR_explain, mp_obj_new_tuple(4, facts), about, NULL));
    mp_raise_TypeError("expected an exception");  // raising None returns
}

// time.sleep(0) raises a pending Ctrl-C, and lets callbacks and other threads run. They may have
// moved an array or used the same plan.
RARE void keep_alive(int work) {
    call_t *call = module.running;
    if (!call || (call->work += work) < WORK_BETWEEN_POLLS) return;
    call->work = 0;
    uint32_t calls = call->state_calls, uses = call->uses;
    mp_obj_t zero = MP_OBJ_NEW_SMALL_INT(0);
    bool was_waiting = module.waiting;
    module.waiting = true;  // after a Ctrl-C it stays so, which only costs small calls some time
    mp_call_function_n_kw(module.sleep, 1, 0, &zero);
    module.waiting = was_waiting;
    module.running = call;
    bool changed = uses != call->uses || (!call->kernel && !call->is_in_place(call));
    for (int i = 0; call->kernel && i < call->kernel->count && !changed; i++) {
        mp_obj_t o = call->objects[i];
        if (call->kernel->roles[i] == STATE && o != module.none) {
            changed = state_in(o) != call->state || call->state->calls != calls;
        } else {
            changed = !o || (is_matrix(o) && first_entry(o) != call->operands[i].data);
        }
    }
    if (changed) mp_raise_ValueError("a callback used this plan or resized its arrays");
}
