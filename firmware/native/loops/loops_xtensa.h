// The inner loops for the ESP32-S3; loops_portable.h states what each one does.
//
// The core issues one instruction a cycle and a float result is ready after four, so each loop
// keeps several independent chains going. lsxp and ssxp load or store and then step the pointer.
// A register that the text names must be in the list of clobbers. The assembler aligns each loop;
// an underscore keeps it from shortening the first instruction and moving the start.
#pragma once
// clang-format off

#define LOOP(count, body) "loopgtz " count ", 9f\n" body "9:\n"
// The odd entry first, then the rest in pairs.
#define PAIRS(one, two) "bbci %[n], 0, 8f\n" one "8:\n" LOOP("%[half]", two)
#define COUNTS(count) [n] "r"(count), [half] "r"((count) >> 1)
#define LOAD(f, pointer, step) "lsxp " #f ", %[" #pointer "], %[" #step "]\n"
#define STORE(f, pointer, step) "ssxp " #f ", %[" #pointer "], %[" #step "]\n"
#define MOVING(pointer) [pointer] "+&r"(pointer)
#define FIXED(value) [value] "r"(value)
#define MOVING_FLOAT(value) [value] "+&f"(value)
#define FIXED_FLOAT(value) [value] "f"(value)
#define F0_TO_F3 "f0", "f1", "f2", "f3"
#define F4_TO_F7 "f4", "f5", "f6", "f7"
#define F8_TO_F11 "f8", "f9", "f10", "f11"
#define F12_TO_F15 "f12", "f13", "f14", "f15"

INLINE float subtract_dot(float sum, const float *x, int dx, const float *y, int dy, int n) {
    __asm__ volatile(LOOP("%[n]", LOAD(f1, x, dx) LOAD(f2, y, dy) "msub.s %[sum], f1, f2\n")
                     : MOVING_FLOAT(sum), MOVING(x), MOVING(y)
                     : FIXED(dx), FIXED(dy), FIXED(n)
                     : "f1", "f2", "memory");
    return sum;
}

#define SQUARE(sum) LOAD(f2, x, dx) "madd.s %[" #sum "], f2, f2\n"

INLINE float squares(const float *x, int dx, int n) {
    float odd, even;
    __asm__ volatile("const.s %[odd], 0\nconst.s %[even], 0\n"
                     PAIRS(SQUARE(odd), SQUARE(odd) SQUARE(even))
                     : [odd] "=&f"(odd), [even] "=&f"(even), MOVING(x)
                     : FIXED(dx), COUNTS(n)
                     : "f2", "memory");
    return odd + even;
}

INLINE void add_two_squares(float sums[2], const float *x, const float *y, int step, int n) {
    __asm__ volatile(LOOP("%[n]", LOAD(f2, x, step) "madd.s %[s0], f2, f2\n"
                                  LOAD(f2, y, step) "madd.s %[s1], f2, f2\n")
                     : [s0] "+&f"(sums[0]), [s1] "+&f"(sums[1]), MOVING(x), MOVING(y)
                     : FIXED(step), FIXED(n)
                     : "f2", "memory");
}

INLINE void set(float *y, int dy, int n, float value) {
    __asm__ volatile(LOOP("%[n]", STORE(%[value], y, dy))
                     : MOVING(y)
                     : FIXED(dy), FIXED(n), FIXED_FLOAT(value)
                     : "memory");
}

INLINE void copy(float *y, int dy, const float *x, int dx, int n) {
    __asm__ volatile(LOOP("%[n]", LOAD(f0, x, dx) STORE(f0, y, dy))
                     : MOVING(x), MOVING(y)
                     : FIXED(dx), FIXED(dy), FIXED(n)
                     : "f0", "memory");
}

INLINE void magnitudes_into(float *y, int dy, const float *x, int dx, int n) {
    __asm__ volatile(LOOP("%[n]", LOAD(f0, x, dx) "abs.s f0, f0\n" STORE(f0, y, dy))
                     : MOVING(x), MOVING(y)
                     : FIXED(dx), FIXED(dy), FIXED(n)
                     : "f0", "memory");
}

