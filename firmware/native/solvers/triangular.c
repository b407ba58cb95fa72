#include "triangular.h"

OUT_OF_LINE void substitute(const triangle_t *t, const lines_t *sides) {
    float *x = sides->data;
    int count = sides->length;
    // An upper triangle is a lower one read from its far corner.
    const float *row = t->data, *inverse = t->inverses;
    int n = t->n, down = t->down, across = t->across, dx = sides->between, step = t->inverse_step;
    if (!t->lower) {
        row = at(row, (n - 1) * (down + across)), x = at(x, (n - 1) * dx);
        inverse = at(inverse, (n - 1) * step);
        down = -down, across = -across, dx = -dx, step = -step;
    }
    float *unknown = x;
    int i = 0;
    if (count == 1 && inverse) {
        if (n & 1) {
            *x *= *inverse;
            i++, row = at(row, down), unknown = at(unknown, dx), inverse = at(inverse, step);
        }
        for (; i < n; i += 2) {
            float *second = at(unknown, dx), sums[2] = {*unknown, *second};
            subtract_two_dots(sums, row, down, across, x, dx, i);
            float first = *inverse * sums[0];
            row = at(row, down), inverse = at(inverse, step);
            *second = *inverse * msub(sums[1], *at(row, i * across), first), *unknown = first;
            row = at(row, down), unknown = at(second, dx), inverse = at(inverse, step);
        }
        return;
    }
    lines_t known = {x, count, 0, sides->along, dx};
    for (; i < n; i++, row = at(row, down), unknown = at(unknown, dx)) {
        const float *diagonal = at(row, i * across);
        if (count == 1) {
            *unknown = divide(subtract_dot(*unknown, row, across, x, dx, i), *diagonal);
        } else {
            known.length = i;
            float factor = inverse ? *at(inverse, i * step) : divide(1, *diagonal);
            subtract_products(&known, row, across, unknown, sides->along, factor);
        }
    }
}

KERNEL(solve_triangular) {
    int n = op->b.rows;
    if (!all_finite(&op->a) || !all_finite(&op->b)) return NOT_FINITE;
    for (int i = 0; i < n; i++)
        if (is_zero(*entry(&op->a.lines, i, i))) return SINGULAR;
    triangle_t t;
    take_triangle(&t, op->a.data, n, op->a.down, is_set(op->lower.integer));
    t.across = op->a.across;
    copy_lines(&op->out.lines, &op->b.lines);
    substitute(&t, &op->out.lines);
    return all_finite(&op->out) ? OK : RANGE;
}
