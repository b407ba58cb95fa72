// A sum into a plan's own temporary, which a refusal may spoil. So one check of it is enough.
#include "wide.h"

KERNEL(new_sum) {
    const lines_t *a = &op->a.lines, *b = &op->b.lines;
    float sign = with_sign_of(from_bits(ONE_BITS), from_bits(-is_set(op->subtracts.integer)));
    float *out = op->out.data;
    if (is_dense(&op->a) && is_dense(&op->b)) {
        int n = entries(&op->out), done = 0;
        if (is_aligned((uintptr_t)out | (uintptr_t)a->data | (uintptr_t)b->data) &&
            has_vector_unit())
            wide_add_into(out, a->data, b->data, n >> 3, sign), done = n & ~7;
        add_into(out + done, FLOAT, a->data + done, FLOAT, b->data + done, FLOAT, n - done, sign);
    } else {
        for (int i = 0; i < a->count; i++, out += a->length)
            add_into(out, FLOAT, line(a, i), a->along, line(b, i), b->along, a->length, sign);
    }
    if (all_finite(&op->out)) return OK;
    if (!all_finite(&op->a)) return NOT_FINITE;
    return all_finite(&op->b) ? RANGE : NOT_FINITE;
}
