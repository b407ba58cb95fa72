// What the compiler and newlib's libm expect of a run-time library. Debian has none for this core.
#include <stdint.h>

float sqrtf(float);
float __ieee754_lgammaf_r(float, int *sign);

float __ieee754_sqrtf(float x) {
    return sqrtf(x);
}

// Newlib's own keeps the sign in per-thread state, which this board has none of.
float lgammaf(float x) {
    int sign;
    return __ieee754_lgammaf_r(x, &sign);
}

int *__errno(void) {
    static int error;
    return &error;
}

float __math_oflowf(uint32_t negative) {
    return negative ? -__builtin_inff() : __builtin_inff();
}

float __math_divzerof(uint32_t negative) {
    return __math_oflowf(negative);
}

float __math_invalidf(float x) {
    return __builtin_nanf("");
}

typedef union {
    float value;
    uint32_t bits;
} float_bits_t;

typedef union {
    double value;
    struct {
        uint32_t low, high;
    };
} double_bits_t;

enum { BIAS_DIFFERENCE = 1023 - 127, HIDDEN_BIT = 1 << 23, INFINITE = 255 << 23, QUIET = 1 << 22 };
#define SIGN 0x80000000u

double __extendsfdf2(float x) {
    uint32_t bits = (float_bits_t){x}.bits, fraction = bits % HIDDEN_BIT;
    int exponent = bits >> 23 & 255;
    if (exponent == 255) {
        exponent = 2047;
    } else if (exponent) {
        exponent += BIAS_DIFFERENCE;
    } else if (fraction) {
        for (exponent = BIAS_DIFFERENCE + 1; fraction < HIDDEN_BIT; fraction <<= 1) exponent--;
        fraction -= HIDDEN_BIT;
    }
    uint32_t high = (bits & SIGN) | exponent << 20 | fraction >> 3;
    return (double_bits_t){.low = fraction << 29, .high = high}.value;
}

// Rounds to nearest, ties to even.
float __truncdfsf2(double x) {
    double_bits_t parts = {x};
    int exponent = (parts.high >> 20 & 2047) - BIAS_DIFFERENCE;
    // The top 30 bits of the fraction; the last also records whether any lower one is set.
    uint32_t fraction = parts.high << 12 >> 2 | parts.low >> 22 | (parts.low << 10 != 0);
    uint32_t bits = 0;
    if (exponent == 2047 - BIAS_DIFFERENCE && fraction) {
        bits = INFINITE | QUIET | fraction >> 7;
    } else if (exponent >= 255) {
        bits = INFINITE;
    } else if (exponent >= -23) {
        int dropped = exponent > 0 ? 7 : 8 - exponent;
        uint32_t significand = 1u << 30 | fraction, odd = significand >> dropped & 1;
        bits = (significand + (1u << (dropped - 1)) - 1 + odd) >> dropped;
        if (exponent > 0) bits += (exponent - 1) << 23;
    }
    return (float_bits_t){.bits = (parts.high & SIGN) | bits}.value;
}

// Exact up to 2**24, which covers libm's callers: they pass exponents.
double __floatsidf(int i) {
    return __extendsfdf2((float)i);
}
