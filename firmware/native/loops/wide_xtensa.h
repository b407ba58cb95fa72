// The wide loops for the ESP32-S3, in the manner of loops_xtensa.h.
#pragma once

#include "wide_instructions.h"
// clang-format off

#define ALL_FLOATS F0_TO_F3, F4_TO_F7, F8_TO_F11, F12_TO_F15
#define MADD(sum, p, q) "madd.s f" #sum ", f" #p ", f" #q "\n"

#define TAKE_ENTRY(i) LOAD(f##i, a##i, along)

INLINE void pack_four_lines(float *to, const float *a, int between, int along, int n) {
    FOUR_LINES(a, between);
    __asm__ volatile(LOOP("%[n]", FOUR(TAKE_ENTRY) STORE_4(0, 1, 2, 3, to) "nop\n")
                     : MOVING_LINES, MOVING(to)
                     : FIXED(along), FIXED(n)
                     : F0_TO_F3, "memory");
}

// A tile's sums are in f0 to f7, and a row of b in f8 to f11.
#define UPPER_ROW(a) MADD(0, a, 8) MADD(1, a, 9) MADD(2, a, 10) MADD(3, a, 11)
#define LOWER_ROW(a) MADD(4, a, 8) MADD(5, a, 9) MADD(6, a, 10) MADD(7, a, 11)
#define PANEL_STEP(upper, lower) \
    LOAD_4_BY(8, 9, 10, 11, b, b_between) UPPER_ROW(upper) LOWER_ROW(lower)
