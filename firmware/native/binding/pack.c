// The entry point of every pack. A pack is a table of kernels, and borrows all else from the core.
#define IN_ENTRY_POINT
#include "binding.h"

// The pack's only variable. Its globals and its kernels point here, which keeps firmware 1.23 from
// freeing the pack's constants.
loops_t borrowed;

// kernel(Matrix, name): that kernel; or None if this pack and the core are from different builds.
static mp_obj_t find(mp_obj_t matrix_type, mp_obj_t name) {
    const module_t *core = matrix_type;
    const mp_obj_type_t *type = matrix_type;
    // Of the types that are written in C, only the core's has these flags and slots.
    if (type_of_object(matrix_type) != &mp_type_type || type->flags != MATRIX_FLAGS ||
        !MP_OBJ_TYPE_HAS_SLOT(type, buffer) || !MP_OBJ_TYPE_HAS_SLOT(type, attr) ||
        core->build != BUILD)
        return mp_const_none;
    copy((float *)&borrowed, FLOAT, (const float *)core->loops, FLOAT, sizeof borrowed / FLOAT);
    return core->kernel_named(kernel_table, &borrowed, name);
}

static MP_DEFINE_CONST_FUN_OBJ_2(find_obj, find);

void define_replay(void);

ENTRY_POINT mp_obj_t mpy_init(mp_obj_fun_bc_t *self, size_t n_args, size_t n_kw, mp_obj_t *args) {
    mp_obj_t old_globals = mp_fun_table.swap_globals(self->context->module.globals);
    mp_store_global(MP_QSTR_home, mp_obj_new_bytearray_by_ref(0, &borrowed));
    mp_store_global(MP_QSTR_kernel, (mp_obj_t)&find_obj);
#ifdef PACK_replay
    define_replay();
#endif
    mp_fun_table.swap_globals(old_globals);
    return mp_const_none;
}
