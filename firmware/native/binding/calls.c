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

typedef struct {
    kernel_obj_t kernel;
    const mp_obj_tuple_t *names, *defaults, *buffers;
    mp_obj_t convert;
    size_t result;
} bound_obj_t;

typedef struct call {
    const char *signature;
    const mp_obj_t *objects;
    int work;
    operand_t operands[MAX_OPERANDS];
} call_t;

INLINE bool is_output(char kind) { return kind == 'w' || kind == 'o'; }

static RARE bool overlaps(const call_t *call) {
    for (int i = 0; call->signature[i]; i++)
        for (int j = 0; call->signature[j]; j++)
            if (i != j && is_output(call->signature[i]) && is_matrix(call->objects[i]) &&
                is_matrix(call->objects[j]) && call->operands[i].data == call->operands[j].data)
                return true;
    return false;
}

INLINE state_t *state_in(mp_obj_t o) {
    const mp_obj_array_t *array = o;
    bool fits = type_of_object(o) == module.array_type && array->typecode == 'i' &&
                array->len == sizeof(state_t) / sizeof(int32_t);
    return fits ? array->items : NULL;
}

static OUT_OF_LINE status_t run(const entry_t *entry, const mp_obj_t *objects) {
    call_t call;
    state_t alone;
    const char *kinds = entry->signature;
    call.signature = kinds, call.objects = objects, call.work = 0;
    operand_t *op = call.operands;
    mp_obj_t none = module.none;
    // Each array sets one bit; the full test for overlap runs only if two share a bit.
    uint32_t seen = 0, shared = 0;
    for (char kind; (kind = *kinds++); op++) {
        mp_obj_t o = *objects++;
        if (kind == 'i') {
            if (o == none) {
                op->integer = NONE;
            } else if (mp_obj_is_small_int(o)) {
                op->integer = small_int(o);
                if (sizeof o > 4 && (mp_uint_t)(MP_OBJ_SMALL_INT_VALUE(o) + (1 << 30)) >> 31)
                    return OPERAND;
            } else if (!(op->integer = o == mp_const_true) && o != mp_const_false) {
                return OPERAND;
            }
        } else if (kind == 's') {
            if (unlikely(o == none)) {
                alone.ready = FACTORED, alone.rank = 0, op->state = &alone;
            } else {
                if (!(op->state = state_in(o))) return OPERAND;
                op->rows = (int)++op->state->calls;
            }
        } else if (__builtin_expect(is_matrix(o) && kind != 'f', 1)) {
            status_t status = read_matrix(op, o);
            if (status) return status;
            uint32_t bit = 1u << ((uintptr_t)((matrix_obj_t *)o)->data / (4 * sizeof o) & 31);
            shared |= seen & bit, seen |= bit;
        } else if (kind == 'o' && o == none) {
            op->data = NULL, op->rows = op->columns = op->dimensions = 0;
        } else if ((kind == 'f' || kind == 'x') && read_number(o, &op->number)) {
            op->data = &op->number, op->rows = op->columns = 1, op->dimensions = 0;
        } else {
            return OPERAND;
        }
    }
    if (unlikely(shared) && overlaps(&call)) return OVERLAP;
    module.running = &call;
    return entry->run(call.operands);
}

// time.sleep(0) raises a pending Ctrl-C, and lets callbacks and other threads run. They may have
// moved an array or used the same plan.
RARE void keep_alive(int work) {
    call_t *call = module.running;
    if ((call->work += work) < WORK_BETWEEN_POLLS) return;
    call->work = 0;
    mp_obj_t zero = MP_OBJ_NEW_SMALL_INT(0);
    mp_call_function_n_kw(module.sleep, 1, 0, &zero);
    module.running = call;
    for (int i = 0; call->signature[i]; i++) {
        mp_obj_t o = call->objects[i];
        const operand_t *op = call->operands + i;
        operand_t now;
        bool changed = is_matrix(o) && (read_matrix(&now, o) || now.data != op->data);
        if (call->signature[i] == 's' && o != module.none)
            changed = state_in(o) != op->state || op->state->calls != (uint32_t)op->rows;
        if (changed) mp_raise_ValueError("a callback used this plan or resized its arrays");
    }
}

static mp_obj_t call_kernel(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const entry_t *entry = ((kernel_obj_t *)self)->entry;
    if (n_args != entry->count || n_kw) mp_raise_TypeError("wrong number of operands");
    return MP_OBJ_NEW_SMALL_INT(run(entry, args));
}

static mp_obj_t call_bound(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const bound_obj_t *bound = self;
    const mp_obj_tuple_t *names = bound->names;
    const entry_t *entry = bound->kernel.entry;
    mp_obj_t objects[MAX_OPERANDS];
    if (unlikely(n_args > names->len)) mp_raise_TypeError("too many arguments");
    enum { WORDS = sizeof(mp_obj_t) / FLOAT };
    copy((float *)objects, FLOAT, (const float *)bound->defaults->items, FLOAT, (int)entry->count * WORDS);
    copy((float *)objects, FLOAT, (const float *)args, FLOAT, (int)n_args * WORDS);
    for (args += n_args; n_kw > 0; n_kw--, args += 2) {
        size_t i = n_args;
        while (i < names->len && names->items[i] != args[0]) i++;
        if (unlikely(i == names->len)) mp_raise_TypeError("unexpected keyword argument");
        objects[i] = args[1];
    }
    for (size_t i = 0; unlikely(bound->buffers) && i < bound->buffers->len; i++)
        if (!is_matrix(objects[i]) && fill(bound->buffers->items[i], objects[i]) == OK)
            objects[i] = bound->buffers->items[i];
    if (unlikely(run(entry, objects))) return mp_call_function_n_kw(bound->convert, entry->count, 0, objects);
    return bound->result < entry->count ? objects[bound->result] : module.none;
}

static OUT_OF_LINE size_t tuple_length(const mp_obj_tuple_t *o) {
    return type_of_object((mp_obj_t)o) == module.tuple_type ? o->len : SIZE_MAX;
}

// kernel.bind(names, defaults, convert, result[, buffers])
static mp_obj_t bind(size_t n_args, const mp_obj_t *args) {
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
    bound->result = mp_obj_is_small_int(args[4]) ? (size_t)small_int(args[4]) : MAX_OPERANDS;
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
