// Kernels as Python callables.
#include "operands.h"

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
    shortcut_t *shortcut;
} bound_obj_t;

// With the heap locked, Python could not make the exception, so raise one that was made earlier.
static RARE void raise_if_locked(status_t status) {
    const mp_obj_tuple_t *errors = module.errors;
    if (status == OPERAND || !errors || status >= errors->len) return;
    void *probe = m_malloc(1);
    if (!probe) mp_fun_table.raise(errors->items[status]);
    m_free(probe);
}

static mp_obj_t call_kernel(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const entry_t *entry = ((kernel_obj_t *)self)->entry;
    if (n_args != entry->count || n_kw) mp_raise_TypeError("wrong number of operands");
    status_t status = run(entry, args);
    if (unlikely(status)) raise_if_locked(status);
    return MP_OBJ_NEW_SMALL_INT(status);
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
    copy((float *)objects, FLOAT, (const float *)bound->defaults->items, FLOAT,
         (int)entry->count * WORDS);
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
    if (status == OPERAND) status = run(entry, objects);
    if (unlikely(status)) {
        raise_if_locked(status);
        return mp_call_function_n_kw(bound->convert, entry->count, 0, objects);
    }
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
    const mp_obj_tuple_t *names = args[1], *defaults = args[2],
                         *buffers = n_args > 5 ? args[5] : NULL;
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
    if (dest[0] == MP_OBJ_NULL && name == MP_QSTR_bind)
        dest[0] = (mp_obj_t)&bind_obj, dest[1] = self;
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

// keep_errors(errors): an exception for each status.
static RARE mp_obj_t keep_errors(mp_obj_t errors) {
    if (type_of_object(errors) != module.tuple_type) mp_raise_TypeError("expected a tuple");
    module.errors = errors;
    return module.none;
}

static MP_DEFINE_CONST_FUN_OBJ_1(keep_errors_obj, keep_errors);

RARE void define_kernels(void) {
    mp_store_global(MP_QSTR_keep_errors, (mp_obj_t)&keep_errors_obj);
    start_type(&module.kernel_type, MP_QSTR_kernel);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, call, call_kernel, 0);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, attr, kernel_attribute, 1);
    start_type(&module.bound_type, MP_QSTR_function);
    MP_OBJ_TYPE_SET_SLOT(&module.bound_type, call, call_bound, 0);
    mp_store_global(MP_QSTR_kernel, (mp_obj_t)&find_kernel_obj);
}
