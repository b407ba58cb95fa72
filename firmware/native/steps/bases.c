#include "bases.h"

#include "wide.h"

OUT_OF_LINE void transpose_square(float *a, int n) {
    for (int left = n - 1; left > 0; left--, a += n + 1)
        swap_across(a + 1, FLOAT, a + n, n * FLOAT, left);
}

// One Gram-Schmidt step on line k, which also divides it by the length that it had. That is its
// length afterwards too, if it was nearly at right angles to the others. overlaps[k] is its square.
static OUT_OF_LINE void orthonormalize(const lines_t *v, int k, float *overlaps) {
    float *x = line(v, k);
    int between = v->between, along = v->along;
    lines_t lines = {v->data, k + 1, v->length, between, along};
    multiply_vector(&lines, x, along, overlaps, FLOAT);
    lines.count = lines.length, lines.length = k, lines.between = along, lines.along = between;
    subtract_products(&lines, overlaps, FLOAT, x, along, inverse_root(overlaps[k]));
}

OUT_OF_LINE bool refresh_basis(const lines_t *v, float *spare, bool trusted) {
    for (int k = 0; k < v->count; k++) {
        orthonormalize(v, k, spare);
        if (trusted) continue;
        spare[k] -= 1;
        if (level(subtract_dot(0, spare, FLOAT, spare, FLOAT, k + 1)) > POWER_BITS(-26))
            return false;
    }
    return true;
}

SMALL void complete_basis(const lines_t *v, int k, float *spare) {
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
    // After an early stop the earlier lines are not orthogonal, and the length is not yet 1.
    scale(line(v, k), v->along, v->length, inverse_root(squares(line(v, k), v->along, v->length)));
}

INLINE void swap_lines(const lines_t *v, int i, int j) {
    if (likely(v->data)) swap(line(v, i), line(v, j), v->along, v->length);
}

OUT_OF_LINE void sort_lines(float *values, int n, order_t order, const lines_t *first,
                            const lines_t *second) {
    for (int i = 0; n - i > 1; i++) {
        float *here = values + i, displaced = *here;
        float *best = (float *)(order == ASCENDING ? find_lowest(here, FLOAT, n - i)
                                                   : find_largest(here, FLOAT, n - i));
        if (best == here) continue;
        *here = *best, *best = displaced;
        swap_lines(first, i, (int)(best - values));
        if (second) swap_lines(second, i, (int)(best - values));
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

// Column j of `out`, which has four, becomes v times line j of the strip. `packed` is as large.
static SMALL void multiply_strip(float *out, const lines_t *strip, const lines_t *v,
                                 float *packed) {
    int n = v->length;
    set(out + 4 * (n - 1), FLOAT, 4, 0);  // the sums start from the row that is written last
    pack_four_lines(packed, strip->data, strip->between, strip->along, n);
    panel_t panel = {out, WIDE,  out + 4 * (n - 1), 0, v->data, v->between, FLOAT, packed, WIDE,
                     n,   n >> 1};
    multiply_aligned_panel(&panel);
    spend(4 * n * n);
}

SMALL void change_basis(const lines_t *a, const lines_t *v, float *spare) {
    bool aligned =
        is_aligned((uintptr_t)spare | (uintptr_t)v->data | v->between) && has_vector_unit();
    for (int i = 0, n = a->length; i < a->count; i += 4) {
        lines_t strip, result;
        take_rest(&strip, a, i, 0);
        strip.count = min(4, strip.count);
        if (aligned && strip.count == 4) {
            multiply_strip(spare, &strip, v, spare + 4 * n);
            take_columns(&result, spare, n, 4);
        } else {
            multiply_lines(spare, n * FLOAT, &strip, v);
            take_rows(&result, spare, 4, n);
        }
        copy_lines(&strip, &result);
    }
}
