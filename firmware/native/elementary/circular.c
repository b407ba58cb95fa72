#include "functions.h"

#define TWO_OVER_PI 0.636619772f

// (sin r - r) / r^3 and (cos r - 1) / r^2 in powers of r^2, for |r| < 0.792.
static const float sine_terms[] = {-0.16666654f, 0.008332106f, -0.00019507846f};
static const float cosine_terms[] = {-0.5f, 0.041666646f, -0.00138873f, 2.443053e-05f};

// 2 / pi in base 256, from the units down.
static const uint8_t two_over_pi_digits[] = {0x00, 0xA2, 0xF9, 0x83, 0x6E, 0x4E, 0x44, 0x15, 0x29,
                                             0xFC, 0x27, 0x57, 0xD1, 0xF5, 0x34, 0xDD, 0xC0, 0xDB,
                                             0x62, 0x95, 0x99, 0x3C, 0x43, 0x90, 0x41};

// An angle of quarters pi / 2 + rest. Only the last two bits of `quarters` count.
typedef struct {
    uint32_t quarters;
    float rest;
} angle_t;

// For x >= 2^17: its 24 bits times the 88 bits of 2 / pi that matter, a byte at a time so that each
// product fits a word. Earlier bits would only add whole turns.
static RARE angle_t reduced_huge(float x) {
    uint32_t significand = (uint32_t)(bits(x) & 0x7FFFFF) | 0x800000, carry = 0;
    int first_bit = (bits(x) >> 23) - (127 + 17);
    const uint8_t *digits = two_over_pi_digits + (first_bit >> 3);
    uint64_t turn = 0;  // the part of a turn, in units of 2^-64
    for (int i = 10; i >= 0; i--) {
        uint32_t digit = (uint32_t)(digits[i] << 8 | digits[i + 1]) >> (8 - (first_bit & 7)) & 255;
        carry = (carry >> 8) + significand * digit;
        turn = turn >> 8 | (uint64_t)carry << 56;
    }
    // What is left after the nearest quarter, in three pieces that floats hold exactly.
    float top = (float)((int32_t)(turn >> 30) >> 8) * 0x1p-24f;
    float middle = (float)(int32_t)(turn >> 14 & 0xFFFFFF) * 0x1p-48f;
    float bottom = (float)(int32_t)(turn & 0x3FFF) * 0x1p-62f;
    float high = top + middle, low = (top - high) + middle + bottom;
    float rest = madd(madd(high * HALF_PI_LOW, low, HALF_PI), high, HALF_PI);
    return (angle_t){((uint32_t)(turn >> 61) + 1) >> 1, rest};
}

// Takes the nearest multiple of pi / 2 from x >= 0. The first subtraction is exact.
INLINE angle_t reduced(float x) {
    if (unlikely(bits(x) >= POWER_BITS(17))) return reduced_huge(x);
    float rounded = madd(ROUNDER, x, TWO_OVER_PI), k = rounded - ROUNDER;
    float rest = msub(msub(msub(x, k, HALF_PI), k, HALF_PI_LOW), k, HALF_PI_LOWEST);
    return (angle_t){(uint32_t)bits(rounded), rest};
}

INLINE float small_sine(float r) { return madd(r, r * r * r, POLYNOMIAL(sine_terms, r * r)); }
INLINE float small_cosine(float r) { return madd(1, r * r, POLYNOMIAL(cosine_terms, r * r)); }

// sin(|x| + quarters pi / 2).
INLINE float shifted_sine(float x, uint32_t quarters) {
    angle_t angle = reduced(magnitude(x));
    quarters += angle.quarters;
    float result = quarters & 1 ? small_cosine(angle.rest) : small_sine(angle.rest);
    return flipped(result, (int32_t)(quarters << 30));
}

// Half a turn more changes the sign.
float sine(float x) { return shifted_sine(x, (uint32_t)bits(x) >> 31 << 1); }
float cosine(float x) { return shifted_sine(x, 1); }

// sin r / cos r, or -cos r / sin r after an odd number of quarters.
float tangent(float x) {
    angle_t angle = reduced(magnitude(x));
    float s = small_sine(angle.rest), c = small_cosine(angle.rest);
    return flipped(angle.quarters & 1 ? divide(-c, s) : divide(s, c), bits(x));
}
