#include "functions.h"

// The high parts have 16 bits, so their products with an exponent are exact.
#define LN_2 0x1.62e4p-1f
#define LN_2_LOW (1.4286068e-06f)
#define LOG10_2 0x1.3440p-2f
#define LOG10_2_LOW (4.605039e-06f)
#define LOG2_E 1.44269504f
#define LOG10_E 0.434294482f
#define THIRD 0.333333333f
#define THIRD_LOW (-9.934108e-09f)

enum { ROOT_HALF_BITS = 0x3F3504F3 };

// (e^r - 1 - r) / r^2, for |r| < 0.347.
static const float exponential_terms[] = {0.49999994f, 0.16666521f, 0.04166828f, 0.0083686905f,
                                          0.0013819513f};
// (ln(1 + f) - f) / f^2, for 1 + f between sqrt(1/2) and sqrt(2).
static const float logarithm_terms[] = {-0.4999999f,  0.33333948f, -0.2500178f, 0.19962141f,
                                        -0.16570206f, 0.14917217f, -0.1430864f, 0.087374136f};
// (atanh(s) - s - s^3 / 3) / s^5 in powers of s^2, for |s| < 0.172.
static const float atanh_terms[] = {0.20000076f, 0.14273548f, 0.11709695f};

// A number with twice the precision of a float: high + low.
typedef struct {
    float high, low;
} pair_t;

// Exact if the first is the larger in magnitude, or zero.
INLINE pair_t exact_sum(float large, float small) {
    float sum = large + small;
    return (pair_t){sum, (large - sum) + small};
}

INLINE pair_t exact_product(float a, float b) {
    float product = a * b;
    return (pair_t){product, madd(-product, a, b)};
}

// x - k ln 2, for the whole k that makes it smallest. The low part may be as large as 3e-4.
INLINE pair_t without_doublings(float x, int *k) {
    float rounded = madd(ROUNDER, x, LOG2_E), whole = rounded - ROUNDER;
    *k = bits(rounded) - bits(ROUNDER);
    return (pair_t){msub(x, whole, LN_2), whole * -LN_2_LOW};
}

// x 2^k in two steps, since 2^k alone may be out of range.
INLINE float doubled(float x, int k) {
    return x * from_bits(POWER_BITS(k >> 1)) * from_bits(POWER_BITS(k - (k >> 1)));
}

// e^r - 1, for |r| < 0.347.
INLINE float growth(float r) { return madd(r, r * r, POLYNOMIAL(exponential_terms, r)); }

// e^x = 2^k e^r, with r = x - k ln 2.
OUT_OF_LINE float exponential(float x) {
    if (unlikely(level(x) >= POWER_BITS(7))) return from_bits(choose(bits(x), 0, INFINITY_BITS));
    int k;
    pair_t r = without_doublings(x, &k);
    return doubled(1 + growth(r.high + r.low), k);
}

// tanh |x| = g / (g + 2), where g = e^2|x| - 1 is formed without cancellation.
float hyperbolic_tangent(float x) {
    if (level(x) >= POWER_BITS(4)) return flipped(from_bits(ONE_BITS), bits(x));
    int k;
    pair_t r = without_doublings(2 * magnitude(x), &k);
    float scale = from_bits(POWER_BITS(k));
    float g = madd(scale - 1, scale, growth(r.high + r.low));
    return flipped(divide(g, g + 2), bits(x));
}

// The m between sqrt(1/2) and sqrt(2) for which x = 2^k m, given x > 0.
INLINE float fraction_near_one(float x, float *k) {
    int lift = 0;
    if (unlikely(bits(x) < POWER_BITS(-126))) x *= 0x1p32f, lift = 32;
    int exponent = (bits(x) - ROOT_HALF_BITS) >> 23;
    *k = (float)(exponent - lift);
    return from_bits(bits(x) - exponent * (1 << 23));
}

// log x = k log 2 + ln m log e, in the base in which 2 and e have the given logarithms.
static OUT_OF_LINE float logarithm_in_base(float x, float of_2, float of_2_low, float of_e) {
    if (unlikely(bits(x) <= 0)) return from_bits(is_zero(x) ? INFINITY_BITS | INT32_MIN : NAN_BITS);
    float k, f = fraction_near_one(x, &k) - 1;
    float ln_m = madd(f, f * f, POLYNOMIAL(logarithm_terms, f));
    return madd(madd(k * of_2_low, ln_m, of_e), k, of_2);
}

float logarithm(float x) { return logarithm_in_base(x, LN_2, LN_2_LOW, 1); }
float logarithm_2(float x) { return logarithm_in_base(x, 1, 0, LOG2_E); }
float logarithm_10(float x) { return logarithm_in_base(x, LOG10_2, LOG10_2_LOW, LOG10_E); }

// ln x to about 33 bits, for x > 0: k ln 2 + 2 atanh(s), with s = (m - 1) / (m + 1).
// The first two terms of atanh, s and s^3 / 3, are kept as pairs.
INLINE pair_t fine_logarithm(float x) {
    float k, f = fraction_near_one(x, &k) - 1;
    float inverse = reciprocal(f + 2), s = f * inverse;
    float s_low = inverse * msub(f - (s + s), s, f);

    pair_t square = exact_product(s, s), cube = exact_product(square.high, s);
    pair_t third = exact_product(cube.high, THIRD);
    float low = madd(third.low, madd(cube.low, square.low, s), THIRD);
    low = madd(low, cube.high, madd(THIRD_LOW, square.high, POLYNOMIAL(atanh_terms, square.high)));
    low += madd(s_low, s_low, madd(square.high, square.high, square.high));  // atanh's slope

    pair_t atanh = exact_sum(s, third.high);
    pair_t sum = exact_sum(k * LN_2, 2 * atanh.high);
    return exact_sum(sum.high, madd(madd(sum.low, 2, atanh.low + low), k, LN_2_LOW));
}

// e^(y ln x), for x > 0. The error before the last rounding is under half an ulp, so a result that
// a float can hold comes out exact.
INLINE float positive_power(float x, float y) {
    pair_t ln_x = fine_logarithm(x), t = exact_product(y, ln_x.high);
    if (unlikely(level(t.high) >= POWER_BITS(7))) return exponential(t.high);
    int k;
    pair_t r = without_doublings(t.high, &k);
    r = exact_sum(r.high, r.low + madd(t.low, y, ln_x.low));
    pair_t linear = exact_sum(1, r.high);
    float low = madd(linear.low, r.low, linear.high);
    low = madd(low, r.high * r.high, POLYNOMIAL(exponential_terms, r.high));
    return doubled(linear.high + low, k);
}

float power(float x, float y) {
    if (bits(y) == POWER_BITS(1)) return x * x;
    if (is_zero(y)) return from_bits(ONE_BITS);
    int32_t sign = 0;
    if (is_negative(x) && level(y) < POWER_BITS(24)) {  // any larger y is even
        int whole = (int)y;
        if (bits((float)whole) == bits(y)) {
            sign = whole & 1 ? INT32_MIN : 0;
        } else if (!is_zero(x)) {
            return from_bits(NAN_BITS);
        }
    }
    if (is_zero(x)) return from_bits(sign | choose(bits(y), INFINITY_BITS, 0));
    return flipped(positive_power(magnitude(x), y), sign);
}
