// The hashlib module: SHA-256, as in FIPS 180-4.
#include <string.h>

#include "port.h"

typedef struct {
    mp_obj_base_t base;
    uint32_t state[8], length;
    uint8_t block[64];
    bool finished;
} sha256_t;

static const uint32_t initial_state[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t x, int bits) {
    return x >> bits | x << (32 - bits);
}

static void compress(sha256_t *hash) {
    uint32_t w[64] = {0}, v[8];
    for (int i = 0; i < 64; i++) w[i / 4] = w[i / 4] << 8 | hash->block[i];
    for (int i = 16; i < 64; i++) {
        uint32_t x = w[i - 15], y = w[i - 2];
        w[i] = w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[i - 7] +
               (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
    }
    memcpy(v, hash->state, sizeof v);
    for (int i = 0; i < 64; i++) {
        uint32_t a = v[0], e = v[4];
        uint32_t t1 = v[7] + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
                      ((e & v[5]) ^ (~e & v[6])) + round_constants[i] + w[i];
        uint32_t t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) +
                      ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
        for (int j = 7; j > 0; j--) v[j] = v[j - 1];
        v[4] += t1;
        v[0] = t1 + t2;
    }
    for (int i = 0; i < 8; i++) hash->state[i] += v[i];
}

static void add_byte(sha256_t *hash, uint8_t value) {
    hash->block[hash->length++ % 64] = value;
    if (hash->length % 64 == 0) compress(hash);
}

static sha256_t *unfinished(mp_obj_t self) {
    sha256_t *hash = MP_OBJ_TO_PTR(self);
    if (hash->finished) mp_raise_ValueError(MP_ERROR_TEXT("hash is final"));
    return hash;
}

static mp_obj_t update(mp_obj_t self, mp_obj_t data) {
    sha256_t *hash = unfinished(self);
    mp_buffer_info_t source = bytes_of(data);
    for (size_t i = 0; i < source.len; i++) add_byte(hash, ((byte *)source.buf)[i]);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(update_obj, update);

static mp_obj_t digest(mp_obj_t self) {
    sha256_t *hash = unfinished(self);
    uint32_t bit_count[2] = {hash->length >> 29, hash->length << 3};
    hash->finished = true;
    add_byte(hash, 0x80);
    while (hash->length % 64 != 56) add_byte(hash, 0);
    for (int i = 0; i < 8; i++) add_byte(hash, bit_count[i / 4] >> (24 - i % 4 * 8));
    byte result[32];
    for (int i = 0; i < 32; i++) result[i] = hash->state[i / 4] >> (24 - i % 4 * 8);
    return mp_obj_new_bytes(result, sizeof result);
}
static MP_DEFINE_CONST_FUN_OBJ_1(digest_obj, digest);

static mp_obj_t new_sha256(const mp_obj_type_t *type, size_t count, size_t keyword_count,
                           const mp_obj_t *arguments) {
    mp_arg_check_num(count, keyword_count, 0, 1, false);
    sha256_t *hash = m_new0(sha256_t, 1);
    hash->base.type = type;
    memcpy(hash->state, initial_state, sizeof initial_state);
    if (count) update(MP_OBJ_FROM_PTR(hash), arguments[0]);
    return MP_OBJ_FROM_PTR(hash);
}

static const mp_rom_map_elem_t method_table[] = {
    {MP_ROM_QSTR(MP_QSTR_update), MP_ROM_PTR(&update_obj)},
    {MP_ROM_QSTR(MP_QSTR_digest), MP_ROM_PTR(&digest_obj)},
};
static MP_DEFINE_CONST_DICT(methods, method_table);
static MP_DEFINE_CONST_OBJ_TYPE(sha256_type, MP_QSTR_sha256, MP_TYPE_FLAG_NONE, make_new,
                                new_sha256, locals_dict, &methods);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_hashlib)},
    {MP_ROM_QSTR(MP_QSTR_sha256), MP_ROM_PTR(&sha256_type)},
};
DEFINE_MODULE(hashlib_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_hashlib, hashlib_module);
