// A product with a side whose zeros are known, such as a Jacobian that starts from `eye`.
#include "vectors.h"

enum { STRIP = 8, MOST_TERMS = 16 };  // entries of a line, and terms, that are taken at a time

typedef struct {
    float weight;
    int line;  // bytes from the first
} term_t;

// Adds each weight times its line of b to the first n entries of out.
INLINE void add_terms(float *out, int out_along, const float *b, int along, const term_t *terms,
                      int count, int n) {
    for (; count > 0; count--, terms++)
        add_multiple(out, out_along, at(b, terms->line), along, n, terms->weight);
}

#ifdef __XTENSA__
// clang-format off
#define EIGHT(step) FOUR(step) step(4) step(5) step(6) step(7)
#define CLEAR(i) "const.s f" #i ", 0\n"
#define ADD_TERM(i) LOAD(f9, from, along) "madd.s f" #i ", f8, f9\n"
#define PUT_SUM(i) STORE(f##i, out, out_along)

// add_terms for a strip that starts as zeros.
INLINE void sum_strip(float *out, int out_along, const float *b, int along, const term_t *terms,
                      int count) {
    const float *from;
    __asm__ volatile(EIGHT(CLEAR)
                     LOOP("%[count]", "_l32i %[from], %[terms], 4\nlsip f8, %[terms], 8\n"
                                      "add %[from], %[from], %[b]\n" EIGHT(ADD_TERM))
                     EIGHT(PUT_SUM)
                     : MOVING(out), MOVING(terms), [from] "=&r"(from)
                     : FIXED(b), FIXED(along), FIXED(out_along), FIXED(count)
                     : F0_TO_F3, F4_TO_F7, "f8", "f9", "memory");
}
// clang-format on
#else
INLINE void sum_strip(float *out, int out_along, const float *b, int along, const term_t *terms,
                      int count) {
    set(out, out_along, STRIP, 0);
    add_terms(out, out_along, b, along, terms, count, STRIP);
}
#endif

static OUT_OF_LINE void sum_line(float *out, int out_along, const lines_t *b, const term_t *terms,
                                 int count, bool adds) {
    int n = b->length, along = b->along;
    if (unlikely(adds || n < STRIP)) {
        if (!adds) set(out, out_along, n, 0);
        return add_terms(out, out_along, b->data, along, terms, count, n);
    }
    for (int j = 0; j < n; j += STRIP) {
        j = min(j, n - STRIP);  // the last strip does some entries again
        sum_strip(at(out, j * out_along), out_along, at(b->data, j * along), along, terms, count);
    }
}

KERNEL(sparse_product) {
    lines_t b, out;
    take_rest(&b, &op->b.lines, 0, 0), take_rest(&out, &op->out.lines, 0, 0);
    if (is_set(op->on_right.integer))
        take_crosswise(&b, &op->b.lines), take_crosswise(&out, &op->out.lines);
    if (b.length != out.length) return SHAPE;
    const float *next = op->terms.data, *end = next + entries(&op->terms);
    for (int i = 0; i < out.count; i++) {
        term_t terms[MOST_TERMS];
        int count, round = 0;
        do {
            for (count = 0; count < MOST_TERMS && next != end; count++, next += 2) {
                if (!is_between(bits(next[1]), -127, 30)) break;
                unsigned column = (unsigned)(int)next[1] - (unsigned)i * (unsigned)b.count;
                if (column >= (unsigned)b.count) break;
                terms[count].weight = *next, terms[count].line = (int)column * b.between;
            }
            sum_line(line(&out, i), out.along, &b, terms, count, round++);
            spend(count * b.length);
        } while (count == MOST_TERMS);
    }
    if (next != end) return ARGUMENT;
    if (all_finite(&op->out)) return OK;
    if (!all_finite(&op->terms)) return NOT_FINITE;
    return all_finite(&op->b) ? RANGE : NOT_FINITE;
}
