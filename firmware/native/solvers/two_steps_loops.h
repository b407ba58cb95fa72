// The inner loops of two_steps.h. Each takes `groups` groups of lines, one or more.
#pragma once

#include "two_steps.h"
#include "wide.h"

// For Cholesky's rows r and s: what is left of r . r, r . s, s . s, y . r and y . s.
typedef struct {
    float first, link, second, y_first, y_second;
} corner_t;

#ifdef __XTENSA__
// clang-format off
// A line's two sums are in the registers p and q, and its entries pass through x and y.
#define TWO_LINES(step) step(a0, 0, 4, 12, 13) step(a1, 1, 5, 14, 15)
#define LATER_LINES(step) step(a2, 2, 6, 12, 13) step(a3, 3, 7, 14, 15)
#define ALL_LINES(step) TWO_LINES(step) LATER_LINES(step)
#define TAKE_FIRST(a, p, q, x, y) "lsx f" #p ", %[" #a "], %[offset]\n"
#define TAKE_SECOND(a, p, q, x, y) "lsx f" #q ", %[" #a "], %[entry]\n"
#define TAKE_SUMS(lines) lines(TAKE_FIRST) "add %[entry], %[offset], %[along]\n" lines(TAKE_SECOND)
#define NEXT_OF_ROWS(of_r, of_s) "lsx " #of_s ", %[entry], %[down]\n" LOAD(of_r, entry, across)
#define NEXT_ENTRY(a, p, q, x, y) LOAD(f##x, a, along) MSUB(p, x, 8) MSUB(q, x, 9)
#define EACH_ENTRY(lines) LOOP("%[n]", NEXT_OF_ROWS(f8, f9) lines(NEXT_ENTRY))
#define TIMES_FIRST(a, p, q, x, y) MUL(p, p, 8)
#define LESS_LINK(a, p, q, x, y) MSUB(q, p, 9)
#define TIMES_SECOND(a, p, q, x, y) MUL(q, q, 10)
#define GIVE_FIRST(a, p, q, x, y) STORE(f##p, a, along)
#define GIVE_SECOND(a, p, q, x, y) STORE(f##q, a, skip)
#define FACTOR(f, name) "lsi " #f ", %[steps], %[" #name "]\n"
#define CONCLUDE(lines, give_first, give_second)                                  \
    FACTOR(f8, first) lines(TIMES_FIRST) FACTOR(f9, link) lines(LESS_LINK)        \
    FACTOR(f10, second) give_first lines(TIMES_SECOND) give_second
#define CONCLUDE_EACH(lines) CONCLUDE(lines, lines(GIVE_FIRST), lines(GIVE_SECOND))
#define PLACE_OF(name) [name] "i"(offsetof(two_steps_t, name))

// The last store of a line moves its pointer on to the line that is `lines` further.
#define EACH_GROUP(lines, passes, body, ...)                                                  \
    int along = steps->along, offset = k * along;                                             \
    int skip = (lines) * steps->between - offset - along;                                     \
    do {                                                                                      \
        const float *entry;                                                                   \
        __asm__ volatile(body                                                                 \
                         : __VA_ARGS__, [entry] "=&r"(entry)                                  \
                         : FIXED(steps), FIXED(along), FIXED(offset), FIXED(skip), [r] "m"(r), \
                           [n] "r"(passes), [down] "r"(steps->down),                          \
                           [across] "r"(steps->across), PLACE_OF(first), PLACE_OF(link),      \
                           PLACE_OF(second)                                                   \
                         : ALL_FLOATS, "memory");                                             \
    } while (--groups)
#define FROM_ROW_START "l32i %[entry], %[r]\n"

INLINE void two_steps_in_pair(const two_steps_t *steps, float *a0, float *a1, const float *r,
                              int k) {
    int groups = 1;
    EACH_GROUP(2, k,
               TAKE_SUMS(TWO_LINES) FROM_ROW_START EACH_ENTRY(TWO_LINES) CONCLUDE_EACH(TWO_LINES),
               MOVING(a0), MOVING(a1));
}

// 14 cycles for 8 multiply-adds.
INLINE void two_steps_in_fours(const two_steps_t *steps, float *a, int groups, const float *r,
                               int k) {
    FOUR_LINES(a, steps->between);
    EACH_GROUP(4, k,
               TAKE_SUMS(ALL_LINES) FROM_ROW_START EACH_ENTRY(ALL_LINES) CONCLUDE_EACH(ALL_LINES),
               MOVING_LINES);
}

#define TWO_ENTRIES(a, p, q, x, y) LOAD_2(x, y, a) MSUB(p, x, 8) MSUB(q, x, 9)
#define LATER_ENTRY(a, p, q, x, y) MSUB(p, y, 10) MSUB(q, y, 11)

