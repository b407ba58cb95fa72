// Making a recorded plan. Every check of shapes and places is done here, once.
#include "replay.h"

#include "../binding/services.h"

static RARE NORETURN void reject(void) { mp_raise_TypeError("these are not the parts of a plan"); }

INLINE void require(bool is_sound) {
    if (!is_sound) reject();
}

static RARE const mp_obj_tuple_t *as_tuple(mp_obj_t o, size_t shortest) {
    require(type_of_object(o) == module.tuple_type && ((mp_obj_tuple_t *)o)->len >= shortest);
    return o;
}

// From pairs of an object and its use. Each Matrix but a result is dense, and from `owner` if
// given.
static RARE void read_parts(parts_t *parts, mp_obj_t o, const matrix_t *owner, bool are_results) {
    const mp_obj_tuple_t *pairs = as_tuple(o, 0);
    parts->count = (int)pairs->len, parts->items = new_block((pairs->len + 1) * sizeof(part_t));
    for (size_t i = 0; i < pairs->len; i++) {
        const mp_obj_t *pair = as_tuple(pairs->items[i], 2)->items;
        part_t *part = parts->items + i;
        const matrix_t *a = part->matrix = pair[0];
        if ((part->use = small_int(pair[1])) == SAME_OBJECT && owner) continue;
        operand_t op;
        require(is_matrix(pair[0]) && read_matrix(&op, a) && (are_results || is_dense(&op)));
        require(owner ? a->holder == VIEW && a->owner == owner : a->holder != VIEW);
        require(part->use != ONE_NUMBER || entries(&op));
        part->entries = op.data;
    }
}

static RARE bool is_known(const replay_t *plan, const matrix_t *a) {
    for (int i = 0; i < plan->outside.count; i++)
        if (plan->outside.items[i].matrix == (a->holder == VIEW ? a->owner : a)) return true;
    return false;
}

static RARE step_t *new_step(int form, size_t more) {
    step_t *step = new_block(sizeof *step + more);
    step->next = NULL, step->form = (uint8_t)form, step->numbers = 0, step->state_at = -1;
    return step;
}

// An operand that is a tuple holds the place of a number in the arena.
static RARE void read_call(replay_t *plan, step_t *step, const mp_obj_tuple_t *operands, int size) {
    call_t rehearsal, *call = &rehearsal;
    call->entry_kind = REAL;
    const kernel_t *kernel = call->kernel = step->kernel;
    require(operands->len == kernel->count);
    // What the stack held would end up in the step, and keep garbage from the collector.
    set((float *)call->operands, FLOAT, sizeof call->operands / FLOAT, 0);
    for (int i = 0; i < kernel->count; i++) {
        mp_obj_t o = operands->items[i];
        bool is_made = (kernel->roles[i] & (MATRIX | MADE)) == (MATRIX | MADE);
        if (type_of_object(o) == module.tuple_type) {
            require(kernel->roles[i] & (MATRIX | NUMBER));
            o = is_made ? module.none : MP_OBJ_NEW_SMALL_INT(0);
        } else if (kernel->roles[i] & MATRIX && !(is_made && o == module.none)) {
            require(is_matrix(o) ? is_known(plan, o)
                                 : o == mp_const_false && kernel->roles[i] & OPTIONAL);
        }
        call->objects[i] = o;
    }
    require(rehearse(call) == OK);
    operand_t *op = (operand_t *)(step + 1);
    copy((float *)op, FLOAT, (float *)call->operands, FLOAT,
         kernel->count * (int)sizeof *op / FLOAT);
    for (int i = 0; i < kernel->count; i++) {
        mp_obj_t o = operands->items[i];
        if (type_of_object(o) == module.tuple_type) {
            int place = small_int(as_tuple(o, 1)->items[0]);
            require((unsigned)place < (unsigned)size && !is_matrix(call->objects[i]));
            op[i].data = plan->arena + place;
            if (kernel->roles[i] == NUMBER) step->numbers |= (uint16_t)(1 << i);
        } else if (o == module.none && kernel->roles[i] & MATRIX) {
            require(!entries(op + i));  // a result that takes no room
            op[i].data = plan->arena;
        } else {
            require(call->objects[i] == o);  // and no copy of it
        }
        if (kernel->roles[i] == STATE) step->state_at = (int8_t)i, *state_of(step) = o;
    }
}

