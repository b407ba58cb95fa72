// Plane rotations, in the form of `rotate` in loops_portable.h.
#pragma once

#include "vectors.h"

// A list of rotations that all involve one line, x, which starts as line `first` and ends as line
// `last`. Each takes y from its own line and stores it `lag` further on; all three are in bytes.
void rotate_all(const lines_t *lines, int first, int last, int lag, const rotation_t *list, int n);

// Turns [[p, between], [between, q]] diagonal by the smaller angle.
typedef struct {
    float c, s;
    float shift;  // p gains this and q loses it
} jacobi_t;

// `gap` is p - q. Neither it nor `between` may pass 2^124, nor may both be under 2^-125.
INLINE void jacobi_angle(jacobi_t *out, float gap, float between) {
    int32_t gap_level = level(gap), between_level = level(between);
    if (between_level < gap_level - (13 << 22)) {
        // Below 2^-6.5, the series in between / gap is exact to rounding by its second term.
        float x = rough_quotient(between, gap), square = x * x, bend = -1.5f * x;
        out->shift = x * between;
        out->c = madd(1, -0.5f, square), out->s = madd(x, bend, square);
        return;
    }
    float unit = from_bits((2 * ONE_BITS - max(gap_level, between_level)) & INFINITY_BITS);
    float g = (between + between) * unit, d = gap * unit;
    float g_squared = g * g, hypot_squared = madd(g_squared, d, d);
    float seed = inverse_root_seed(hypot_squared);
    float rough = hypot_squared * seed;
    float error = msub(1, rough, seed), base = magnitude(d) + rough;
    float scaled_error = rough * error, series = madd(0.5f, error, 0.375f);
    float u = madd(base, scaled_error, series);  // tan = g / u, where u = |d| + hypot
    float hypot = madd(rough, scaled_error, series);
    float norm = inverse_root(madd(g_squared, u, u));
    float s = (is_negative(gap) ? -g : g) * norm;
    out->c = u * norm, out->s = s;
    out->shift = s * (norm * (hypot * (between + between)));  // 1 / c = 2 hypot norm
}

// c and s with c f + s g = r >= 0 and s f - c g = 0; returns r. For |f|, |g| < 2^63.
INLINE float givens(float f, float g, float *c, float *s) {
    float square = madd(g * g, f, f);
    if (unlikely(bits(square) < POWER_BITS(-120))) {
        *c = 1, *s = 0;
        return f;
    }
    float inverse = inverse_root(square);
    *c = f * inverse, *s = g * inverse;
    return square * inverse;
}

// What the corner entry of [[corner, between], [between, corner - gap]] gains on becoming the
// nearer eigenvalue: Wilkinson's shift. For 2^-63 < hypot(gap, between) < 2^63.
INLINE float shift_of_corner(float gap, float between) {
    float half = 0.5f * gap, square = between * between, sum = madd(square, half, half);
    return rough_quotient(square, half + with_sign_of(sum * inverse_root(sum), gap));
}