// 24 for 16.
INLINE void two_steps_in_rows(const two_steps_t *steps, float *a, int groups, const float *r,
                              int k) {
    FOUR_LINES(a, steps->between);
    EACH_GROUP(4, k >> 1,
               TAKE_SUMS(ALL_LINES) FROM_ROW_START
               LOOP("%[n]", NEXT_OF_ROWS(f8, f9) NEXT_OF_ROWS(f10, f11)
                            TWO_LINES(TWO_ENTRIES) TWO_LINES(LATER_ENTRY)
                            LATER_LINES(TWO_ENTRIES) LATER_LINES(LATER_ENTRY))
               CONCLUDE_EACH(ALL_LINES),
               MOVING_LINES);
}

#define LESS_ROW(p, q, r, s, by) MSUB(p, 12, by) MSUB(q, 13, by) MSUB(r, 14, by) MSUB(s, 15, by)

// 11 for 8.
INLINE void two_steps_in_columns(const two_steps_t *steps, float *a, int groups, const float *r,
                                 int k) {
    EACH_GROUP(4, k,
               "add %[entry], %[a], %[offset]\n" LOAD_4_BY(0, 1, 2, 3, entry, along)
               LOAD_4(4, 5, 6, 7, entry) FROM_ROW_START
               LOOP("%[n]", NEXT_OF_ROWS(f8, f9) LOAD_4_BY(12, 13, 14, 15, a, along)
                            LESS_ROW(0, 1, 2, 3, 8) LESS_ROW(4, 5, 6, 7, 9))
               CONCLUDE(ALL_LINES, STORE_4_BY(0, 1, 2, 3, a, along),
                        STORE_4_BY(4, 5, 6, 7, a, skip)),
               MOVING(a));
}

INLINE void subtract_corner_dots(corner_t *sums, const float *r, const float *s, const float *y,
                                 int k) {
    __asm__ volatile(LOOP("%[k]", "lsip f0, %[r], 4\nlsip f1, %[s], 4\nlsip f2, %[y], 4\n"
                                  "msub.s %[rr], f0, f0\nmsub.s %[rs], f0, f1\nmsub.s %[ss], f1, f1\n"
                                  "msub.s %[yr], f2, f0\nmsub.s %[ys], f2, f1\n")
                     : [rr] "+&f"(sums->first), [rs] "+&f"(sums->link), [ss] "+&f"(sums->second),
                       [yr] "+&f"(sums->y_first), [ys] "+&f"(sums->y_second), MOVING(r), MOVING(s),
                       MOVING(y)
                     : FIXED(k)
                     : "f0", "f1", "f2", "memory");
}
// clang-format on
#else
INLINE void two_steps_in_line(const two_steps_t *steps, float *x, const float *r, int k) {
    int along = steps->along, across = steps->across;
    float *p = at(x, k * along), *q = at(p, along);
    *p = steps->first * subtract_dot(*p, x, along, r, across, k);
    *q = subtract_dot(*q, x, along, at(r, steps->down), across, k);
    *q = steps->second * msub(*q, *p, steps->link);
}

// In two lines, which may be the same one.
INLINE void two_steps_in_pair(const two_steps_t *steps, float *x, float *y, const float *r, int k) {
    two_steps_in_line(steps, x, r, k);
    if (y != x) two_steps_in_line(steps, y, r, k);
}

INLINE void two_steps_in_fours(const two_steps_t *steps, float *a, int groups, const float *r,
                               int k) {
    for (int i = 0; i < 4 * groups; i++) two_steps_in_line(steps, at(a, i * steps->between), r, k);
}

// For an even k, and lines without gaps that are aligned to half of WIDE.
INLINE void two_steps_in_rows(const two_steps_t *steps, float *a, int groups, const float *r,
                              int k) {
    require_aligned(2 * ((uintptr_t)a | steps->between | k * FLOAT));
    two_steps_in_fours(steps, a, groups, r, k);
}

// For lines that lie side by side, aligned.
INLINE void two_steps_in_columns(const two_steps_t *steps, float *a, int groups, const float *r,
                                 int k) {
    require_aligned((uintptr_t)a | steps->along);
    two_steps_in_fours(steps, a, groups, r, k);
}

INLINE void subtract_corner_dots(corner_t *sums, const float *r, const float *s, const float *y,
                                 int k) {
    sums->first = subtract_dot(sums->first, r, FLOAT, r, FLOAT, k);
    sums->link = subtract_dot(sums->link, r, FLOAT, s, FLOAT, k);
    sums->second = subtract_dot(sums->second, s, FLOAT, s, FLOAT, k);
    sums->y_first = subtract_dot(sums->y_first, y, FLOAT, r, FLOAT, k);
    sums->y_second = subtract_dot(sums->y_second, y, FLOAT, s, FLOAT, k);
}
#endif
