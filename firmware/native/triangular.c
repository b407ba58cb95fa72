#include "triangular.h"

OUT_OF_LINE void substitute(const triangle_t *t, float *x, int count) {
    // An upper triangle is a lower one read from its far corner.
    const float *row = t->data, *inverse = t->inverses;
    int n = t->n, down = t->down, across = t->across, dx = count * FLOAT, step = t->inverse_step;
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
    lines_t known = {x, count, 0, FLOAT, dx};
    for (; i < n; i++, row = at(row, down), unknown = at(unknown, dx)) {
        const float *diagonal = at(row, i * across);
        if (count == 1) {
            *unknown = divide(subtract_dot(*unknown, row, across, x, dx, i), *diagonal);
        } else {
            known.length = i;
            float factor = inverse ? *at(inverse, i * step) : divide(1, *diagonal);
            subtract_products(&known, row, across, unknown, FLOAT, factor);
        }
    }
}

// Applies the inverse, and leaves the triangles transposed for the next call.
static RARE void apply(triangle_t *first, triangle_t *second, const float *before,
                       const float *after, float *x, int n) {
    if (before) multiply_into(x, FLOAT, x, FLOAT, before, FLOAT, n);
    if (first) substitute(first, x, 1), transpose_triangle(first);
    if (second) substitute(second, x, 1), transpose_triangle(second);
    if (after) multiply_into(x, FLOAT, x, FLOAT, after, FLOAT, n);
}

RARE float inverse_norm(triangle_t *first, triangle_t *second, const float *before,
                        const float *after, float *x) {
    int n = second->n;
    // Uneven entries, because a null vector is often at right angles to a regular pattern.
    for (int i = 0; i < n; i++) x[i] = (float)(((i * 40503 + 21011) & 0xFFFF) - 32768) * 0x1p-15f;
    apply(first, second, before, after, x, n);
    for (int i = 0; i < n; i++) x[i] = with_sign_of(1, x[i]);
    apply(second, first, after, before, x, n);
    if (largest_level(x, FLOAT, n) >= INFINITY_BITS) return from_bits(INFINITY_BITS);
    float *worst = (float *)find_largest(x, FLOAT, n);
    set(x, FLOAT, n, 0);
    *worst = 1;
    apply(first, second, before, after, x, n);
    return sum_of_magnitudes(x, FLOAT, n);
}

KERNEL(solve_triangular, a, b, out, lower, transposed) {
    int n = op->b.rows;
    if (!has_shape(&op->a, n, n) || !fits_solution(&op->out, n, &op->b)) return SHAPE;
    if (!all_finite(&op->a) || !all_finite(&op->b)) return NOT_FINITE;
    for (int i = 0; i < n; i++)
        if (is_zero(op->a.data[i * (n + 1)])) return SINGULAR;
    triangle_t t;
    take_triangle(&t, op->a.data, n, n * FLOAT, is_set(&op->lower));
    if (is_set(&op->transposed)) transpose_triangle(&t);
    copy(op->out.data, FLOAT, op->b.data, FLOAT, entries(&op->b));
    substitute(&t, op->out.data, op->b.columns);
    return all_finite(&op->out) ? OK : RANGE;
}