INLINE void swap_across(float *x, int dx, float *y, int dy, int n) {
    __asm__ volatile(LOOP("%[n]", "lsi f0, %[x], 0\nlsi f1, %[y], 0\n"
                                  STORE(f1, x, dx) STORE(f0, y, dy))
                     : MOVING(x), MOVING(y)
                     : FIXED(dx), FIXED(dy), FIXED(n)
                     : "f0", "f1", "memory");
}

#define SCALED(f) LOAD(f, x, dx) "mul.s " #f ", " #f ", %[factor]\n"

INLINE void scale_into(float *y, int dy, const float *x, int dx, int n, float factor) {
    __asm__ volatile(PAIRS(SCALED(f1) STORE(f1, y, dy),
                           SCALED(f1) SCALED(f2) STORE(f1, y, dy) STORE(f2, y, dy))
                     : MOVING(x), MOVING(y)
                     : FIXED(dx), FIXED(dy), COUNTS(n), FIXED_FLOAT(factor)
                     : "f1", "f2", "memory");
}

#define SUM(f) LOAD(f, x, dx) LOAD(f3, y, dy) "madd.s " #f ", f3, %[factor]\n"
#define PRODUCT(f) LOAD(f, x, dx) LOAD(f3, y, dy) "mul.s " #f ", " #f ", f3\n"
#define EACH(operation) \
    PAIRS(operation(f1) STORE(f1, z, dz), \
          operation(f1) operation(f2) STORE(f1, z, dz) STORE(f2, z, dz))

INLINE void add_into(float *z, int dz, const float *x, int dx, const float *y, int dy, int n,
                     float factor) {
    __asm__ volatile(EACH(SUM)
                     : MOVING(x), MOVING(y), MOVING(z)
                     : FIXED(dx), FIXED(dy), FIXED(dz), COUNTS(n), FIXED_FLOAT(factor)
                     : "f1", "f2", "f3", "memory");
}

INLINE void multiply_into(float *z, int dz, const float *x, int dx, const float *y, int dy, int n) {
    __asm__ volatile(EACH(PRODUCT)
                     : MOVING(x), MOVING(y), MOVING(z)
                     : FIXED(dx), FIXED(dy), FIXED(dz), COUNTS(n)
                     : "f1", "f2", "f3", "memory");
}

// The step fills the wait for the comparison, so `past` is one step beyond the best entry.
#define FIND(first_best, comparison)                                                      \
    const float *past = at(x, dx);                                                        \
    __asm__ volatile(first_best                                                           \
                     LOOP("%[n]", "lsi f1, %[x], 0\n" comparison "add %[x], %[x], %[dx]\n" \
                                  "movt.s f0, f1, b0\nmovt %[past], %[x], b0\n")          \
                     : MOVING(x), MOVING(past)                                            \
                     : FIXED(dx), FIXED(n)                                                \
                     : "f0", "f1", "b0", "memory");                                       \
    return at(past, -dx)

INLINE const float *find_largest(const float *x, int dx, int n) {
    FIND("const.s f0, 0\n", "abs.s f1, f1\nolt.s b0, f0, f1\n");
}

INLINE const float *find_lowest(const float *x, int dx, int n) {
    FIND("lsi f0, %[x], 0\n", "olt.s b0, f1, f0\n");
}

INLINE const float *find_highest(const float *x, int dx, int n) {
    FIND("lsi f0, %[x], 0\n", "olt.s b0, f0, f1\n");
}

INLINE void find_extremes(const float *x, int dx, int n, int32_t *highest, uint32_t *lowest) {
    int32_t high = 0, entry;
    uint32_t low = 1u << 31;
    __asm__ volatile(LOOP("%[n]", "l32i %[entry], %[x], 0\nadd %[x], %[x], %[dx]\n"
                                  "max %[high], %[high], %[entry]\nmaxu %[low], %[low], %[entry]\n")
                     : MOVING(x), MOVING(high), MOVING(low), [entry] "=&r"(entry)
                     : FIXED(dx), FIXED(n)
                     : "memory");
    *highest = high, *lowest = low;
}

