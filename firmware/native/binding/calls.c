// Kernels as Python callables. Every operand is checked on every call, so that no program can make
// a kernel touch memory that is not its own.
#include "binding.h"

enum { MAX_OPERANDS = 10 };
enum { WORK_BETWEEN_POLLS = 1 << 19 };  // about 10 ms

typedef struct {
    const char *name, *signature;
    status_t (*run)(const operand_t *op);
    size_t count;
} entry_t;

#define KERNEL_ENTRY(name, signature) {#name, signature, name##_kernel, sizeof signature - 1},
static const entry_t table[] = {
#include "../kernel_table.h"
};

typedef struct {
    mp_obj_base_t base;
    const entry_t *entry;
    module_t *home;  // see module_t
} kernel_obj_t;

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
    size_t inputs;  // how many Matrices a call passes
    bool is_plain;  // whether the integers after them hold their defaults
    guard_t guards[MAX_OPERANDS];  // up to one without an array
} shortcut_t;

typedef struct {
    kernel_obj_t kernel;
    const mp_obj_tuple_t *names, *defaults, *buffers;
    mp_obj_t convert;
    size_t result;
    shortcut_t *shortcut;
} bound_obj_t;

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

INLINE bool read_integer(operand_t *op, mp_obj_t o) {
    if (likely(mp_obj_is_small_int(o))) {
        op->integer = small_int(o);
        return sizeof o == 4 || !((mp_uint_t)(MP_OBJ_SMALL_INT_VALUE(o) + (1 << 30)) >> 31);
    }
    if (o == module.none) return (op->integer = NONE);
    return (op->integer = o == mp_const_true) || o == mp_const_false;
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

static OUT_OF_LINE status_t run(const entry_t *entry, const mp_obj_t *objects) {
    call_t call;
    state_t alone;
    call.signature = entry->signature, call.objects = objects, alone.calls = 0;
    status_t status = read_operands(&call, 0, &alone);
    return status ? status : start(entry, &call);
}

// For a kernel whose first operands, all Matrices, are followed by a plan's own and its state.
static RARE shortcut_t *make_shortcut(const entry_t *entry, const mp_obj_t *defaults) {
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
        const mp_obj_array_t *array = is_matrix(o) ? ((matrix_obj_t *)o)->data : state_in(o) ? o : NULL;
        if (array) guard->array = array, guard->items = array->items, guard->length = array->len, guard++;
    }
    guard->array = NULL;
    state_t alone;
    shortcut->inputs = inputs, shortcut->is_plain = true;
    shortcut->call.signature = entry->signature, shortcut->call.objects = shortcut->objects;
    bool fits = !read_operands(&shortcut->call, inputs, &alone) && shortcut->call.state != &alone;
    return fits ? shortcut : NULL;
}

// Anything but OK means that the general way has to say what is wrong.
static OUT_OF_LINE status_t take_shortcut(const entry_t *entry, shortcut_t *shortcut, const mp_obj_t *args) {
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
    // Holding on to the input would keep its memory from the collector.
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
            changed = !o || (is_matrix(o) && (!read_matrix(&now, o) || now.data != call->operands[i].data));
        }
    }
    if (changed) mp_raise_ValueError("a callback used this plan or resized its arrays");
}

static mp_obj_t call_kernel(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const entry_t *entry = ((kernel_obj_t *)self)->entry;
    if (n_args != entry->count || n_kw) mp_raise_TypeError("wrong number of operands");
    return MP_OBJ_NEW_SMALL_INT(run(entry, args));
}

// A name in a constant tuple is interned only if something had used it before, and keywords always
// are. Put the interned one in its place, so that the next call finds it at once.
static RARE size_t find_name(const mp_obj_tuple_t *names, size_t first, mp_obj_t keyword) {
    for (size_t i = first; i < names->len; i++) {
        if (mp_binary_op(MP_BINARY_OP_EQUAL, names->items[i], keyword) != mp_const_true) continue;
        ((mp_obj_tuple_t *)names)->items[i] = keyword;
        return i;
    }
    mp_raise_TypeError("unexpected keyword argument");
}

