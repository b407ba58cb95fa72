// Heapsort (Williams 1964), which needs no memory and never takes more than n log n steps.
#include "vectors.h"

typedef struct {
    float *values, *order;  // `order` may be NULL
    int step, order_step;
} column_t;

INLINE float *value_at(const column_t *x, int i) { return at(x->values, i * x->step); }
INLINE float *origin_at(const column_t *x, int i) { return at(x->order, i * x->order_step); }

// Whether `first`, from place i, goes before entry j. Equal entries keep their order.
INLINE bool goes_before(const column_t *x, float first, int i, int j) {
    float second = *value_at(x, j);
    if (likely(first != second) || !x->order) return first < second;
    return *origin_at(x, i) < *origin_at(x, j);
}

INLINE void exchange_origins(const column_t *x, int i, int j) {
    if (!x->order) return;
    float kept = *origin_at(x, i);
    *origin_at(x, i) = *origin_at(x, j), *origin_at(x, j) = kept;
}

// Lets `value` sink from place i until it is no lower than its children among the first n.
static OUT_OF_LINE void sink(const column_t *column, float value, int i, int n) {
    const column_t x = {column->values, column->order, column->step, column->order_step};
    for (int child; (child = 2 * i + 1) < n; i = child) {
        if (likely(child + 1 < n)) child += goes_before(&x, *value_at(&x, child), child, child + 1);
        if (unlikely(!goes_before(&x, value, i, child))) break;
        *value_at(&x, i) = *value_at(&x, child);
        exchange_origins(&x, i, child);
    }
    *value_at(&x, i) = value;
}

KERNEL(sort) {
    if (!all_finite(&op->a)) return NOT_FINITE;
    for (int j = 0, n = op->a.rows; j < op->a.columns; j++) {
        column_t x = {entry(&op->a.lines, 0, j), NULL, op->a.down, op->order.down};
        if (op->order.data) x.order = entry(&op->order.lines, 0, j);
        for (int i = 0; i < n && x.order; i++) *origin_at(&x, i) = (float)i;
        for (int i = n / 2; i-- > 0;) sink(&x, *value_at(&x, i), i, n);
        for (int left = n - 1; left > 0; left--) {
            float last = *value_at(&x, left);
            *value_at(&x, left) = *x.values;
            exchange_origins(&x, 0, left);
            sink(&x, last, 0, left);
            if (unlikely(n > 256)) keep_alive(256);
        }
    }
    return OK;
}
