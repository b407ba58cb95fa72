#include "operands.h"

enum { WORK_BETWEEN_POLLS = 1 << 19 };  // multiply-adds

INLINE bool is_output(char kind) { return kind == 'w' || kind == 'o'; }

// Whether operand `last` shares its array with an earlier one, and either is written.
static OUT_OF_LINE bool overlaps(const call_t *call, const operand_t *last) {
    int count = (int)(last - call->operands);
    for (int i = 0; i < count; i++)
        if (unlikely(call->operands[i].data == last->data) && is_matrix(call->objects[i]) &&
            (is_output(call->signature[i]) || is_output(call->signature[count])))
            return true;
    return false;
}

INLINE state_t *state_in(mp_obj_t o) {
    const mp_obj_array_t *array = o;
    bool fits = type_of_object(o) == module.array_type && array->typecode == 'i' &&
                array->len == sizeof(state_t) / sizeof(int32_t);
    return fits ? array->items : NULL;
}

// A number, or no matrix.
static OUT_OF_LINE bool read_other(operand_t *op, char kind, mp_obj_t o) {
    bool is_absent = kind == 'o' && o == module.none;
    op->data = is_absent ? NULL : &op->number;
    op->rows = op->columns = !is_absent, op->dimensions = 0;
    return is_absent || ((kind == 'f' || kind == 'x') && read_number(o, &op->number));
}

// Reads the objects from index `first` on. Without a state, a kernel gets `alone`.
static OUT_OF_LINE status_t read_operands(call_t *call, size_t first, state_t *alone) {
    const char *kinds = call->signature + first;
    const mp_obj_t *objects = call->objects + first;
    operand_t *op = call->operands + first;
    // Each array sets one bit; the full test for overlap runs only if two share a bit.
    uint32_t seen = 0;
    char kind = *kinds;
    call->state = alone;
    do {
        mp_obj_t o = *objects;
        if (likely(kind != 'i' && kind != 'f' && is_matrix(o) && kind != 's')) {
            if (!read_matrix(op, o)) return was_resized(op, o) ? CHANGED : EMPTY;
            uint32_t bit = 1u << ((uintptr_t)((matrix_obj_t *)o)->data / (4 * sizeof o) & 31);
            if (unlikely(seen & bit) && overlaps(call, op)) return OVERLAP;
            seen |= bit;
        } else if (kind == 'i') {
            if (!read_integer(op, o)) return OPERAND;
        } else if (kind != 's') {
            if (!read_other(op, kind, o)) return OPERAND;
        } else if ((op->state = state_in(o))) {
            call->state = op->state;
        } else {
            if (o != module.none) return OPERAND;
            alone->ready = FACTORED, alone->rank = 0, alone->calls = 0, op->state = alone;
        }
    } while (op++, objects++, (kind = *++kinds));
    return OK;
}

INLINE status_t start(const entry_t *entry, call_t *call) {
    call->work = 0, call->state_calls = ++call->state->calls;
    module.running = call;
    return entry->run(call->operands);
}

OUT_OF_LINE status_t run(const entry_t *entry, const mp_obj_t *objects) {
    call_t call;
    state_t alone;
    call.signature = entry->signature, call.objects = objects, alone.calls = 0;
    status_t status = read_operands(&call, 0, &alone);
    return status ? status : start(entry, &call);
}

RARE shortcut_t *make_shortcut(const entry_t *entry, const mp_obj_t *defaults) {
    size_t inputs = 0;
    for (char kind; (kind = entry->signature[inputs]) == 'r' || kind == 'w'; inputs++)
        if (defaults[inputs] != module.none) break;
    bool has_state = false;
    for (size_t i = inputs; i < entry->count; i++) has_state |= !!state_in(defaults[i]);
    if (inputs - 1 > 1 || !has_state) return NULL;
    shortcut_t *shortcut = new_block(sizeof *shortcut);
    guard_t *guard = shortcut->guards;
    for (size_t i = 0; i < entry->count; i++) {
        mp_obj_t o = shortcut->objects[i] = defaults[i];
        const mp_obj_array_t *array = is_matrix(o)  ? ((matrix_obj_t *)o)->data
                                      : state_in(o) ? o
                                                    : NULL;
        if (array)
            guard->array = array, guard->items = array->items, guard->length = array->len, guard++;
    }
    guard->array = NULL;
    state_t alone;
    shortcut->inputs = inputs, shortcut->is_plain = true;
    shortcut->call.signature = entry->signature, shortcut->call.objects = shortcut->objects;
    bool fits = !read_operands(&shortcut->call, inputs, &alone) && shortcut->call.state != &alone;
    return fits ? shortcut : NULL;
}

OUT_OF_LINE status_t take_shortcut(const entry_t *entry, shortcut_t *shortcut,
                                   const mp_obj_t *args) {
    size_t last = shortcut->inputs - 1;
    operand_t *op = shortcut->call.operands;
    if (unlikely(!is_matrix(args[0])) || !read_matrix(op, args[0])) return OPERAND;
    if (last && (!is_matrix(args[1]) || !read_matrix(op + 1, args[1]) || op[1].data == op->data))
        return OPERAND;
    const void *first_items = op->data, *last_items = op[last].data;
    const guard_t *guard = shortcut->guards;
    const mp_obj_array_t *array = guard->array;
    do {
        const void *items = array->items;
        if (unlikely(items != guard->items || array->len != guard->length)) return OPERAND;
        if (unlikely(items == first_items || items == last_items)) return OPERAND;
    } while ((array = (++guard)->array));
    shortcut->objects[0] = args[0], shortcut->objects[last] = args[last];
    status_t status = start(entry, &shortcut->call);
    // Holding on to the input or the plan would keep its memory from the collector.
    module.running = NULL;
    shortcut->objects[0] = shortcut->objects[last] = op->data = op[last].data = NULL;
    return status;
}

// time.sleep(0) raises a pending Ctrl-C, and lets callbacks and other threads run. They may have
// moved an array or used the same plan.
RARE void keep_alive(int work) {
    call_t *call = module.running;
    if ((call->work += work) < WORK_BETWEEN_POLLS) return;
    call->work = 0;
    uint32_t calls = call->state_calls;
    mp_obj_t zero = MP_OBJ_NEW_SMALL_INT(0);
    mp_call_function_n_kw(module.sleep, 1, 0, &zero);
    module.running = call;
    bool changed = false;
    for (int i = 0; call->signature[i] && !changed; i++) {
        mp_obj_t o = call->objects[i];
        operand_t now;
        if (call->signature[i] == 's' && o != module.none) {
            changed = state_in(o) != call->state || call->state->calls != calls;
        } else {
            changed = !o || (is_matrix(o) &&
                             (!read_matrix(&now, o) || now.data != call->operands[i].data));
        }
    }
    if (changed) mp_raise_ValueError("a callback used this plan or resized its arrays");
}