INLINE int32_t compare(const float *x, const float *y, int dy, int n) {
    int32_t differences = 0, p, q;
    __asm__ volatile(LOOP("%[n]", "l32i %[p], %[x], 0\nl32i %[q], %[y], 0\naddi %[x], %[x], 4\n"
                                  "add %[y], %[y], %[dy]\nxor %[p], %[p], %[q]\n"
                                  "or %[differences], %[differences], %[p]\n")
                     : MOVING(x), MOVING(y), MOVING(differences), [p] "=&r"(p), [q] "=&r"(q)
                     : FIXED(dy), FIXED(n)
                     : "memory");
    return differences;
}

#define TWO(step) step(0) step(1)
#define FOUR(step) step(0) step(1) step(2) step(3)
#define FOUR_LINES(a, between)                                  \
    __typeof__(a) a0 = a, a1 = at(a0, between), a2 = at(a1, between), a3 = at(a2, between)
#define MOVING_LINES MOVING(a0), MOVING(a1), MOVING(a2), MOVING(a3)
#define DOT_STEP(i) LOAD(f5, a##i, along) "msub.s %[s" #i "], f4, f5\n"

INLINE void subtract_four_dots(float sums[4], const float *a, int between, int along,
                               const float *x, int dx, int n) {
    FOUR_LINES(a, between);
    __asm__ volatile(LOOP("%[n]", LOAD(f4, x, dx) FOUR(DOT_STEP))
                     : [s0] "+&f"(sums[0]), [s1] "+&f"(sums[1]), [s2] "+&f"(sums[2]),
                       [s3] "+&f"(sums[3]), MOVING_LINES, MOVING(x)
                     : FIXED(along), FIXED(dx), FIXED(n)
                     : "f4", "f5", "memory");
}

INLINE void subtract_two_dots(float sums[2], const float *a0, int between, int along,
                              const float *x, int dx, int n) {
    const float *a1 = at(a0, between);
    __asm__ volatile(LOOP("%[n]", LOAD(f4, x, dx) DOT_STEP(0) DOT_STEP(1))
                     : [s0] "+&f"(sums[0]), [s1] "+&f"(sums[1]), MOVING(a0), MOVING(a1), MOVING(x)
                     : FIXED(along), FIXED(dx), FIXED(n)
                     : "f4", "f5", "memory");
}

// Line i is worked on in register f1i.
#define ADD_X(i) "lsi f1" #i ", %[a" #i "], 0\nmadd.s f1" #i ", %[u" #i "], f14\n"
#define ADD_Y(i) "madd.s f1" #i ", %[v" #i "], f15\n"
#define PUT_BACK(i) STORE(f1##i, a##i, along)
#define FACTORS(u) [u##0] "f"(u[0]), [u##1] "f"(u[1]), [u##2] "f"(u[2]), [u##3] "f"(u[3])

INLINE void add_to_four_lines(float *a, int between, int along, const float u[4], const float *x,
                              int dx, int n) {
    FOUR_LINES(a, between);
    __asm__ volatile(LOOP("%[n]", LOAD(f14, x, dx) FOUR(ADD_X) FOUR(PUT_BACK))
                     : MOVING_LINES, MOVING(x)
                     : FACTORS(u), FIXED(along), FIXED(dx), FIXED(n)
                     : "f10", "f11", "f12", "f13", "f14", "memory");
}

INLINE void add_to_two_lines(float *a0, int between, int along, const float u[2], const float *x,
                             int dx, int n) {
    float *a1 = at(a0, between);
    __asm__ volatile(LOOP("%[n]", LOAD(f14, x, dx) TWO(ADD_X) TWO(PUT_BACK))
                     : MOVING(a0), MOVING(a1), MOVING(x)
                     : [u0] "f"(u[0]), [u1] "f"(u[1]), FIXED(along), FIXED(dx), FIXED(n)
                     : "f10", "f11", "f14", "memory");
}

