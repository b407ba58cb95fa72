// The machine module: the clock and the resets.
#include "port.h"
#include "shared/runtime/pyexec.h"

enum { FREQUENCY = HW_CYCLES_PER_US * 1000000 };

static mp_obj_t freq(size_t count, const mp_obj_t *arguments) {
    if (!count) return MP_OBJ_NEW_SMALL_INT(FREQUENCY);
    if (mp_obj_get_int(arguments[0]) != FREQUENCY) {
        mp_raise_ValueError(MP_ERROR_TEXT("the virtual board runs at 240MHz only"));
    }
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(freq_obj, 0, 1, freq);

// The host starts the board again whenever it stops.
static NORETURN mp_obj_t reset(void) {
    for (;;) HW(HW_POWER_OFF, 0, 0, 0);
}
static MP_DEFINE_CONST_FUN_OBJ_0(reset_obj, reset);

static mp_obj_t soft_reset(void) {
    pyexec_system_exit = PYEXEC_FORCED_EXIT;
    mp_raise_type(&mp_type_SystemExit);
}
static MP_DEFINE_CONST_FUN_OBJ_0(soft_reset_obj, soft_reset);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_machine)},
    {MP_ROM_QSTR(MP_QSTR_freq), MP_ROM_PTR(&freq_obj)},
    {MP_ROM_QSTR(MP_QSTR_reset), MP_ROM_PTR(&reset_obj)},
    {MP_ROM_QSTR(MP_QSTR_soft_reset), MP_ROM_PTR(&soft_reset_obj)},
};
DEFINE_MODULE(machine_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_machine, machine_module);
