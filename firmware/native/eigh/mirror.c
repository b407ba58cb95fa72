// A symmetric matrix from one triangle.
#include "vectors.h"

KERNEL(mirror) {
    const lines_t *a = &op->a.lines;
    for (int i = 0, n = a->count; i < n; i++) {
        copy(op->out.data + i * n, FLOAT, line(a, i), a->along, i + 1);
        copy(op->out.data + i, n * FLOAT, line(a, i), a->along, i);
    }
    return OK;
}
