// The elementary functions. Each takes any finite floats and is within 4 ulp. The result is an
// infinity at an overflow or a pole, and NaN outside the domain. Zeros are signed as in numpy.
#pragma once

#include "scalar.h"

float exponential(float x);
float hyperbolic_tangent(float x);
float logarithm(float x);
float logarithm_2(float x);
float logarithm_10(float x);
float power(float x, float y);

float sine(float x);
float cosine(float x);
float tangent(float x);

float arc_sine(float x);
float arc_cosine(float x);
float arc_tangent(float x);
float arc_tangent_2(float y, float x);
float hypotenuse(float x, float y);

// numpy's x % y and x // y.
float floor_remainder(float x, float y);
float floor_quotient(float x, float y);

// The rest is shared by the files of this folder.

enum { NAN_BITS = INFINITY_BITS | 1 << 22 };

// pi / 2 is the sum of these.
#define HALF_PI 1.5707964f
#define HALF_PI_LOW (-4.371139e-08f)
#define HALF_PI_LOWEST (-1.7151245e-15f)

// Adding this rounds a float below 2^22 to a whole number, which the sum's low bits then hold.
#define ROUNDER 0x1.8p23f

// Negates x if the top bit of `sign` is set.
INLINE float flipped(float x, int32_t sign) { return from_bits(bits(x) ^ (sign & INT32_MIN)); }

// terms[0] + terms[1] x + ... Each array of terms is a minimax fit, on the stated range, for the
// relative error of the function that it serves.
#define POLYNOMIAL(terms, x) horner(terms, sizeof(terms) / sizeof(float), x)

INLINE float horner(const float *terms, int count, float x) {
    float sum = terms[count - 1];
#pragma GCC unroll 8
    for (int i = count - 2; i >= 0; i--) sum = madd(terms[i], sum, x);
    return sum;
}
