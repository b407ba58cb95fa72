// The one function of `uctypes` that the library uses. MicroPython's own module
// is not among the sources that this board is built from.
#include "py/runtime.h"

static mp_obj_t bytearray_at(mp_obj_t address, mp_obj_t size) {
  return mp_obj_new_bytearray_by_ref(
      mp_obj_get_int(size),
      (void *)(uintptr_t)mp_obj_get_int_truncated(address));
}
static MP_DEFINE_CONST_FUN_OBJ_2(bytearray_at_obj, bytearray_at);

static const mp_rom_map_elem_t globals_table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_uctypes)},
    {MP_ROM_QSTR(MP_QSTR_bytearray_at), MP_ROM_PTR(&bytearray_at_obj)},
};
static MP_DEFINE_CONST_DICT(globals, globals_table);

const mp_obj_module_t uctypes_module = {{&mp_type_module},
                                        (mp_obj_dict_t *)&globals};
MP_REGISTER_MODULE(MP_QSTR_uctypes, uctypes_module);