static OUT_OF_LINE mp_obj_t call_in_full(const bound_obj_t *bound, size_t n_args, size_t n_kw,
                                         const mp_obj_t *args, status_t status) {
    const mp_obj_tuple_t *names = bound->names;
    const entry_t *entry = bound->kernel.entry;
    mp_obj_t objects[MAX_OPERANDS];
    if (unlikely(n_args > names->len)) mp_raise_TypeError("too many arguments");
    enum { WORDS = sizeof(mp_obj_t) / FLOAT };
    copy((float *)objects, FLOAT, (const float *)bound->defaults->items, FLOAT, (int)entry->count * WORDS);
    copy((float *)objects, FLOAT, (const float *)args, FLOAT, (int)n_args * WORDS);
    shortcut_t *shortcut = bound->shortcut;
    bool is_plain = !n_kw && shortcut && n_args == shortcut->inputs;
    for (args += n_args; n_kw > 0; n_kw--, args += 2) {
        size_t i = n_args;
        while (i < names->len && names->items[i] != args[0]) i++;
        if (unlikely(i == names->len)) i = find_name(names, n_args, args[0]);
        objects[i] = args[1];
    }
    for (size_t i = 0; unlikely(bound->buffers) && i < bound->buffers->len; i++)
        if (!is_matrix(objects[i]) && fill(bound->buffers->items[i], objects[i]) == OK)
            objects[i] = bound->buffers->items[i];
    if (shortcut && status == OPERAND) {
        // Named integers, such as `warm`, go into the shortcut until a plain call takes them out.
        size_t i = shortcut->inputs;
        shortcut->is_plain = is_plain;
        while (i < names->len && entry->signature[i] == 'i' &&
               read_integer(shortcut->call.operands + i, objects[i]))
            i++;
        if (i == names->len) status = take_shortcut(entry, shortcut, objects);
    }
    if (unlikely(status == OPERAND ? run(entry, objects) : status))
        return mp_call_function_n_kw(bound->convert, entry->count, 0, objects);
    return bound->result < entry->count ? objects[bound->result] : module.none;
}

static mp_obj_t call_bound(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const bound_obj_t *bound = self;
    shortcut_t *shortcut = bound->shortcut;
    status_t status = OPERAND;
    if (shortcut && n_args == shortcut->inputs && !n_kw && shortcut->is_plain)
        status = take_shortcut(bound->kernel.entry, shortcut, args);
    if (status) return call_in_full(bound, n_args, n_kw, args, status);
    if (bound->result < n_args) return args[bound->result];
    return bound->result < MAX_OPERANDS ? shortcut->objects[bound->result] : module.none;
}

static OUT_OF_LINE size_t tuple_length(const mp_obj_tuple_t *o) {
    return type_of_object((mp_obj_t)o) == module.tuple_type ? o->len : SIZE_MAX;
}

// kernel.bind(names, defaults, convert, result[, buffers])
static RARE mp_obj_t bind(size_t n_args, const mp_obj_t *args) {
    const mp_obj_tuple_t *names = args[1], *defaults = args[2], *buffers = n_args > 5 ? args[5] : NULL;
    const entry_t *entry = ((kernel_obj_t *)args[0])->entry;
    if (tuple_length(names) > entry->count || tuple_length(defaults) != entry->count ||
        (buffers && tuple_length(buffers) > entry->count))
        mp_raise_TypeError("wrong number of operands");
    bound_obj_t *bound = new_block(sizeof *bound);
    bound->kernel.base.type = (const void *)&module.bound_type;
    bound->kernel.entry = entry, bound->kernel.home = &module;
    bound->names = names, bound->defaults = defaults, bound->buffers = buffers;
    bound->convert = args[3];
    size_t result = mp_obj_is_small_int(args[4]) ? (size_t)small_int(args[4]) : MAX_OPERANDS;
    bound->result = result < entry->count ? result : MAX_OPERANDS;
    bound->shortcut = !buffers ? make_shortcut(entry, defaults->items) : NULL;
    return bound;
}

static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(bind_obj, 5, 6, bind);

static void kernel_attribute(mp_obj_t self, qstr name, mp_obj_t *dest) {
    if (dest[0] == MP_OBJ_NULL && name == MP_QSTR_bind) dest[0] = (mp_obj_t)&bind_obj, dest[1] = self;
}

static RARE mp_obj_t find_kernel(mp_obj_t name) {
    size_t length;
    const char *wanted = mp_obj_str_get_data(name, &length);
    for (const entry_t *entry = table; entry < table + MP_ARRAY_SIZE(table); entry++) {
        size_t i = 0;
        while (i < length && entry->name[i] && entry->name[i] == wanted[i]) i++;
        if (i < length || entry->name[i]) continue;
        kernel_obj_t *kernel = new_block(sizeof *kernel);
        kernel->base.type = (const void *)&module.kernel_type, kernel->entry = entry;
        kernel->home = &module;
        return kernel;
    }
    mp_raise_ValueError("no such kernel: install linalg32 again");
}

static MP_DEFINE_CONST_FUN_OBJ_1(find_kernel_obj, find_kernel);

RARE void define_kernels(void) {
    start_type(&module.kernel_type, MP_QSTR_kernel);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, call, call_kernel, 0);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, attr, kernel_attribute, 1);
    start_type(&module.bound_type, MP_QSTR_function);
    MP_OBJ_TYPE_SET_SLOT(&module.bound_type, call, call_bound, 0);
    mp_store_global(MP_QSTR_kernel, (mp_obj_t)&find_kernel_obj);
}
