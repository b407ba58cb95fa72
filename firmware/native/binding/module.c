// The core's entry point.
#include "binding.h"

module_t module;

OUT_OF_LINE mp_obj_t pass_to_hook(qstr name, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    return mp_call_function_n_kw(mp_load_attr(module.hooks, name), n_args, n_kw, args);
}

OUT_OF_LINE mp_obj_t call_hook(qstr name, mp_obj_t first, mp_obj_t second, mp_obj_t third) {
    mp_obj_t args[3] = {first, second, third};
    return pass_to_hook(name, third ? 3 : second ? 2 : 1, 0, args);
}

RARE void start_type(mp_obj_full_type_t *type, qstr name) {
    type->base.type = &mp_type_type;
    type->name = (uint16_t)name;
}

RARE mp_obj_t new_text(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return mp_obj_new_str(text, length);
}

// connect(hooks, methods, errors): the module of hooks, the class where methods are kept once they
// have loaded, and an exception for each status.
static RARE mp_obj_t connect(mp_obj_t hooks, mp_obj_t methods, mp_obj_t errors) {
    if (type_of_object(errors) != module.tuple_type) mp_raise_TypeError("expected a tuple");
    // A Matrix would ask the hooks for each hook, without end.
    if (is_matrix(without_subclass(hooks)) || is_matrix(without_subclass(methods)))
        mp_raise_TypeError("expected a module");
    module.hooks = hooks, module.methods = methods, module.errors = errors;
    return module.none;
}

static MP_DEFINE_CONST_FUN_OBJ_3(connect_obj, connect);

bool has_vector_unit(void) { return module.has_vector_unit; }

// use_vector_unit(): for a chip that has one. Only the Python side can tell.
static RARE mp_obj_t use_vector_unit(void) {
    module.has_vector_unit = true;
    return module.none;
}

static MP_DEFINE_CONST_FUN_OBJ_0(use_vector_unit_obj, use_vector_unit);

static RARE mp_obj_t import_from(qstr home, qstr name) {
    return mp_load_attr(mp_import_name(home, mp_const_none, MP_OBJ_NEW_SMALL_INT(0)), name);
}

#define LEND(type, name, parameters) name,
static const loops_t loops = {inverse_root_seeds, &module.has_vector_unit, &module,
                              LENT_LOOPS(LEND)};

ENTRY_POINT mp_obj_t mpy_init(mp_obj_fun_bc_t *self, size_t n_args, size_t n_kw, mp_obj_t *args) {
    mp_obj_t old_globals = mp_fun_table.swap_globals(self->context->module.globals);
    module.context = self->context, module.build = BUILD, module.loops = &loops;
    module.hooks = module.methods = module.none = mp_const_none;
    module.ellipsis = mp_load_global(MP_QSTR_Ellipsis);
    module.array_type = import_from(MP_QSTR_array, MP_QSTR_array);
    module.sleep = import_from(MP_QSTR_time, MP_QSTR_sleep);
    module.memoryview_type = mp_load_global(MP_QSTR_memoryview);
    module.tuple_type = mp_load_global(MP_QSTR_tuple);
    module.float_type = mp_load_global(MP_QSTR_float);
    // Other firmware keeps a float as a double, or inside the pointer.
    const float32_object_t *sample = mp_obj_new_float_from_f(from_bits(ONE_BITS + 1));
    if (mp_obj_is_obj((mp_obj_t)sample) && bits(sample->value) == ONE_BITS + 1)
        module.float32_type = module.float_type;
    module.int_type = mp_load_global(MP_QSTR_int);
    module.slice_type =
        type_of_object(mp_fun_table.new_slice(module.none, module.none, module.none));
    watch_frames();
    define_matrix();
    define_storage();
    define_iterator();
    define_functions();
    define_recording();
    mp_store_global(MP_QSTR_connect, (mp_obj_t)&connect_obj);
    mp_store_global(MP_QSTR_use_vector_unit, (mp_obj_t)&use_vector_unit_obj);
    mp_store_global(MP_QSTR_INTERFACE, MP_OBJ_NEW_SMALL_INT(INTERFACE));
    mp_fun_table.swap_globals(old_globals);
    return mp_const_none;
}
