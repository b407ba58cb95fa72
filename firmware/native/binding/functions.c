// Kernels as Python callables: as they are, or bound as a function with parameters and results.
#include "functions.h"

// kernel(*operands) gives the status.
static mp_obj_t call_kernel(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    call_t call;
    call.kernel = ((kernel_object_t *)self)->kernel, call.entry_kind = REAL, call.rehearses = false;
    if (n_args != call.kernel->count || n_kw) mp_raise_TypeError("wrong number of operands");
    copy_objects(call.objects, args, n_args);
    return MP_OBJ_NEW_SMALL_INT(run(&call));
}

// A name is interned only if something had used it before, and keywords always are. Put the
// interned one in its place, so that the next call finds it at once.
RARE size_t find_name(mp_obj_tuple_t *names, size_t i, mp_obj_t keyword) {
    for (; i < names->len; i++) {
        if (mp_obj_is_qstr(names->items[i])) continue;
        if (mp_binary_op(MP_BINARY_OP_EQUAL, names->items[i], keyword) != mp_const_true) continue;
        names->items[i] = keyword;
        break;
    }
    return i;
}

// Raw samples, and views with gaps, go into the function's own buffers and so allocate nothing.
static OUT_OF_LINE void use_buffers(const function_t *function, mp_obj_t *objects) {
    bool converts = false;
    for (size_t i = 0; i < function->buffers->len; i++) {
        mp_obj_t *place = objects + function->slots[i], buffer = function->buffers->items[i];
        const matrix_t *given = *place, *own = buffer;
        if (!is_matrix(*place)) {
            if (fill(buffer, *place) == OK) *place = buffer;
            converts |= *place != buffer && *place != module.none;
        } else if (unlikely(given->holder == VIEW) && !module.recorder && is_matrix(buffer) &&
                   given->rows == own->rows && given->columns == own->columns &&
                   given->dimensions == own->dimensions) {
            operand_t from, to;
            if (!read_matrix(&from, given) || !read_matrix(&to, own)) continue;
            copy_lines(&to.lines, &from.lines);
            *place = buffer;
        }
    }
    // Python converts the others, and a callback may use the same buffers meanwhile.
    for (size_t i = 0; unlikely(converts) && i < function->buffers->len; i++) {
        mp_obj_t *place = objects + function->slots[i];
        if (*place == function->buffers->items[i]) *place = assign(module.none, *place);
    }
}

static RARE void restore_outputs(const function_t *function, call_t *call, size_t n_args,
                                 size_t n_kw, const mp_obj_t *args) {
    mp_obj_t given[MAX_OPERANDS];
    copy_objects(given, function->defaults->items, call->kernel->count);
    place_arguments(function, given, n_args, n_kw, args);
    for (int i = 0; i < call->kernel->count; i++)
        if (given[i] != module.none) call->objects[i] = given[i];
}

// The results, or for an output that was given, the very object.
static OUT_OF_LINE mp_obj_t results_of(const function_t *function, call_t *call, size_t n_args,
                                       size_t n_kw, const mp_obj_t *args) {
    size_t count = function->result_count;
    if (unlikely(call->has_subclass)) restore_outputs(function, call, n_args, n_kw, args);
    if (likely(count == 1)) return result_of(call, function->results[0]);
    if (!count) return module.none;
    mp_obj_tuple_t *all = mp_obj_new_tuple(count, call->objects);
    for (size_t i = 0; i < count; i++) all->items[i] = result_of(call, function->results[i]);
    return all;
}

// The short way, if the function returns its kernel's one result and any two integers are alike.
INLINE mp_obj_t try_briefly(const function_t *function, const mp_obj_t *objects) {
    const kernel_t *kernel = function->of.kernel;
    const mp_obj_t *out = objects + kernel->inputs, last = objects[kernel->count - 1];
    operand_t setting;
    setting.integer = 0;
    if (kernel->count > kernel->inputs + 1 && (last != out[1] || !read_integer(&setting, last)))
        return MP_OBJ_NULL;
    return apply_briefly(kernel, objects[0], kernel->inputs == 2 ? objects[1] : MP_OBJ_NULL, *out,
                         setting.integer, function->entry_kind);
}

OUT_OF_LINE mp_obj_t call_in_full(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    const function_t *function = self;
    call_t call;
    call.kernel = function->of.kernel, call.entry_kind = function->entry_kind,
    call.rehearses = false;
    copy_objects(call.objects, function->defaults->items, call.kernel->count);
    if (likely(place_arguments(function, call.objects, n_args, n_kw, args))) {
        if (unlikely(function->buffers->len)) use_buffers(function, call.objects);
        if (unlikely(function->prepared)) {
            function->prepared->given = BY_KEYWORD;
            mp_obj_t result = run_again(function, call.objects, function->names->len);
            if (result && !n_kw) function->prepared->given = (uint8_t)n_args;
            if (result) return result;
        } else if (function->is_brief) {
            mp_obj_t result = try_briefly(function, call.objects);
            if (likely(result)) return result;
        }
        status_t status = run(&call);
        if (likely(!status)) {
            if (unlikely(function->prepared) && call.is_plain) prepare(function, &call);
            return results_of(function, &call, n_args, n_kw, args);
        }
        if (function->fallback == module.none ||
            (status != OPERAND && status != SHAPE && status != UNDETERMINED))
            refuse(&call, status, function->about);
        raise_if_locked(status);
    } else if (function->fallback == module.none) {
        mp_raise_TypeError("too many arguments, or an unexpected keyword argument");
    }
    return mp_call_function_n_kw(function->fallback, n_args, n_kw, args);
}

