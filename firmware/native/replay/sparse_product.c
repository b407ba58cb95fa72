// A product with a side whose zeros are known, such as a Jacobian that starts from `eye`.
#include "vectors.h"

enum { STRIP = 8 };  // entries of a line that are summed at a time

// What `terms` holds for an entry of the sparse side.
typedef struct {
    float column, weight;
} term_t;

// Any value names some line, so that no call reads outside b.
INLINE const float *line_for(const lines_t *b, const term_t *term) {
    bool fits = is_between(bits(term->column), -127, 30);
    return line(b, fits ? min((int)term->column, b->count - 1) : b->count - 1);
}

// out = the sum of each weight times its line of b, for n entries from the j-th on.
INLINE void sum_entries(float *out, int along, const lines_t *b, int j, int n, const term_t *terms,
                        int count) {
    set(out, along, n, 0);
    for (; count > 0; count--, terms++)
        add_multiple(out, along, at(line_for(b, terms), j * b->along), b->along, n, terms->weight);
}

#ifdef __XTENSA__
// clang-format off
#define EIGHT(step) FOUR(step) step(4) step(5) step(6) step(7)
#define CLEAR(i) "const.s f" #i ", 0\n"
#define ADD_TERM(i) LOAD(f9, from, b_along) "madd.s f" #i ", f8, f9\n"
#define PUT_SUM(i) STORE(f##i, out, along)

// The same for a strip, whose sums stay in registers.
INLINE void sum_strip(float *out, int along, const lines_t *b, int j, const term_t *terms,
                      int count) {
    const float *from, *first = at(b->data, j * b->along);
    __asm__ volatile(EIGHT(CLEAR)
                     LOOP("%[count]", "lsip f9, %[terms], 4\ntrunc.s %[from], f9, 0\n"
                                      "lsip f8, %[terms], 4\nminu %[from], %[from], %[last]\n"
                                      "mull %[from], %[from], %[between]\n"
                                      "add %[from], %[from], %[first]\n" EIGHT(ADD_TERM))
                     EIGHT(PUT_SUM)
                     : MOVING(out), MOVING(terms), [from] "=&r"(from)
                     : FIXED(first), FIXED(along), FIXED(count), [b_along] "r"(b->along),
                       [between] "r"(b->between), [last] "r"(b->count - 1)
                     : F0_TO_F3, F4_TO_F7, "f8", "f9", "memory");
}
// clang-format on
#else
INLINE void sum_strip(float *out, int along, const lines_t *b, int j, const term_t *terms,
                      int count) {
    sum_entries(out, along, b, j, STRIP, terms, count);
}
#endif

static OUT_OF_LINE void sum_line(float *out, int along, const lines_t *b, const term_t *terms,
                                 int count) {
    int n = b->length;
    if (count == 1) return scale_into(out, along, line_for(b, terms), b->along, n, terms->weight);
    if (unlikely(n < STRIP)) return sum_entries(out, along, b, 0, n, terms, count);
    for (int j = 0; j < n; j += STRIP) {
        j = min(j, n - STRIP);  // the last strip does some entries again
        sum_strip(at(out, j * along), along, b, j, terms, count);
    }
}

KERNEL(sparse_product) {
    lines_t b, out;
    take_rest(&b, &op->b.lines, 0, 0), take_rest(&out, &op->out.lines, 0, 0);
    if (is_set(op->on_right.integer))
        take_crosswise(&b, &op->b.lines), take_crosswise(&out, &op->out.lines);
    if (b.length != out.length) return SHAPE;
    const float *next = op->terms.data;
    int left = op->terms.rows;
    for (int i = 0; i < out.count; i++) {
        if (unlikely(!left || !is_between(bits(*next), -127, 22))) return ARGUMENT;
        int count = (int)*next;
        if (unlikely((left -= 1 + 2 * count) < 0)) return ARGUMENT;
        sum_line(line(&out, i), out.along, &b, (const term_t *)(next + 1), count);
        next += 1 + 2 * count;
        spend(count * b.length);
    }
    if (all_finite(&op->out)) return OK;
    if (!all_finite(&op->terms)) return NOT_FINITE;
    return all_finite(&op->b) ? RANGE : NOT_FINITE;
}
