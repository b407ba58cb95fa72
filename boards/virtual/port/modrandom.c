// The random module. The generator is Ilya Levin's public-domain Yasmarang, as in stock
// MicroPython, so a seed gives the numbers that it gives on a real board.
#include "port.h"

static uint32_t pad = 0xeda4baba, n = 69, d = 233;
static uint8_t dat;

static uint32_t next(void) {
    pad += dat + d * n;
    pad = (pad << 3) + (pad >> 29);
    n = pad | 2;
    d ^= (pad << 31) + (pad >> 1);
    dat ^= pad ^ d >> 8 ^ 1;
    return pad ^ d << 5 ^ pad >> 18 ^ dat << 1;
}

static uint32_t below(mp_int_t limit) {
    if (limit <= 0) mp_raise_ValueError(NULL);
    uint32_t mask = 1, value;
    while (mask < (uint32_t)limit) mask = mask << 1 | 1;
    while ((value = next() & mask) >= (uint32_t)limit) {}
    return value;
}

static float fraction(void) {
    return (next() & 0x7fffff) * 0x1p-23f;
}

static mp_obj_t seed(size_t count, const mp_obj_t *arguments) {
    bool given = count && arguments[0] != mp_const_none;
    pad = given ? (uint32_t)mp_obj_get_int_truncated(arguments[0]) : next();
    n = 69, d = 233, dat = 0;
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(seed_obj, 0, 1, seed);

static mp_obj_t getrandbits(mp_obj_t count) {
    mp_uint_t bits = mp_obj_get_int(count);
    if (bits > 32) mp_raise_ValueError(MP_ERROR_TEXT("bits must be 32 or less"));
    return mp_obj_new_int_from_uint(bits ? next() & UINT32_MAX >> (32 - bits) : 0);
}
static MP_DEFINE_CONST_FUN_OBJ_1(getrandbits_obj, getrandbits);

static mp_obj_t randrange(size_t count, const mp_obj_t *arguments) {
    mp_int_t start = count > 1 ? mp_obj_get_int(arguments[0]) : 0;
    mp_int_t stop = mp_obj_get_int(arguments[count > 1]);
    mp_int_t step = count > 2 ? mp_obj_get_int(arguments[2]) : 1;
    mp_int_t choices = step ? (stop - start + step + (step > 0 ? -1 : 1)) / step : 0;
    return mp_obj_new_int(start + step * below(choices));
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(randrange_obj, 1, 3, randrange);

static mp_obj_t randint(mp_obj_t low, mp_obj_t high) {
    mp_int_t first = mp_obj_get_int(low);
    return mp_obj_new_int(first + below(mp_obj_get_int(high) - first + 1));
}
static MP_DEFINE_CONST_FUN_OBJ_2(randint_obj, randint);

static mp_obj_t choice(mp_obj_t items) {
    mp_int_t length = mp_obj_get_int(mp_obj_len(items));
    if (!length) mp_raise_type(&mp_type_IndexError);
    return mp_obj_subscr(items, mp_obj_new_int(below(length)), MP_OBJ_SENTINEL);
}
static MP_DEFINE_CONST_FUN_OBJ_1(choice_obj, choice);

static mp_obj_t random_float(void) {
    return mp_obj_new_float(fraction());
}
static MP_DEFINE_CONST_FUN_OBJ_0(random_obj, random_float);

static mp_obj_t uniform(mp_obj_t low, mp_obj_t high) {
    float first = mp_obj_get_float(low);
    return mp_obj_new_float(first + (mp_obj_get_float(high) - first) * fraction());
}
static MP_DEFINE_CONST_FUN_OBJ_2(uniform_obj, uniform);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_random)},
    {MP_ROM_QSTR(MP_QSTR_seed), MP_ROM_PTR(&seed_obj)},
    {MP_ROM_QSTR(MP_QSTR_getrandbits), MP_ROM_PTR(&getrandbits_obj)},
    {MP_ROM_QSTR(MP_QSTR_randrange), MP_ROM_PTR(&randrange_obj)},
    {MP_ROM_QSTR(MP_QSTR_randint), MP_ROM_PTR(&randint_obj)},
    {MP_ROM_QSTR(MP_QSTR_choice), MP_ROM_PTR(&choice_obj)},
    {MP_ROM_QSTR(MP_QSTR_random), MP_ROM_PTR(&random_obj)},
    {MP_ROM_QSTR(MP_QSTR_uniform), MP_ROM_PTR(&uniform_obj)},
};
DEFINE_MODULE(random_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_random, random_module);
