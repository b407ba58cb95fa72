// The time module. Its clocks run on modelled cycles.
#include "port.h"
#include "py/smallint.h"

#define TICKS_PERIOD (MP_SMALL_INT_POSITIVE_MASK + 1)

static mp_obj_t ticks(mp_uint_t count) {
    return MP_OBJ_NEW_SMALL_INT(count & (TICKS_PERIOD - 1));
}

static mp_uint_t uptime_in(uint32_t per_second) {
    hw_uptime_t now;
    HW(HW_UPTIME, &now, 0, 0);
    return now.seconds * per_second + now.microseconds / (1000000 / per_second);
}

static mp_obj_t ticks_cpu(void) {
    uint32_t cycles;
    if (HW(HW_CYCLES, &cycles, 0, 0)) {
        mp_raise_msg(&mp_type_RuntimeError, MP_ERROR_TEXT("this board was started with cycles=False"));
    }
    return ticks(cycles);
}
static MP_DEFINE_CONST_FUN_OBJ_0(ticks_cpu_obj, ticks_cpu);

static mp_obj_t ticks_us(void) {
    return ticks(uptime_in(1000000));
}
static MP_DEFINE_CONST_FUN_OBJ_0(ticks_us_obj, ticks_us);

static mp_obj_t ticks_ms(void) {
    return ticks(uptime_in(1000));
}
static MP_DEFINE_CONST_FUN_OBJ_0(ticks_ms_obj, ticks_ms);

static mp_obj_t seconds(void) {
    return mp_obj_new_int(uptime_in(1));
}
static MP_DEFINE_CONST_FUN_OBJ_0(time_obj, seconds);

static mp_obj_t ticks_diff(mp_obj_t end, mp_obj_t start) {
    mp_uint_t difference = MP_OBJ_SMALL_INT_VALUE(end) - MP_OBJ_SMALL_INT_VALUE(start);
    mp_int_t half = TICKS_PERIOD / 2;
    return MP_OBJ_NEW_SMALL_INT((mp_int_t)((difference + half) & (TICKS_PERIOD - 1)) - half);
}
static MP_DEFINE_CONST_FUN_OBJ_2(ticks_diff_obj, ticks_diff);

static mp_obj_t ticks_add(mp_obj_t start, mp_obj_t delta) {
    return ticks(MP_OBJ_SMALL_INT_VALUE(start) + mp_obj_get_int(delta));
}
static MP_DEFINE_CONST_FUN_OBJ_2(ticks_add_obj, ticks_add);

// As on the esp32 port, even a sleep of zero delivers Ctrl-C and scheduled callbacks.
static mp_obj_t pause(mp_int_t count, mp_int_t microseconds_each) {
    mp_handle_pending(true);
    for (mp_int_t step = 10000 / microseconds_each; count > 0; count -= step) {
        HW(HW_SLEEP, MIN(count, step) * microseconds_each, 0, 0);
        mp_handle_pending(true);
    }
    return mp_const_none;
}

static mp_obj_t sleep(mp_obj_t duration) {
    return pause(1000 * mp_obj_get_float(duration), 1000);
}
static MP_DEFINE_CONST_FUN_OBJ_1(sleep_obj, sleep);

static mp_obj_t sleep_ms(mp_obj_t duration) {
    return pause(mp_obj_get_int(duration), 1000);
}
static MP_DEFINE_CONST_FUN_OBJ_1(sleep_ms_obj, sleep_ms);

static mp_obj_t sleep_us(mp_obj_t duration) {
    return pause(mp_obj_get_int(duration), 1);
}
static MP_DEFINE_CONST_FUN_OBJ_1(sleep_us_obj, sleep_us);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_time)},
    {MP_ROM_QSTR(MP_QSTR_time), MP_ROM_PTR(&time_obj)},
    {MP_ROM_QSTR(MP_QSTR_sleep), MP_ROM_PTR(&sleep_obj)},
    {MP_ROM_QSTR(MP_QSTR_sleep_ms), MP_ROM_PTR(&sleep_ms_obj)},
    {MP_ROM_QSTR(MP_QSTR_sleep_us), MP_ROM_PTR(&sleep_us_obj)},
    {MP_ROM_QSTR(MP_QSTR_ticks_ms), MP_ROM_PTR(&ticks_ms_obj)},
    {MP_ROM_QSTR(MP_QSTR_ticks_us), MP_ROM_PTR(&ticks_us_obj)},
    {MP_ROM_QSTR(MP_QSTR_ticks_cpu), MP_ROM_PTR(&ticks_cpu_obj)},
    {MP_ROM_QSTR(MP_QSTR_ticks_add), MP_ROM_PTR(&ticks_add_obj)},
    {MP_ROM_QSTR(MP_QSTR_ticks_diff), MP_ROM_PTR(&ticks_diff_obj)},
};
DEFINE_MODULE(time_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_time, time_module);
