#include "functions.h"

// (atan t - t) / t^3 in powers of t^2, for |t| <= 1.
static const float arc_tangent_terms[] = {-0.33333153f,  0.19993769f,  -0.14211024f, 0.10665893f,
                                          -0.075519934f, 0.043209426f, -0.01636652f, 0.0029203598f};

// The angle to the nearest axis, from the smaller coordinate over the larger, is added to that
// axis's own angle or taken from it.
OUT_OF_LINE float arc_tangent_2(float y, float x) {
    int32_t small = min(level(x), level(y)), large = max(level(x), level(y));
    // Scaled, so that the division's correction does not underflow.
    float scale = power_toward(large, 0);
    float t = large ? divide(from_bits(small) * scale, from_bits(large) * scale) : from_bits(0);
    float angle = madd(t, t * t * t, POLYNOMIAL(arc_tangent_terms, t * t));
    if (level(y) > level(x)) {
        angle = HALF_PI + (HALF_PI_LOW - flipped(angle, bits(x)));
    } else if (is_negative(x)) {
        angle = 2 * HALF_PI + (2 * HALF_PI_LOW - angle);
    }
    return flipped(angle, bits(y));
}

float arc_tangent(float x) { return arc_tangent_2(x, 1); }

// sqrt(1 - x^2). The fused product loses nothing when |x| is near 1.
INLINE float other_leg(float x) { return square_root(msub(1, x, x)); }

float arc_sine(float x) {
    return level(x) > ONE_BITS ? from_bits(NAN_BITS) : arc_tangent_2(x, other_leg(x));
}

float arc_cosine(float x) {
    return level(x) > ONE_BITS ? from_bits(NAN_BITS) : arc_tangent_2(other_leg(x), x);
}

// A power of two brings the larger near 1, where its square is safe.
float hypotenuse(float x, float y) {
    float scale = power_toward(max(level(x), level(y)), 0);
    x *= scale, y *= scale;
    return square_root(madd(x * x, y, y)) * inverse_of_power(scale);
}