static RARE const mp_obj_tuple_t *checked_tuple(mp_obj_t o, size_t longest) {
    if (type_of_object(o) != module.tuple_type || ((mp_obj_tuple_t *)o)->len > longest)
        mp_raise_TypeError("wrong number of operands");
    return o;
}

static RARE uint8_t read_slots(uint8_t *slots, mp_obj_t o, size_t count) {
    const mp_obj_tuple_t *given = checked_tuple(o, count);
    for (size_t i = 0; i < given->len; i++) {
        if (!is_int(given->items[i]) || (size_t)small_int(given->items[i]) >= count)
            mp_raise_TypeError("wrong number of operands");
        slots[i] = (uint8_t)small_int(given->items[i]);
    }
    return (uint8_t)given->len;
}

// kernel.bind(about, names, slots, defaults, results, entry_kind, fallback, buffers); see
// linalg32/_functions.py.
static RARE mp_obj_t bind(size_t n_args, const mp_obj_t *args) {
    enum { SELF, ABOUT, NAMES, SLOTS, DEFAULTS, RESULTS, ENTRY_KIND, FALLBACK, BUFFERS };
    const kernel_object_t *of = args[SELF];
    if (type_of_object(args[SELF]) != (void *)&module.kernel_type) mp_raise_TypeError("no kernel");
    size_t count = of->kernel->count;
    function_t *function = new_block(sizeof *function);
    function->of.base.type = (const void *)&module.function_type;
    function->of.kernel = of->kernel, function->of.home = of->home;
    function->about = args[ABOUT], function->fallback = args[FALLBACK];
    function->entry_kind = is_int(args[ENTRY_KIND]) ? (uint8_t)small_int(args[ENTRY_KIND]) : REAL;
    function->result_count = read_slots(function->results, args[RESULTS], count);
    size_t parameters = read_slots(function->slots, args[SLOTS], count);
    function->names = (mp_obj_tuple_t *)checked_tuple(args[NAMES], parameters);
    function->buffers = checked_tuple(args[BUFFERS], function->names->len);
    function->defaults = checked_tuple(args[DEFAULTS], count);
    if (function->defaults->len != count) mp_raise_TypeError("wrong number of operands");
    function->prepared = new_prepared(function);
    function->is_brief = of->kernel->inputs && function->result_count == 1 &&
                         *function->results == of->kernel->inputs;
    return function;
}

static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(bind_obj, 9, 9, bind);
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(run_obj, 4, 4, run_listed);

static void kernel_attribute(mp_obj_t self, qstr name, mp_obj_t *dest) {
    if (dest[0] != MP_OBJ_NULL) return;
    if (name == MP_QSTR_bind) dest[0] = (mp_obj_t)&bind_obj, dest[1] = self;
    if (name == MP_QSTR_run) dest[0] = (mp_obj_t)&run_obj, dest[1] = self;
    const kernel_t *kernel = ((kernel_object_t *)self)->kernel;
    if (name == MP_QSTR_names) dest[0] = new_text(kernel->names);
    if (name == MP_QSTR_roles) dest[0] = mp_obj_new_bytes(kernel->roles, kernel->count);
}

RARE mp_obj_t new_kernel(const kernel_t *kernel, const void *home) {
    kernel_object_t *made = new_block(sizeof *made);
    made->base.type = (const void *)&module.kernel_type, made->kernel = kernel, made->home = home;
    return made;
}

RARE bool has_name(const kernel_t *kernel, const char *name, size_t length) {
    size_t i = 0;
    while (i < length && kernel->names[i] && kernel->names[i] == name[i]) i++;
    return i == length && kernel->names[i] == ' ';
}

// None unless the table, which ends with an empty entry, has that kernel.
static RARE mp_obj_t kernel_named(const kernel_t *table, const void *home, mp_obj_t name) {
    size_t length;
    const char *wanted = mp_obj_str_get_data(name, &length);
    for (; table->names; table++)
        if (has_name(table, wanted, length)) return new_kernel(table, home);
    return module.none;
}

static mp_obj_t core_kernel(mp_obj_t name) { return kernel_named(kernel_table, &module, name); }

static MP_DEFINE_CONST_FUN_OBJ_1(core_kernel_obj, core_kernel);

RARE void define_functions(void) {
    start_type(&module.kernel_type, MP_QSTR_kernel);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, call, call_kernel, 0);
    MP_OBJ_TYPE_SET_SLOT(&module.kernel_type, attr, kernel_attribute, 1);
    start_type(&module.function_type, MP_QSTR_function);
    MP_OBJ_TYPE_SET_SLOT(&module.function_type, call, call_function, 0);
    module.kernel_named = kernel_named;
    mp_store_global(MP_QSTR_kernel, (mp_obj_t)&core_kernel_obj);
}
