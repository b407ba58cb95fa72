// Runs of steps on single numbers, which lie in the arena at 16-bit offsets in bytes.
#pragma once

#include "replay.h"

// The bits of a number, straight from memory.
INLINE uint32_t word_at(const float *arena, unsigned offset) {
    return *(const uint32_t *)at(arena, offset);
}

#ifdef __XTENSA__
// The next offsets are read while the product is under way, so the last round reads past the run,
// where READ_AHEAD leaves room. GCC's own order takes nearly twice as long.
INLINE void multiply_and_add(float *arena, const uint16_t *next, size_t count) {
    unsigned out, a = next[1], b = next[2], c = next[3];
    float x, y, z;
    __asm__ volatile(
        "loop %[count], 1f\n"
        "lsx %[x], %[arena], %[a]\n"
        "lsx %[y], %[arena], %[b]\n"
        "lsx %[z], %[arena], %[c]\n"
        "l16ui %[out], %[next], 0\n"
        "madd.s %[z], %[x], %[y]\n"
        "l16ui %[a], %[next], 10\n"
        "l16ui %[b], %[next], 12\n"
        "l16ui %[c], %[next], 14\n"
        "addi %[next], %[next], 8\n"
        "ssx %[z], %[arena], %[out]\n"
        "1:"
        : [next] "+&r"(next), [out] "=&r"(out), [a] "+&r"(a), [b] "+&r"(b), [c] "+&r"(c),
          [x] "=&f"(x), [y] "=&f"(y), [z] "=&f"(z)
        : [arena] "r"(arena), [count] "r"(count)
        : "memory");
}

INLINE void move(float *arena, const uint16_t *next, size_t count) {
    unsigned out, a;
    float x;
    __asm__ volatile(
        "loop %[count], 1f\n"
        "l16ui %[a], %[next], 2\n"
        "l16ui %[out], %[next], 0\n"
        "lsx %[x], %[arena], %[a]\n"
        "addi %[next], %[next], 4\n"
        "ssx %[x], %[arena], %[out]\n"
        "1:"
        : [next] "+&r"(next), [out] "=&r"(out), [a] "=&r"(a), [x] "=&f"(x)
        : [arena] "r"(arena), [count] "r"(count)
        : "memory");
}
#else
INLINE void multiply_and_add(float *arena, const uint16_t *next, size_t count) {
    for (; count; count--, next += 4)
        *at(arena, *next) = madd(*at(arena, next[3]), *at(arena, next[1]), *at(arena, next[2]));
}

INLINE void move(float *arena, const uint16_t *next, size_t count) {
    for (; count; count--, next += 2) *at(arena, *next) = *at(arena, next[1]);
}
#endif

// The inputs of these have been checked, so one that is not finite is a result that overflowed.

INLINE status_t store(float *arena, const uint16_t *next, size_t count) {
    uint32_t largest = 0;  // of the bits after the sign
    for (const uint16_t *input = next + 1, *end = input + 2 * count; input != end; input += 2) {
        uint32_t its_bits = word_at(arena, *input) << 1;
        largest = its_bits > largest ? its_bits : largest;
    }
    if (unlikely(largest >> 1 >= INFINITY_BITS)) return RANGE;
    move(arena, next, count);
    return OK;
}

// Zero if the quick steps below can neither overflow nor underflow with this number.
INLINE uint32_t is_extreme(float x) {
    return (((uint32_t)bits(x) << 1) - 2u * POWER_BITS(-32)) >> 30;
}

// The same, but a plain zero will do.
INLINE uint32_t is_extreme_numerator(float x) {
    uint32_t extreme = is_extreme(x), its_bits = (uint32_t)bits(x);
    return extreme < its_bits ? extreme : its_bits;
}

INLINE float quick_quotient(float x, float y) {
    float inverse = rough_quotient(1, y), rough = x * inverse;
    return madd(rough, inverse, msub(x, rough, y));
}

static RARE status_t work_with_care(float *arena, const uint16_t *next, int form) {
    float x = *at(arena, next[1]), y = *at(arena, next[width_of(form) - 1]);
    if (!is_finite(x) || !is_finite(y)) return RANGE;
    if (form == ROOTS && x < 0) return UNDEFINED;
    float result = form == ROOTS ? square_root(x) : combine_entries(x, y, DIVIDE);
    *at(arena, *next) = result;
    return is_finite(result) ? OK : RANGE;
}

// Two at a time, so that each fills the other's waits. No result of such a run is an input of it.
INLINE status_t work_in_pairs(float *arena, const uint16_t *p, size_t count, int form) {
    int width = width_of(form);
    for (const uint16_t *last = p + width * (count - 1); p <= last;) {
        const uint16_t *q = p == last ? p : p + width;
        float x = *at(arena, p[1]), y = *at(arena, q[1]);
        uint32_t needs_care;
        if (form == ROOTS) {
            needs_care = is_extreme(x) | is_extreme(y) | (uint32_t)(bits(x) | bits(y)) >> 31;
            x = root_from_inverse(x, inverse_root(x)), y = root_from_inverse(y, inverse_root(y));
        } else {
            float under_x = *at(arena, p[2]), under_y = *at(arena, q[2]);
            needs_care = is_extreme(under_x) | is_extreme(under_y) | is_extreme_numerator(x) |
                         is_extreme_numerator(y);
            x = quick_quotient(x, under_x), y = quick_quotient(y, under_y);
        }
        if (likely(!needs_care)) {
            *at(arena, *p) = x, *at(arena, *q) = y, p = q + width;
        } else {
            status_t status = work_with_care(arena, p, form);
            if (status) return status;
            p += width;
        }
    }
    return OK;
}

static OUT_OF_LINE status_t divide_each(float *arena, const uint16_t *next, size_t count) {
    return work_in_pairs(arena, next, count, QUOTIENTS);
}

static OUT_OF_LINE status_t take_roots(float *arena, const uint16_t *next, size_t count) {
    return work_in_pairs(arena, next, count, ROOTS);
}
