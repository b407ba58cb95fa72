#include "binding.h"

// Raise this, and INTERFACE in linalg32/_backend.py, whenever a kernel's operands or results
// change.
enum { INTERFACE = 2 };

module_t module;

OUT_OF_LINE void *new_block(size_t bytes) {
    void *block = m_malloc(bytes);
    if (unlikely(!block && bytes))
        mp_raise_msg(mp_load_global(MP_QSTR_MemoryError), "too little free heap for this matrix");
    return block;
}

RARE void start_type(mp_obj_full_type_t *type, qstr name) {
    type->base.type = &mp_type_type;
    type->name = (uint16_t)name;
}

static RARE mp_obj_t import_from(qstr home, qstr name) {
    return mp_load_attr(mp_import_name(home, mp_const_none, MP_OBJ_NEW_SMALL_INT(0)), name);
}

ENTRY_POINT mp_obj_t mpy_init(mp_obj_fun_bc_t *self, size_t n_args, size_t n_kw, mp_obj_t *args) {
    mp_obj_t old_globals = mp_fun_table.swap_globals(self->context->module.globals);
    module.context = self->context;
    module.none = mp_const_none;
    module.array_type = import_from(MP_QSTR_array, MP_QSTR_array);
    module.sleep = import_from(MP_QSTR_time, MP_QSTR_sleep);
    module.memoryview_type = mp_load_global(MP_QSTR_memoryview);
    module.tuple_type = mp_load_global(MP_QSTR_tuple);
    module.float_type = mp_load_global(MP_QSTR_float);
    module.int_type = mp_load_global(MP_QSTR_int);
    define_matrix();
    define_kernels();
    mp_store_global(MP_QSTR_INTERFACE, MP_OBJ_NEW_SMALL_INT(INTERFACE));
    mp_fun_table.swap_globals(old_globals);
    return mp_const_none;
}
