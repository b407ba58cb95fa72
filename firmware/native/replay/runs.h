// Runs of steps on single numbers, which lie in the arena at 16-bit offsets in bytes.
#pragma once

#include "vectors.h"

// The bits of a number, straight from memory.
INLINE uint32_t word_at(const float *arena, unsigned offset) {
    typedef uint32_t __attribute__((may_alias)) any_word_t;
    return *(const any_word_t *)at(arena, offset);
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

static OUT_OF_LINE status_t divide_each(float *arena, const uint16_t *next, size_t count) {
    int32_t inverted = ONE_BITS;  // the last divisor, which often serves several times
    float inverse = from_bits(ONE_BITS);
    for (; count; count--, next += 3) {
        float x = *at(arena, next[1]), y = *at(arena, next[2]), result;
        if (bits(y) != inverted && likely(is_between(level(y), -50, 50)))
            inverted = bits(y), inverse = rough_quotient(from_bits(ONE_BITS), y);
        result = x * inverse;
        result = madd(result, inverse, msub(x, result, y));
        if (unlikely(bits(y) != inverted || !is_between(level(x), -50, 50))) {
            if (!is_finite(x) || !is_finite(y)) return RANGE;
            if (!is_finite(result = combine_entries(x, y, DIVIDE))) return RANGE;
        }
        *at(arena, *next) = result;
    }
    return OK;
}

static OUT_OF_LINE status_t take_roots(float *arena, const uint16_t *next, size_t count) {
    for (; count; count--, next += 2) {
        float x = *at(arena, next[1]), result = root_from_inverse(x, inverse_root(x));
        if (unlikely(!is_between(bits(x), -100, 128))) {
            if (!is_finite(x)) return RANGE;
            if (x < 0) return UNDEFINED;
            result = square_root(x);
        }
        *at(arena, *next) = result;
    }
    return OK;
}
