#include "bases.h"

// One Gram-Schmidt step on line k. Returns its squared length before it is made 1.
static OUT_OF_LINE float orthonormalize(const lines_t *v, int k, float *overlaps) {
    float *x = line(v, k);
    lines_t earlier, across;
    take_rest(&earlier, v, 0, 0);
    earlier.count = k;
    take_crosswise(&across, &earlier);
    if (k) {
        multiply_vector(&earlier, x, v->along, overlaps, FLOAT);
        subtract_products(&across, overlaps, FLOAT, x, v->along, 1);
    }
    float square = squares(x, v->along, v->length);
    scale(x, v->along, v->length, inverse_root(square));
    return square;
}

OUT_OF_LINE bool refresh_basis(const lines_t *v, float *spare) {
    for (int k = 0; k < v->count; k++)
        if (!(magnitude(orthonormalize(v, k, spare) - 1) < 0.001f)) return false;
    return true;
}

RARE void complete_basis(const lines_t *v, int k, float *spare) {
    // The axis that the earlier lines cover least keeps the most of its length.
    int axis = 0;
    float least = 2;
    for (int i = 0; i < v->length; i++) {
        float covered = squares(at(v->data, i * v->along), v->between, k);
        if (covered < least) least = covered, axis = i;
    }
    set(line(v, k), v->along, v->length, 0);
    *at(line(v, k), axis * v->along) = 1;
    orthonormalize(v, k, spare);
    orthonormalize(v, k, spare);
}

INLINE void swap_lines(const lines_t *v, int i, int j) {
    if (v && v->data) swap(line(v, i), line(v, j), v->along, v->length);
}

OUT_OF_LINE void sort_lines(float *values, int n, order_t order, const lines_t *first,
                            const lines_t *second) {
    for (int i = 0; i < n - 1; i++) {
        int best = i;
        float displaced = values[i], chosen = displaced;
        if (order == LARGEST_FIRST) {
            best = (int)(find_largest(values + i, FLOAT, n - i) - values);
        } else {
            for (int j = i + 1; j < n; j++)
                if (unlikely(values[j] < chosen)) chosen = values[j], best = j;
        }
        if (best == i) continue;
        values[i] = values[best], values[best] = displaced;
        swap_lines(first, i, best);
        swap_lines(second, i, best);
    }
}

RARE bool first_of_largest_is_negative(const float *x, int dx, int n) {
    float bar = 0.999f * from_bits(largest_level(x, dx, n));
    while (--n > 0 && magnitude(*x) < bar) x = at(x, dx);
    return *x < 0;
}

OUT_OF_LINE void orient_lines(const lines_t *v) {
    float *x = v->data;
    int along = v->along, n = v->length, between = v->between;
    for (int left = v->count; left > 0; left--, x = at(x, between))
        if (points_backward(x, along, n)) scale(x, along, n, -1);
}

KERNEL(orient, a, by_columns) {
    lines_t rows, columns;
    take_rows(&rows, op->a.data, op->a.rows, op->a.columns);
    take_crosswise(&columns, &rows);
    orient_lines(is_set(&op->by_columns) ? &columns : &rows);
    return OK;
}