static RARE step_t *read_run(int form, mp_obj_t o, int size) {
    const mp_obj_array_t *offsets = o;
    require((unsigned)form <= ROOTS && type_of_object(o) == module.array_type);
    size_t count = offsets->len, width = (size_t)width_of(form);
    require(offsets->typecode == 'H' && count && count % width == 0);
    step_t *step = new_step(form, 2 * count + (form == MULTIPLY_ADDS ? READ_AHEAD : 0));
    step->count = count / width;
    for (size_t i = 0; i < count; i++) {
        uint16_t offset = ((uint16_t *)(step + 1))[i] = ((const uint16_t *)offsets->items)[i];
        require(offset < size * FLOAT && offset % FLOAT == 0);
    }
    return step;
}

static RARE step_t *read_step(replay_t *plan, mp_obj_t o, int size) {
    const mp_obj_t *parts = as_tuple(o, 2)->items;
    if (is_int(*parts)) return read_run(small_int(*parts), parts[1], size);
    if (type_of_object(*parts) == (void *)&module.replay_type) {
        step_t *step = new_step(INNER_PLAN, 0);
        step->inner = *parts;
        return step;
    }
    require(type_of_object(*parts) == (void *)&module.kernel_type);
    const kernel_t *kernel = ((kernel_object_t *)*parts)->kernel;
    int form = as_tuple(o, 3)->items[2] == mp_const_true ? KERNEL_OR_FUNCTION : KERNEL_CALL;
    step_t *step = new_step(form, kernel->count * sizeof(operand_t) + sizeof(mp_obj_t));
    step->kernel = kernel;
    read_call(plan, step, as_tuple(parts[1], 0), size);
    const operand_t *op = (const operand_t *)(step + 1);
    if (kernel != module.services->copy || !is_dense(op) || !is_dense(op + 1)) return step;
    bool fills = entries(op) != entries(op + 1);
    if (fills && entries(op) != 1) return step;
    step_t *shorter = new_step(fills ? DENSE_FILL : DENSE_COPY, sizeof(copy_t));
    copy_t *ends = (copy_t *)(shorter + 1);
    ends->from = op->data, ends->to = op[1].data, shorter->count = (size_t)entries(op + 1);
    return shorter;
}

// replay(steps, arguments, outside, results, gives_tuple, about, other), for any iterable of steps.
static RARE mp_obj_t make_replay(size_t n_args, const mp_obj_t *args) {
    enum { STEPS, ARGUMENTS, OUTSIDE, RESULTS, GIVES_TUPLE, ABOUT, OTHER };
    require(borrowed.core);
    MP_OBJ_TYPE_SET_SLOT(&module.replay_type, call, call_replay, 0);
    replay_t *plan = new_block(offsetof(replay_t, call.objects));
    plan->base.type = (const void *)&module.replay_type;
    plan->call.kernel = NULL, plan->call.state = NULL, plan->call.uses = 0;
    plan->call.is_in_place = is_in_place, plan->home = &borrowed;
    plan->gives_tuple = args[GIVES_TUPLE] == mp_const_true;
    plan->about = args[ABOUT], plan->other = args[OTHER], plan->outside_bits = 0;
    read_parts(&plan->outside, (mp_obj_t)as_tuple(args[OUTSIDE], 1), NULL, false);
    for (int i = 0; i < plan->outside.count; i++)
        plan->outside_bits |= bit_for(plan->outside.items[i].entries);
    const matrix_t *arena = plan->outside.items->matrix;
    int size = arena->rows * arena->columns;
    require(size >= ALARMS);
    plan->arena = plan->outside.items->entries;
    read_parts(&plan->arguments, args[ARGUMENTS], arena, false);
    read_parts(&plan->results, args[RESULTS], arena, true);

    step_t **last = &plan->steps;
    *last = NULL;
    mp_obj_t steps = mp_fun_table.getiter(args[STEPS], NULL);
    for (mp_obj_t o; (o = mp_fun_table.iternext(steps)); last = &(*last)->next)
        *last = read_step(plan, o, size);
    return plan;
}

static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(make_replay_obj, 7, 7, make_replay);

RARE void define_replay(void) { mp_store_global(MP_QSTR_replay, (mp_obj_t)&make_replay_obj); }
