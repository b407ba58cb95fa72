// Heapsort (Williams 1964), which needs no memory and never takes more than n log n steps.
#include "vectors.h"

typedef struct {
    float *values, *order;  // `order` may be NULL
    int step, order_step;
} column_t;

INLINE bool goes_before(const column_t *x, int i, int j) {
    float first = *at(x->values, i * x->step), second = *at(x->values, j * x->step);
    if (first != second || !x->order) return first < second;
    return *at(x->order, i * x->order_step) < *at(x->order, j * x->order_step);
}

static OUT_OF_LINE void exchange(float *x, int step, int i, int j) {
    float kept = *at(x, i * step);
    *at(x, i * step) = *at(x, j * step), *at(x, j * step) = kept;
}

INLINE void exchange_entries(const column_t *x, int i, int j) {
    exchange(x->values, x->step, i, j);
    if (x->order) exchange(x->order, x->order_step, i, j);
}

// Lets entry i sink until it is no lower than its children among the first n.
static OUT_OF_LINE void sink(const column_t *x, int i, int n) {
    for (int child; (child = 2 * i + 1) < n; i = child) {
        if (child + 1 < n && goes_before(x, child, child + 1)) child++;
        if (!goes_before(x, i, child)) return;
        exchange_entries(x, i, child);
    }
}

KERNEL(sort) {
    if (!all_finite(&op->a)) return NOT_FINITE;
    for (int j = 0, n = op->a.rows; j < op->a.columns; j++) {
        column_t x = {entry(&op->a.lines, 0, j), NULL, op->a.down, op->order.down};
        if (op->order.data) x.order = entry(&op->order.lines, 0, j);
        for (int i = 0; i < n && x.order; i++) *at(x.order, i * x.order_step) = (float)i;
        for (int i = n / 2; i-- > 0;) sink(&x, i, n);
        for (int left = n - 1; left > 0; left--) {
            exchange_entries(&x, 0, left);
            sink(&x, 0, left);
            if (unlikely(n > 256)) keep_alive(256);
        }
    }
    return OK;
}
