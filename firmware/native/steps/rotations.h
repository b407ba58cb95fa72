// Plane rotations, in the form of `rotate` in loops_portable.h.
#pragma once

#include "vectors.h"

// A list of rotations that all involve one line, x, which starts as line `first` and ends as line
// `last`. Each takes y from its own line and stores it `lag` further on; all three are in bytes.
void rotate_all(const lines_t *lines, int first, int last, int lag, const rotation_t *list, int n);

// The same where each rotation takes the line `step` beyond the last one's, and x moves along with
// them. Lines that are aligned must have a multiple of four entries.
void rotate_chain(const lines_t *lines, int first, int step, const turn_t *list, int n);

// For lines whose length is a small constant, a loop's set-up would cost more than its work.
#define UNROLLED _Pragma("GCC unroll 4") for

// For n <= 4. All loads come first, since the compiler must assume that x and y may overlap.
INLINE void rotate_short(float *x, float *y, int step, int n, float c, float s) {
    float p[4], q[4];
    UNROLLED (int i = 0; i < n; i++) p[i] = *at(x, i * step), q[i] = *at(y, i * step);
    UNROLLED (int i = 0; i < n; i++) rotate_entry(p + i, q + i, c, s);
    UNROLLED (int i = 0; i < n; i++) *at(x, i * step) = p[i], *at(y, i * step) = q[i];
}

INLINE float dot_short(const float *x, const float *y, int step, int n) {
    float sum = *x * *y;
    UNROLLED (int i = 1; i < n; i++) sum = madd(sum, *at(x, i * step), *at(y, i * step));
    return sum;
}

// Turns [[p, between], [between, q]] diagonal by the smaller angle: p gains `shift`, q loses it.
typedef struct {
    float c, s, shift;
} jacobi_t;

// `gap` is p - q. Below 2^-6.5, the series in x = between / gap is exact to rounding by its second
// term.
INLINE bool is_small_angle(int32_t gap_level, float between) {
    return (int32_t)((uint32_t)level(between) + (13 << 22)) < gap_level;
}

INLINE void small_jacobi_angle(jacobi_t *out, float x, float between) {
    float square = x * x, bend = -1.5f * x;
    out->c = madd(1, -0.5f, square), out->s = madd(x, bend, square), out->shift = x * between;
}

// Up to 2^-2.75 a longer series keeps c^2 + s^2 at 1, and leaves 4 s^4 of `between` behind.
INLINE bool is_moderate_angle(int32_t gap_level, float between) {
    return (int32_t)((uint32_t)level(between) + (11 << 21)) < gap_level;
}

INLINE void moderate_jacobi_angle(jacobi_t *out, float x, float between) {
    float square = x * x, bend = -1.5f * x;
    float s = madd(x, bend, square), sine_squared = s * s, plain = x * between;
    out->shift = msub(plain, plain * square, msub(1, square, msub(2, square, 5)));
    out->c = msub(msub(1, 0.5f, sine_squared), sine_squared * sine_squared,
                  madd(0.125f, sine_squared, 0.0625f));
    out->s = s;
}

// `unit` is a power of two that brings hypot(gap, between) within 2^60 of 1, and `width` is
// |gap| times it. If `order` is negative, c and s change places, which also swaps p and q.
INLINE void scaled_jacobi_angle(jacobi_t *out, float width, float between, float unit,
                                int32_t order) {
    float g = (between + between) * unit, g_squared = g * g;
    float hypot_squared = madd(g_squared, width, width), seed = inverse_root_seed(hypot_squared);
    float rough = hypot_squared * seed, error = msub(1, rough, seed);
    float scaled_error = rough * error, series = madd(0.5f, error, 0.375f);
    float u = madd(width + rough, scaled_error, series);  // tan = g / u, where u = width + hypot
    float norm = inverse_root(madd(g_squared, u, u));
    out->shift = ((u - width) * (between + between) * norm) * (g * norm);  // 1 / c = 2 hypot norm
    if (!__builtin_constant_p(order)) {
        int32_t along = bits(u), across = bits(g);
        u = from_bits(choose(order, across, along)), g = from_bits(choose(order, along, across));
    }
    out->c = u * norm, out->s = g * norm;
}

INLINE float unit_of(int32_t its_level) {
    return from_bits((2 * ONE_BITS - its_level) & INFINITY_BITS);
}

// With no branch, for |gap| and |between| under 2^60; below 2^-62 it rotates too little.
INLINE void any_jacobi_angle(jacobi_t *out, float gap, float between) {
    float turned = from_bits(bits(between) ^ (bits(gap) & INT32_MIN));
    scaled_jacobi_angle(out, magnitude(gap) + 0x1p-62f, turned, 1, 0);
    out->shift = from_bits(bits(out->shift) ^ (bits(gap) & INT32_MIN));
}

// c and s with c f + s g = r >= 0 and s f - c g = 0; returns r. For 2^-63 < hypot(f, g) < 2^63.
INLINE float unguarded_givens(float f, float g, float *c, float *s) {
    float square = madd(g * g, f, f), inverse = inverse_root(square);
    *c = f * inverse, *s = g * inverse;
    return square * inverse;
}

// The same, with no rotation if f and g are next to nothing.
INLINE float givens(float f, float g, float *c, float *s) {
    if (likely(bits(madd(g * g, f, f)) >= POWER_BITS(-120))) return unguarded_givens(f, g, c, s);
    *c = 1, *s = 0;
    return f;
}

// What the corner entry of [[corner, between], [between, corner - gap]] gains on becoming the
// nearer eigenvalue: Wilkinson's shift. For 2^-63 < hypot(gap, between) < 2^62. Its error of
// 2^-9 is no more than what the rest of the matrix adds, and convergence stays cubic.
INLINE float shift_of_corner(float gap, float between) {
    float twice = between + between, sum = madd(twice * twice, gap, gap);
    float turned = from_bits(bits(twice) ^ (bits(gap) & INT32_MIN));
    return rough_quotient(turned * between, madd(magnitude(gap), sum, inverse_root_seed(sum)));
}
