// Division and square roots from multiply-adds alone: a module has no C library, and these steps
// run the same on the chip as on the emulator. Never write `/` between floats.
#pragma once

#include "kernel.h"

#define EPS 0x1p-23f
#define POWER_BITS(exponent) ((127 + (exponent)) << 23)
enum { ONE_BITS = POWER_BITS(0), INFINITY_BITS = POWER_BITS(128) };

#ifdef __XTENSA__
// Through a union, GCC would move a value between the two kinds of register by way of the stack.
INLINE int32_t bits(float x) {
    int32_t result;
    __asm__("rfr %0, %1" : "=r"(result) : "f"(x));
    return result;
}

INLINE float from_bits(int32_t x) {
    float result;
    __asm__("wfr %0, %1" : "=f"(result) : "r"(x));
    return result;
}

// With no branch, so that the work on both sides of it can overlap.
INLINE int32_t choose(int32_t sign, int32_t if_negative, int32_t otherwise) {
    __asm__("movltz %0, %1, %2" : "+r"(otherwise) : "r"(if_negative), "r"(sign));
    return otherwise;
}
#else
typedef union {
    float value;
    int32_t bits;
} word_t;

INLINE int32_t bits(float x) { return (word_t){.value = x}.bits; }
INLINE float from_bits(int32_t x) { return (word_t){.bits = x}.value; }

INLINE int32_t choose(int32_t sign, int32_t if_negative, int32_t otherwise) {
    return sign < 0 ? if_negative : otherwise;
}
#endif

INLINE float magnitude(float x) { return __builtin_fabsf(x); }
INLINE bool is_negative(float x) { return bits(x) < 0; }

// Orders magnitudes like the floats themselves, with NaN above infinity; it is also close to
// 2^23 (127 + log2 |x|), so sums and differences of levels stand for products and ratios.
INLINE int32_t level(float x) { return bits(magnitude(x)); }
INLINE bool is_finite(float x) { return level(x) < INFINITY_BITS; }
INLINE bool is_zero(float x) { return !level(x); }

// Whether these bits are of a float from 2^low up to, but not including, 2^high.
INLINE bool is_between(int32_t its_bits, int low, int high) {
    return (uint32_t)its_bits - (uint32_t)POWER_BITS(low) < (uint32_t)(high - low) << 23;
}

INLINE float madd(float sum, float a, float b) { return __builtin_fmaf(a, b, sum); }
INLINE float msub(float sum, float a, float b) { return __builtin_fmaf(-a, b, sum); }

// a b - c d within 2 roundings, and exactly zero if they are equal (Kahan).
INLINE float difference_of_products(float a, float b, float c, float d) {
    float second = c * d;
    return madd(-second, a, b) + msub(second, c, d);
}

INLINE float with_sign_of(float positive, float sign) {
    return from_bits(choose(bits(sign), bits(positive) | INT32_MIN, bits(positive)));
}

// The power of two that brings a float of this level to between 2^exponent and twice that.
INLINE float power_toward(int32_t its_level, int exponent) {
    return from_bits(POWER_BITS(max(-126, min(126, exponent + 127 - (its_level >> 23)))));
}

INLINE float inverse_of_power(float power) { return from_bits(2 * ONE_BITS - bits(power)); }

// numerator / x within 7e-6, for 2^-126 <= |x| < 2^125.
INLINE float rough_quotient(float numerator, float x) {
    float seed = from_bits((int32_t)(0x7EF311C7u - (uint32_t)bits(x)));
    float error = msub(1, x, seed);
    float y = numerator * seed;
    y = madd(y, y, error);
    return madd(y, y, error * error);
}

// Whether a quotient by x needs no scaling first.
INLINE bool is_tame_divisor(float x) { return is_between(level(x), -100, 100); }

// numerator / x, from inverse = rough_quotient(1, x).
INLINE float mended_quotient(float numerator, float x, float inverse) {
    float quotient = numerator * inverse;
    return madd(quotient, inverse, msub(numerator, quotient, x));
}

// 1 / x, for 2^-126 <= |x| < 2^125.
INLINE float reciprocal(float x) {
    float y = rough_quotient(1, x);
    return madd(y, y, msub(1, x, y));
}

// 1 / sqrt(x) within 2^-9, for a normal x > 0. Any other x gives a harmless number.
INLINE float inverse_root_seed(float x) {
    uint32_t u = (uint32_t)bits(x);
    return from_bits((int32_t)(inverse_root_seeds[u >> 16 & 255] - (u >> 24 << 23)));
}

// 1 / sqrt(x) within one rounding, for a normal x > 0: one step of third order.
INLINE float inverse_root(float x) {
    float y = inverse_root_seed(x);
    float error = msub(1, x * y, y);
    return madd(y, y * error, madd(0.5f, error, 0.375f));
}

// sqrt(x), exact for a perfect square, from y = inverse_root(x).
INLINE float root_from_inverse(float x, float y) {
    float root = x * y, half = 0.5f * y;
    return madd(root, half, msub(x, root, root));
}

// x times 2^exponent, for any exponent, where x is within a few powers of two of 1.
INLINE float times_power(float x, int exponent) {
    exponent = max(-250, min(250, exponent));
    return x * from_bits(POWER_BITS(exponent / 2)) * from_bits(POWER_BITS(exponent - exponent / 2));
}

// A sum that keeps its own rounding, so that its error does not grow with its length (Kahan 1965).
typedef struct {
    float sum, lost;
} total_t;

INLINE void add_carried(total_t *total, float term) {
    float sum = total->sum + term;
    total->lost = term - (sum - total->sum), total->sum = sum;
}

INLINE void add_term(total_t *total, float term) { add_carried(total, term + total->lost); }
INLINE void add_product(total_t *total, float a, float b) {
    add_carried(total, madd(total->lost, a, b));
}

// Of the loops in lent.h:
// divide(numerator, denominator) and square_root(x) take any finite arguments, x >= 0. Dividing by
//     zero gives no finite number.
// split(x, exponent) gives a fraction with a magnitude in [1, 2), or zero, and adds its power of
// two
//     to *exponent.
