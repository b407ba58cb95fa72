#include "functions.h"

typedef struct {
    float quotient, remainder;
} division_t;

// |x| = significand 2^(exponent - 150), for subnormal numbers too.
INLINE int exponent_of(float x) { return max(level(x) >> 23, 1); }
INLINE uint32_t significand_of(float x) {
    return (uint32_t)(level(x) - ((exponent_of(x) - 1) << 23));
}

// |x| over |y| > 0 by long division of the significands, eight bits at a time. The remainder is
// exact, and so is a quotient up to 2^24.
static OUT_OF_LINE division_t long_division(float x, float y) {
    if (level(x) < level(y)) return (division_t){0, magnitude(x)};
    uint32_t rest = significand_of(x), divisor = significand_of(y);
    float quotient = (float)(int32_t)(rest / divisor);
    rest %= divisor;
    for (int left = exponent_of(x) - exponent_of(y); left > 0; left -= 8) {
        int step = min(left, 8);
        rest <<= step;
        quotient = madd((float)(int32_t)(rest / divisor), quotient, from_bits(POWER_BITS(step)));
        rest %= divisor;
    }
    float remainder = (float)(int32_t)rest * 0x1p-23f * from_bits(exponent_of(y) << 23);
    return (division_t){quotient, remainder};
}

// Whether the floor is one further from zero than the long division's quotient.
INLINE bool steps_down(float x, float y, division_t division) {
    return (bits(x) ^ bits(y)) < 0 && !is_zero(division.remainder);
}

float floor_remainder(float x, float y) {
    if (is_zero(y)) return from_bits(NAN_BITS);
    division_t division = long_division(x, y);
    if (steps_down(x, y, division)) division.remainder = magnitude(y) - division.remainder;
    return flipped(division.remainder, bits(y));
}

float floor_quotient(float x, float y) {
    int32_t sign = bits(x) ^ bits(y);
    if (is_zero(y)) return flipped(from_bits(is_zero(x) ? NAN_BITS : INFINITY_BITS), sign);
    division_t division = long_division(x, y);
    if (steps_down(x, y, division)) division.quotient += 1;
    return flipped(division.quotient, sign);
}
