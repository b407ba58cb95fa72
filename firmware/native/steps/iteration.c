#include "iteration.h"

#include "wide.h"

OUT_OF_LINE void gather_many_scaled(float *to, const operand_t *a, float factor) {
    const float *from = a->data;
    if (unlikely(!is_dense(a))) gather(to, a), from = to;
    int done = 0;
    if (is_aligned((uintptr_t)from | (uintptr_t)to) && has_vector_unit()) {
        wide_scale_into(to, from, entries(a) >> 3, factor);
        done = entries(a) & ~7;
    }
    scale_into(to + done, FLOAT, from + done, FLOAT, entries(a) - done, factor);
}