INLINE void add_two_to_four_columns(float *a, int along, const float u[4], const float *x,
                                    const float v[4], const float *y, int n) {
    FOUR_LINES(a, FLOAT);
    __asm__ volatile(LOOP("%[n]", "lsip f14, %[x], 4\nlsip f15, %[y], 4\n"
                                  FOUR(ADD_X) FOUR(ADD_Y) FOUR(PUT_BACK))
                     : MOVING_LINES, MOVING(x), MOVING(y)
                     : FACTORS(u), FACTORS(v), FIXED(along), FIXED(n)
                     : "f10", "f11", F12_TO_F15, "memory");
}

// Twelve sums, three entries of b and one of a fill all sixteen registers: 19 cycles for 12.
#define TILE(row) row(0, f0, f1, f2) row(1, f3, f4, f5) row(2, f6, f7, f8) row(3, f9, f10, f11)
#define TILE_CLEAR(i, p, q, r) "const.s " #p ", 0\nconst.s " #q ", 0\nconst.s " #r ", 0\n"
#define TILE_STEP(i, p, q, r) \
    LOAD(f15, a##i, along) \
    "madd.s " #p ", f15, f12\nmadd.s " #q ", f15, f13\nmadd.s " #r ", f15, f14\n"
#define TILE_STORE(i, p, q, r) \
    "ssi " #r ", %[out], 8\nssi " #q ", %[out], 4\n" STORE(p, out, out_between)

INLINE void multiply_tile(float *out, int out_between, const float *a, int between, int along,
                          const float *b0, int b_between, int b_along, int n) {
    FOUR_LINES(a, between);
    const float *b1 = at(b0, b_between), *b2 = at(b1, b_between);
    __asm__ volatile(TILE(TILE_CLEAR)
                     LOOP("%[n]", LOAD(f12, b0, b_along) LOAD(f13, b1, b_along)
                                  LOAD(f14, b2, b_along) TILE(TILE_STEP))
                     TILE(TILE_STORE)
                     : MOVING_LINES, MOVING(b0), MOVING(b1), MOVING(b2), MOVING(out)
                     : FIXED(along), FIXED(b_along), FIXED(out_between), FIXED(n)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, F12_TO_F15, "memory");
}

// A rotation of one entry: h holds x's entry and o gets y's.
#define SPREAD(h, o) "mul.s " #o ", %[s], " #h "\nmul.s " #h ", %[c], " #h "\n"
#define MIX(h, o) LOAD(f10, y, step) "msub.s " #o ", %[c], f10\nmadd.s " #h ", %[s], f10\n"
#define PUT(h, o) STORE(o, y_out, step)
#define TAKE(h, o) LOAD(h, x, step)
#define GIVE(h, o) STORE(h, x_out, step)
#define TAKE_AND_SPREAD(h, o) TAKE(h, o) SPREAD(h, o)
#define PUT_AND_GIVE(h, o) PUT(h, o) GIVE(h, o)
#define LANES_1(step) step(f0, f12)
#define LANES_2(step) LANES_1(step) step(f1, f13)
#define LANES_3(step) LANES_2(step) step(f2, f14)
#define LANES_4(step) LANES_3(step) step(f3, f15)
#define UPPER_LANES(step) UPPER_PAIR(step) step(f6, f14) step(f7, f15)
#define UPPER_PAIR(step) step(f4, f12) step(f5, f13)
#define LANES_6(step) LANES_4(step) UPPER_PAIR(step)
#define LANES_8(step) LANES_4(step) UPPER_LANES(step)
#define ROTATE(lanes) lanes(TAKE_AND_SPREAD) lanes(MIX) lanes(PUT_AND_GIVE)

INLINE void rotate(float *x, float *y, int step, int n, float c, float s) {
    float *x_out = x, *y_out = y;
    __asm__ volatile(PAIRS(ROTATE(LANES_1), ROTATE(LANES_2))
                     : MOVING(x), MOVING(y), MOVING(x_out), MOVING(y_out)
                     : FIXED(step), COUNTS(n), FIXED_FLOAT(c), FIXED_FLOAT(s)
                     : "f0", "f1", "f10", "f12", "f13", "memory");
}

#define ROTATE_AND_DOT_ONE \
    LANES_1(TAKE_AND_SPREAD) LOAD(f11, z, step) LANES_1(MIX) LANES_1(PUT_AND_GIVE) \
    "mul.s %[odd], f0, f11\n"
#define ROTATE_AND_DOT_TWO                                                          \
    ROTATE(LANES_2) LOAD(f10, z, step) "madd.s %[odd], f0, f10\n" LOAD(f11, z, step) \
    "madd.s %[even], f1, f11\n"

INLINE float rotate_and_dot(float *x, float *y, const float *z, int step, int n, float c, float s) {
    float *x_out = x, *y_out = y, odd, even;
    __asm__ volatile("const.s %[odd], 0\nconst.s %[even], 0\n"
                     PAIRS(ROTATE_AND_DOT_ONE, ROTATE_AND_DOT_TWO)
                     : [odd] "=&f"(odd), [even] "=&f"(even), MOVING(x), MOVING(y), MOVING(x_out),
                       MOVING(y_out), MOVING(z)
                     : FIXED(step), COUNTS(n), FIXED_FLOAT(c), FIXED_FLOAT(s)
                     : "f0", "f1", "f10", "f11", "f12", "f13", "memory");
    return odd + even;
}

// The whole step waits on one inverse root, so everything else is done in that root's gaps.
// f4 is -s, f5 is c, f0 is -f, f2 is b and f8 is the next diagonal entry.
INLINE int32_t chase_bulge(float *d, float *e, int n, float g, turn_t *list) {
    float upper = *d, tiny = 0x1p-120f, three_eighths = 0.375f;
    d--, e--;
    const uint32_t *seeds = inverse_root_seeds;
    int32_t least = INFINITY_BITS, u, seed;
    __asm__ volatile(
        "const.s f5, 1\nneg.s f4, f5\n"
        LOOP("%[n]",
             "lsi f10, %[e], 0\nmul.s f0, f4, f10\nmov.s f6, %[tiny]\nmadd.s f6, %[g], %[g]\n"
             "mul.s f2, f5, f10\nlsi f8, %[d], 0\nsub.s f11, %[upper], f8\n"
             "madd.s f6, f0, f0\nadd.s f12, f2, f2\naddi %[d], %[d], -4\n"
             "mul.s f9, f11, f0\n"
             // The seed, as in inverse_root_seed.
             "rfr %[u], f6\nextui %[seed], %[u], 16, 8\naddx4 %[seed], %[seed], %[seeds]\n"
             "l32i %[seed], %[seed], 0\nextui %[u], %[u], 24, 8\nslli %[u], %[u], 23\n"
             "sub %[seed], %[seed], %[u]\nwfr f7, %[seed]\n"
             // r, c, -s and t from the seed, and then each corrected by the seed's error in f10.
             "mul.s f6, f6, f7\nmadd.s f9, f12, %[g]\nconst.s f10, 1\nconst.s f12, 3\n"
             "msub.s f10, f6, f7\nmul.s f5, %[g], f7\nmul.s f4, f0, f7\nmul.s f9, f9, f7\n"
             "madd.s f12, f10, %[three_eighths]\naddi %[e], %[e], -4\n"
             "mul.s f0, f4, f10\nmul.s f7, f9, f10\n"
             "mul.s f11, f5, f10\nmul.s f10, f6, f10\n"
             "madd.s f4, f0, f12\nmadd.s f9, f7, f12\nmadd.s f5, f11, f12\nmadd.s f6, f10, f12\n"
             "neg.s %[g], f2\nmsub.s %[upper], f4, f9\nmadd.s %[g], f5, f9\nmadd.s f8, f4, f9\n"
             "ssi f5, %[list], 4\nssip f4, %[list], 8\n"
             "rfr %[u], f6\nmin %[least], %[least], %[u]\n"
             "ssi f6, %[e], 8\nssi %[upper], %[d], 8\nmov.s %[upper], f8\n")
        "ssi %[upper], %[d], 4\nssi %[g], %[e], 4\n"
        : MOVING(d), MOVING(e), MOVING(list), MOVING(least), MOVING_FLOAT(g), MOVING_FLOAT(upper), [u] "=&r"(u), [seed] "=&r"(seed)
        : FIXED(n), FIXED(seeds), FIXED_FLOAT(tiny), FIXED_FLOAT(three_eighths)
        : "f0", "f2", F4_TO_F7, F8_TO_F11, "f12", "memory");
    return least;
}

// Where three entries or one are left, the last is taken again.
#define CHAIN_TAKE(i) LOAD(f##i, a##i, step)
#define CHAIN_SPREAD(i) "mul.s f1" #i ", %[s], f" #i "\nmul.s f" #i ", %[c], f" #i "\n"
#define CHAIN_MIX(i) LOAD(f4, a##i, step) "msub.s f1" #i ", %[c], f4\nmadd.s f" #i ", %[s], f4\n"
#define CHAIN_PUT(i) "ssx f1" #i ", %[a" #i "], %[back]\n"
#define CHAIN_GIVE(i) "ssx f" #i ", %[a" #i "], %[last]\n"

#define CHAIN(lanes)                                                                     \
    __asm__ volatile(lanes(CHAIN_TAKE)                                                   \
                     LOOP("%[n]", "lsi %[s], %[list], 4\nlsip %[c], %[list], 8\n"        \
                                  lanes(CHAIN_SPREAD) lanes(CHAIN_MIX) lanes(CHAIN_PUT)) \
                     lanes(CHAIN_GIVE)                                                   \
                     : MOVING_LINES, MOVING(list), [c] "=&f"(c), [s] "=&f"(s)            \
                     : FIXED(step), FIXED(n), [back] "r"(-2 * step), [last] "r"(-step)   \
                     : F0_TO_F3, "f4", "f10", "f11", "f12", "f13", "memory")

INLINE void rotate_chain_strip(float *a0, int along, int left, int step, const turn_t *list, int n) {
    float *a1 = left > 1 ? at(a0, along) : a0, *a2 = at(a1, along);
    float *a3 = left > 3 ? at(a2, along) : a2, c, s;
    if (likely(left > 2)) {
        CHAIN(FOUR);
    } else {
        CHAIN(TWO);
    }
}

// x stays in registers through the whole list, so a rotation costs 6 cycles an entry, not 8.
#define TURN(lanes) lanes(SPREAD) lanes(MIX) lanes(PUT)
#define SEQUENCE(lanes, turn)                                                             \
    __asm__ volatile(lanes(TAKE)                                                          \
                     LOOP("%[n]", "_l32i %[y], %[list], 8\nlsi %[s], %[list], 4\n"        \
                                  "lsip %[c], %[list], 12\nadd %[y], %[y], %[base]\n"     \
                                  "add %[y_out], %[y], %[lag]\n" turn)                    \
                     lanes(GIVE)                                                          \
                     : MOVING(x), MOVING(x_out), MOVING(list), [y] "=&r"(y),              \
                       [y_out] "=&r"(y_out), [c] "=&f"(c), [s] "=&f"(s)                   \
                     : FIXED(base), FIXED(lag), FIXED(step), FIXED(n)                     \
                     : F0_TO_F3, F4_TO_F7, "f10", F12_TO_F15, "memory")

INLINE int rotate_strip(float *base, int step, int left, int first, int last, int lag,
                        const rotation_t *list, int n) {
    float *x = at(base, first), *x_out = at(base, last), *y, *y_out, c, s;
    if (likely(takes_eight(left))) {
        SEQUENCE(LANES_8, TURN(LANES_4) TURN(UPPER_LANES));
        return 8;
    }
    if (left >= 6) {
        SEQUENCE(LANES_6, TURN(LANES_4) TURN(UPPER_PAIR));
        return 6;
    }
    if (left >= 3) {
        SEQUENCE(LANES_3, TURN(LANES_3));
        return 3;
    }
    SEQUENCE(LANES_1, TURN(LANES_1));
    return 1;
}
