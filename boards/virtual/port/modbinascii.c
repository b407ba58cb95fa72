// The binascii module.
#include "port.h"
#include "py/objstr.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static mp_obj_t hexlify(size_t count, const mp_obj_t *arguments) {
    return mp_obj_bytes_hex(count, arguments, &mp_type_bytes);
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(hexlify_obj, 1, 2, hexlify);

static mp_obj_t unhexlify(mp_obj_t digits) {
    return mp_obj_bytes_fromhex(MP_OBJ_FROM_PTR(&mp_type_bytes), digits);
}
static MP_DEFINE_CONST_FUN_OBJ_1(unhexlify_obj, unhexlify);

static int sextet_of(byte character) {
    if (character >= 'A' && character <= 'Z') return character - 'A';
    if (character >= 'a' && character <= 'z') return character - 'a' + 26;
    if (character >= '0' && character <= '9') return character - '0' + 52;
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

static mp_obj_t a2b_base64(mp_obj_t encoded) {
    mp_buffer_info_t source = bytes_of(encoded);
    vstr_t result;
    vstr_init(&result, source.len * 3 / 4 + 1);
    uint32_t bits = 0;
    int held = 0;
    for (const byte *next = source.buf, *end = next + source.len; next < end; next++) {
        int sextet = sextet_of(*next);
        if (*next == '=' && held != 6) held = 0;
        if (sextet < 0) continue;
        bits = bits << 6 | sextet;
        if ((held += 6) >= 8) result.buf[result.len++] = bits >> (held -= 8);
    }
    if (held) mp_raise_ValueError(MP_ERROR_TEXT("incorrect padding"));
    return mp_obj_new_bytes_from_vstr(&result);
}
static MP_DEFINE_CONST_FUN_OBJ_1(a2b_base64_obj, a2b_base64);

static mp_obj_t b2a_base64(size_t count, const mp_obj_t *positional, mp_map_t *keywords) {
    static const mp_arg_t allowed = {MP_QSTR_newline, MP_ARG_BOOL, {.u_bool = true}};
    mp_arg_val_t newline;
    mp_arg_parse_all(count - 1, positional + 1, keywords, 1, &allowed, &newline);
    mp_buffer_info_t source = bytes_of(positional[0]);
    vstr_t result;
    vstr_init(&result, (source.len + 2) / 3 * 4 + 2);
    uint32_t bits = 0;
    int held = 0;
    for (const byte *next = source.buf, *end = next + source.len; next < end; next++) {
        bits = bits << 8 | *next;
        for (held += 8; held >= 6;) result.buf[result.len++] = alphabet[bits >> (held -= 6) & 63];
    }
    if (held) vstr_add_byte(&result, alphabet[bits << (6 - held) & 63]);
    while (result.len % 4) vstr_add_byte(&result, '=');
    if (newline.u_bool) vstr_add_byte(&result, '\n');
    return mp_obj_new_bytes_from_vstr(&result);
}
static MP_DEFINE_CONST_FUN_OBJ_KW(b2a_base64_obj, 1, b2a_base64);

static mp_obj_t crc32(size_t count, const mp_obj_t *arguments) {
    mp_buffer_info_t source = bytes_of(arguments[0]);
    uint32_t crc = count > 1 ? ~(uint32_t)mp_obj_get_int_truncated(arguments[1]) : UINT32_MAX;
    for (const byte *next = source.buf, *end = next + source.len; next < end; next++) {
        crc ^= *next;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    return mp_obj_new_int_from_uint(~crc);
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(crc32_obj, 1, 2, crc32);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_binascii)},
    {MP_ROM_QSTR(MP_QSTR_hexlify), MP_ROM_PTR(&hexlify_obj)},
    {MP_ROM_QSTR(MP_QSTR_unhexlify), MP_ROM_PTR(&unhexlify_obj)},
    {MP_ROM_QSTR(MP_QSTR_a2b_base64), MP_ROM_PTR(&a2b_base64_obj)},
    {MP_ROM_QSTR(MP_QSTR_b2a_base64), MP_ROM_PTR(&b2a_base64_obj)},
    {MP_ROM_QSTR(MP_QSTR_crc32), MP_ROM_PTR(&crc32_obj)},
};
DEFINE_MODULE(binascii_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_binascii, binascii_module);