#define LOAD_ROW(p, q, r, s) \
    "lsi f" #s ", %[start], 12\nlsi f" #r ", %[start], 8\nlsi f" #q ", %[start], 4\n" \
    LOAD(f##p, start, start_between)
#define STORE_ROW(p, q, r, s) \
    "ssi f" #q ", %[out], 4\nssi f" #r ", %[out], 8\nssi f" #s ", %[out], 12\n" \
    STORE(f##p, out, out_between)

// The loop over tiles is here too, since GCC would keep its counters on the stack. Each tile
// leaves a1 at the end of its row, `skip` short of the next.
#define PANEL(passes, load, loop, store)                                                      \
    float *out = p->out;                                                                      \
    const float *start = p->start, *a0, *a1 = p->a, *b;                                       \
    int tiles = p->tiles, n = passes;                                                         \
    int skip = p->a_between - p->length * p->a_along, spare;                                  \
    __asm__ volatile("6:\nl32i %[spare], %[p], %[a_between]\nl32i %[b], %[p], %[first_b]\n"   \
                     "mov %[a0], %[a1]\nadd %[a1], %[a1], %[spare]\n"                         \
                     load loop                                                                \
                     "add %[a1], %[a1], %[skip]\naddi %[tiles], %[tiles], -1\n" store         \
                     "bnez %[tiles], 6b\n"                                                    \
                     : MOVING(out), MOVING(start), MOVING(a1), MOVING(tiles), [a0] "=&r"(a0), \
                       [b] "=&r"(b), [spare] "=&r"(spare)                                     \
                     : FIXED(p), FIXED(n), FIXED(skip), [b_between] "r"(p->b_between),        \
                       [out_between] "r"(p->out_between),                                     \
                       [start_between] "r"(p->start_between),                                 \
                       [a_between] "i"(offsetof(panel_t, a_between)),                         \
                       [a_along] "i"(offsetof(panel_t, a_along)),                             \
                       [first_b] "i"(offsetof(panel_t, b))                                    \
                     : ALL_FLOATS, "memory")

// 11 cycles for 8 multiply-adds.
INLINE void multiply_panel(const panel_t *p) {
    PANEL(p->length, "l32i %[spare], %[p], %[a_along]\n" LOAD_ROW(0, 1, 2, 3) LOAD_ROW(4, 5, 6, 7),
          LOOP("%[n]", LOAD(f12, a0, spare) LOAD(f14, a1, spare) PANEL_STEP(12, 14)),
          STORE_ROW(0, 1, 2, 3) STORE_ROW(4, 5, 6, 7));
}

// 20 cycles for 16. A pass's last multiply-add opens the next pass.
INLINE void multiply_aligned_panel(const panel_t *p) {
    PANEL(p->length >> 1,
          LOAD_4_BY(0, 1, 2, 3, start, start_between) LOAD_4_BY(4, 5, 6, 7, start, start_between),
          "const.s f15, 0\nconst.s f11, 0\n"
          LOOP("%[n]", MADD(7, 15, 11) LOAD_2(12, 13, a0) LOAD_2(14, 15, a1) PANEL_STEP(12, 14)
                       LOAD_4_BY(8, 9, 10, 11, b, b_between) UPPER_ROW(13)
                       MADD(4, 15, 8) MADD(5, 15, 9) MADD(6, 15, 10))
          MADD(7, 15, 11),
          STORE_4_BY(0, 1, 2, 3, out, out_between) STORE_4_BY(4, 5, 6, 7, out, out_between));
}

INLINE float wide_squares(const float *x, int eights) {
    float sum;
    __asm__ volatile("const.s f0, 0\nconst.s f1, 0\nconst.s f2, 0\nconst.s f3, 0\nconst.s f7, 0\n"
                     LOOP("%[n]", MADD(3, 7, 7) LOAD_4(4, 5, 6, 7, x)
                                  MADD(0, 4, 4) MADD(1, 5, 5) MADD(2, 6, 6))
                     MADD(3, 7, 7)
                     "add.s f0, f0, f1\nadd.s f2, f2, f3\nadd.s %[sum], f0, f2\n"
                     : [sum] "=f"(sum), MOVING(x)
                     : [n] "r"(2 * eights)
                     : F0_TO_F3, F4_TO_F7, "memory");
    return sum;
}

INLINE float wide_dot(const float *x, const float *y, int fours) {
    float sum;
    __asm__ volatile("const.s f0, 0\nconst.s f1, 0\nconst.s f2, 0\nconst.s f3, 0\n"
                     "const.s f7, 0\nconst.s f11, 0\n"
                     LOOP("%[fours]", MADD(3, 7, 11) LOAD_4(4, 5, 6, 7, x) LOAD_4(8, 9, 10, 11, y)
                                      MADD(0, 4, 8) MADD(1, 5, 9) MADD(2, 6, 10))
                     MADD(3, 7, 11)
                     "add.s f0, f0, f1\nadd.s f2, f2, f3\nadd.s %[sum], f0, f2\n"
                     : [sum] "=f"(sum), MOVING(x), MOVING(y)
                     : FIXED(fours)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, "memory");
    return sum;
}

// `four` leaves its results in the registers that it is given.
#define EIGHT_ENTRIES(four)                                                     \
    LOOP("%[eights]", "_nop\n" four(0, 1, 2, 3) four(4, 5, 6, 7)                \
                      STORE_4(0, 1, 2, 3, z) STORE_4(4, 5, 6, 7, z) "nop\n")
#define WITH_Y(step, p, q, r, s) \
    LOAD_4(p, q, r, s, x) LOAD_4(8, 9, 10, 11, y) step(p, 8) step(q, 9) step(r, 10) step(s, 11)
#define ADD_MULTIPLE(f, g) "madd.s f" #f ", f" #g ", %[factor]\n"
#define TIMES(f, g) "mul.s f" #f ", f" #f ", f" #g "\n"
#define TIMES_FACTOR(f) "mul.s f" #f ", f" #f ", %[factor]\n"
#define FOUR_SUMS(p, q, r, s) WITH_Y(ADD_MULTIPLE, p, q, r, s)
#define FOUR_PRODUCTS(p, q, r, s) WITH_Y(TIMES, p, q, r, s)
#define FOUR_SCALED(p, q, r, s) \
    LOAD_4(p, q, r, s, x) TIMES_FACTOR(p) TIMES_FACTOR(q) TIMES_FACTOR(r) TIMES_FACTOR(s)

INLINE void wide_add_into(float *z, const float *x, const float *y, int eights, float factor) {
    __asm__ volatile(EIGHT_ENTRIES(FOUR_SUMS)
                     : MOVING(x), MOVING(y), MOVING(z)
                     : FIXED(eights), FIXED_FLOAT(factor)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, "memory");
}

INLINE void wide_multiply_into(float *z, const float *x, const float *y, int eights) {
    __asm__ volatile(EIGHT_ENTRIES(FOUR_PRODUCTS)
                     : MOVING(x), MOVING(y), MOVING(z)
                     : FIXED(eights)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, "memory");
}

INLINE void wide_scale_into(float *z, const float *x, int eights, float factor) {
    __asm__ volatile(EIGHT_ENTRIES(FOUR_SCALED)
                     : MOVING(x), MOVING(z)
                     : FIXED(eights), FIXED_FLOAT(factor)
                     : F0_TO_F3, F4_TO_F7, "memory");
}

#define WIDE_DOT_STEP(i) "msub.s %[s" #i "], f4, f1" #i "\n"

INLINE void wide_subtract_four_dots(float sums[4], const float *a, int along, const float *x,
                                    int dx, int n) {
    __asm__ volatile(LOOP("%[n]", LOAD(f4, x, dx) LOAD_4_BY(10, 11, 12, 13, a, along)
                                  FOUR(WIDE_DOT_STEP))
                     : [s0] "+&f"(sums[0]), [s1] "+&f"(sums[1]), [s2] "+&f"(sums[2]),
                       [s3] "+&f"(sums[3]), MOVING(a), MOVING(x)
                     : FIXED(along), FIXED(dx), FIXED(n)
                     : "f4", "f10", "f11", "f12", "f13", "memory");
}

#define ROW_DOT_STEP(i) "msub.s %[s" #i "], f5, f" #i "\n"

INLINE void wide_subtract_four_row_dots(float sums[4], const float *a, int between, const float *x,
                                        int dx, int pairs) {
    FOUR_LINES(a, between);
    __asm__ volatile(LOOP("%[pairs]", LOAD(f4, x, dx) LOAD(f5, x, dx) LOAD_2(10, 0, a0)
                                      LOAD_2(11, 1, a1) LOAD_2(12, 2, a2) LOAD_2(13, 3, a3)
                                      FOUR(WIDE_DOT_STEP) FOUR(ROW_DOT_STEP))
                     : [s0] "+&f"(sums[0]), [s1] "+&f"(sums[1]), [s2] "+&f"(sums[2]),
                       [s3] "+&f"(sums[3]), MOVING_LINES, MOVING(x)
                     : FIXED(dx), FIXED(pairs)
                     : F0_TO_F3, "f4", "f5", "f10", "f11", "f12", "f13", "memory");
}

#define ADD_TO_FOUR(p, q, r, s)                                   \
    LOAD(f8, x, dx) LOAD_4_BY(p, q, r, s, a, along)               \
    "madd.s f" #p ", %[u0], f8\nmadd.s f" #q ", %[u1], f8\n"      \
    "madd.s f" #r ", %[u2], f8\nmadd.s f" #s ", %[u3], f8\n"
#define PUT_FOUR(p, q, r, s) STORE_4_BY(p, q, r, s, out, along)

INLINE void wide_add_to_four_lines(float *a, int along, const float u[4], const float *x, int dx,
                                   int n) {
    float *out = a;
    __asm__ volatile(PAIRS(ADD_TO_FOUR(0, 1, 2, 3) PUT_FOUR(0, 1, 2, 3),
                           ADD_TO_FOUR(0, 1, 2, 3) ADD_TO_FOUR(4, 5, 6, 7)
                           PUT_FOUR(0, 1, 2, 3) PUT_FOUR(4, 5, 6, 7) "nop\n")
                     : MOVING(a), MOVING(out), MOVING(x)
                     : FACTORS(u), FIXED(along), FIXED(dx), COUNTS(n)
                     : F0_TO_F3, F4_TO_F7, "f8", "memory");
}

#define ADD_TO_ROW(u, p, q, r, s, by)                                                       \
    LOAD_4_BY(p, q, r, s, a, by) "madd.s f" #p ", %[" #u "], f8\nmadd.s f" #q ", %[" #u "], f9\n" \
                                 "madd.s f" #r ", %[" #u "], f10\nmadd.s f" #s ", %[" #u "], f11\n"

// `back` leads from the fourth row to the next entries of the first.
INLINE void wide_add_to_four_rows(float *a, int between, const float u[4], const float *x, int dx,
                                  int fours) {
    float *out = a;
    int back = WIDE - 3 * between;
    __asm__ volatile(LOOP("%[fours]",
                          LOAD(f8, x, dx) LOAD(f9, x, dx) LOAD(f10, x, dx) LOAD(f11, x, dx)
                          ADD_TO_ROW(u0, 0, 1, 2, 3, between) ADD_TO_ROW(u1, 4, 5, 6, 7, between)
                          STORE_4_BY(0, 1, 2, 3, out, between) ADD_TO_ROW(u2, 0, 1, 2, 3, between)
                          STORE_4_BY(4, 5, 6, 7, out, between) ADD_TO_ROW(u3, 4, 5, 6, 7, back)
                          STORE_4_BY(0, 1, 2, 3, out, between) STORE_4_BY(4, 5, 6, 7, out, back)
                          "nop\n")
                     : MOVING(a), MOVING(out), MOVING(x)
                     : FACTORS(u), FIXED(between), FIXED(back), FIXED(dx), FIXED(fours)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, "memory");
}

#define ADD_TWO(factors, by) \
    "madd.s f0, %[" #factors "0], " #by "\nmadd.s f1, %[" #factors "1], " #by "\n" \
    "madd.s f2, %[" #factors "2], " #by "\nmadd.s f3, %[" #factors "3], " #by "\n"
#define NEXT_X_AND_Y "lsip f4, %[x], 4\nlsip f5, %[y], 4\n"
#define UPDATE_ROW LOAD_4_BY(0, 1, 2, 3, a, down) ADD_TWO(u, f4) ADD_TWO(v, f5)

// Each row is stored in the next pass, whose first loads fill the wait for it.
INLINE void wide_add_two_to_four_columns(float *a, int down, const float u[4], const float *x,
                                         const float v[4], const float *y, int n) {
    float *out = a;
    __asm__ volatile(NEXT_X_AND_Y UPDATE_ROW
                     LOOP("%[rest]", NEXT_X_AND_Y STORE_4_BY(0, 1, 2, 3, out, down) UPDATE_ROW)
                     STORE_4(0, 1, 2, 3, out)
                     : MOVING(a), MOVING(out), MOVING(x), MOVING(y)
                     : FACTORS(u), FACTORS(v), FIXED(down), [rest] "r"(n - 1)
                     : F0_TO_F3, "f4", "f5", "memory");
}

// There are registers for only two entries of y at a time. The steps of `y_out` and `list` fill a
// wait and end the loop.
#define WIDE_MIX(h, k, o, p)                                                  \
    LOAD_2(10, 11, y) "msub.s " #o ", %[c], f10\nmsub.s " #p ", %[c], f11\n"  \
                      "madd.s " #h ", %[s], f10\nmadd.s " #k ", %[s], f11\n"

INLINE void wide_rotate_strip(float *base, int first, int last, int lag, const rotation_t *list,
                              int n) {
    float *x = at(base, first), *x_out = at(base, last), *y, *y_out, *base_out = at(base, lag), c, s;
    __asm__ volatile(LOAD_4(0, 1, 2, 3, x) LOAD_4(4, 5, 6, 7, x)
                     LOOP("%[n]", "_l32i %[y_out], %[list], 8\nlsi %[s], %[list], 4\n"
                                  "lsi %[c], %[list], 0\nadd %[y], %[y_out], %[base]\n"
                                  LANES_4(SPREAD) WIDE_MIX(f0, f1, f12, f13)
                                  WIDE_MIX(f2, f3, f14, f15) "add %[y_out], %[y_out], %[base_out]\n"
                                  STORE_4(12, 13, 14, 15, y_out)
                                  UPPER_LANES(SPREAD) WIDE_MIX(f4, f5, f12, f13)
                                  WIDE_MIX(f6, f7, f14, f15) STORE_4(12, 13, 14, 15, y_out)
                                  "addi %[list], %[list], 12\n")
                     STORE_4(0, 1, 2, 3, x_out) STORE_4(4, 5, 6, 7, x_out)
                     : MOVING(x), MOVING(x_out), MOVING(list), [y] "=&r"(y), [y_out] "=&r"(y_out),
                       [c] "=&f"(c), [s] "=&f"(s)
                     : FIXED(base), FIXED(base_out), FIXED(n)
                     : F0_TO_F3, F4_TO_F7, "f10", "f11", F12_TO_F15, "memory");
}

// Four entries of x are in f0 to f3, and of y in f4 to f7; the new y goes to f10 to f13.
// c is in f8, and s in f9.
#define MUL(result, p, q) "mul.s f" #result ", f" #p ", f" #q "\n"
#define MSUB(sum, p, q) "msub.s f" #sum ", f" #p ", f" #q "\n"
#define NEW_Y                                                 \
    MUL(10, 9, 0) MUL(11, 9, 1) MUL(12, 9, 2) MUL(13, 9, 3) \
    MSUB(10, 8, 4) MSUB(11, 8, 5) MSUB(12, 8, 6) MSUB(13, 8, 7)
#define START_X MUL(0, 8, 0) MUL(1, 8, 1) MUL(2, 8, 2) MUL(3, 8, 3)
#define FINISH_X_BUT_LAST MADD(0, 9, 4) MADD(1, 9, 5) MADD(2, 9, 6)
#define FINISH_X MADD(3, 9, 7)

// 19 cycles for a rotation of four entries. A pass's last multiply-add opens the next pass, and the
// first pass adds -0, which changes nothing.
INLINE void wide_rotate_chain(float *x, int fours, int step, const turn_t *list, int n) {
    float *y, *out;
    const turn_t *next;
    __asm__ volatile("6:\nconst.s f7, 0\nmov %[out], %[x]\nadd %[y], %[x], %[step]\nneg.s f9, f7\n"
                     LOAD_4(0, 1, 2, 3, x) "mov %[next], %[list]\n"
                     LOOP("%[n]", FINISH_X LOAD_2(8, 9, next) LOAD_4_BY(4, 5, 6, 7, y, step)
                                  NEW_Y START_X STORE_4_BY(10, 11, 12, 13, out, step)
                                  FINISH_X_BUT_LAST)
                     FINISH_X "addi %[fours], %[fours], -1\n"
                     STORE_4(0, 1, 2, 3, out) "bnez %[fours], 6b\n"
                     : MOVING(x), MOVING(fours), [y] "=&r"(y), [out] "=&r"(out), [next] "=&r"(next)
                     : FIXED(step), FIXED(list), FIXED(n)
                     : F0_TO_F3, F4_TO_F7, F8_TO_F11, "f12", "f13", "memory");
}

INLINE void wide_rotate(float *x, float *y, int fours, float c, float s) {
    float *x_out = x, *y_out = y;
    register float cosine __asm__("f8") = c, sine __asm__("f9") = s;
    __asm__ volatile(LOOP("%[fours]", "_nop\n" LOAD_4(0, 1, 2, 3, x) LOAD_4(4, 5, 6, 7, y)
                                      NEW_Y START_X FINISH_X_BUT_LAST FINISH_X
                                      STORE_4(10, 11, 12, 13, y_out) STORE_4(0, 1, 2, 3, x_out)
                                      "nop\n")
                     : MOVING(x), MOVING(y), MOVING(x_out), MOVING(y_out)
                     : FIXED(fours), FIXED_FLOAT(cosine), FIXED_FLOAT(sine)
                     : F0_TO_F3, F4_TO_F7, "f10", "f11", "f12", "f13", "memory");
}
