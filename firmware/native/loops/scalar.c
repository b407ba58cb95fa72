#include "scalar.h"

// The compiler works the table out. Entry i serves the middle of a 128th of [2, 4) or [1, 2).
#define MIDDLE(i) ((1 + ((i) % 128 + 0.5) / 128) * ((i) < 128 ? 2 : 1))
#define HERON(root, x) (0.5 * (root) + 0.5 * (x) / (root))
#define ROOT(x) HERON(HERON(0.6875 + (x) / 3, x), x)
// The bits of a float in [0.5, 1), raised by what inverse_root_seed subtracts for that range.
#define SEED(i) (uint32_t)((125 + 2 / ROOT(MIDDLE(i)) + ((i) < 128 ? 64 : 63)) * 0x1p23)
#define SEEDS_4(i) SEED(i), SEED(i + 1), SEED(i + 2), SEED(i + 3)
#define SEEDS_16(i) SEEDS_4(i), SEEDS_4(i + 4), SEEDS_4(i + 8), SEEDS_4(i + 12)
#define SEEDS_64(i) SEEDS_16(i), SEEDS_16(i + 16), SEEDS_16(i + 32), SEEDS_16(i + 48)

const uint32_t inverse_root_seeds[256] = {SEEDS_64(0), SEEDS_64(64), SEEDS_64(128), SEEDS_64(192)};

OUT_OF_LINE float divide(float numerator, float denominator) {
    if (unlikely(!is_tame_divisor(denominator))) {
        int32_t size = level(denominator);
        if (!size) return from_bits(INFINITY_BITS);
        float power = power_toward(size, 0);
        numerator *= power, denominator *= power;
    }
    return mended_quotient(numerator, denominator, rough_quotient(1, denominator));
}

OUT_OF_LINE float square_root(float x) {
    float undo = 1;
    if (unlikely(level(x) < POWER_BITS(-100))) {
        if (is_zero(x)) return 0;
        x *= 0x1p64f, undo = 0x1p-32f;
    }
    return undo * root_from_inverse(x, inverse_root(x));
}

RARE float split(float x, int *exponent) {
    if (is_zero(x) || !is_finite(x)) return x;
    if (level(x) < POWER_BITS(-126)) x *= 0x1p32f, *exponent -= 32;
    *exponent += (level(x) >> 23) - 127;
    return from_bits((bits(x) & ~INFINITY_BITS) | ONE_BITS);
}
