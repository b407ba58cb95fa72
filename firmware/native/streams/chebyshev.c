// Chebyshev polynomials, by their three-term recurrence.
#include "vectors.h"

typedef struct {
    float t, before, term;
} recurrence_t;

INLINE void start_terms(recurrence_t *terms, float x, float centre, float half) {
    terms->before = terms->t = divide(x - centre, half), terms->term = from_bits(ONE_BITS);
}

// T_0(t) at the first call, then T_1(t), and so on.
INLINE float next_term(recurrence_t *terms) {
    float term = terms->term;
    terms->term = madd(-terms->before, terms->t + terms->t, term), terms->before = term;
    return term;
}

KERNEL(chebyshev_sum) {
    if (!all_finite(&op->x)) return NOT_FINITE;
    lines_t sides[2], *out = sides + 1;
    align_lines(sides, &op->x, 2);
    for (int i = 0; i < out->count; i++) {
        for (int j = 0; j < out->length; j++) {
            recurrence_t terms;
            start_terms(&terms, *entry(sides, i, j), op->centre.number, op->half.number);
            float total = 0;
            for (int k = 0; k < op->series.rows; k++)
                total = madd(total, op->series.data[k], next_term(&terms));
            if (!is_finite(total)) return RANGE;
            *entry(out, i, j) = total;
        }
    }
    return OK;
}

KERNEL(chebyshev_terms) {
    if (!all_finite(&op->x)) return NOT_FINITE;
    for (int i = 0; i < op->out.rows; i++) {
        recurrence_t terms;
        start_terms(&terms, *line(&op->x.lines, i), op->centre.number, op->half.number);
        for (int j = 0; j < op->out.columns; j++) *entry(&op->out.lines, i, j) = next_term(&terms);
    }
    return all_finite(&op->out) ? OK : RANGE;
}
