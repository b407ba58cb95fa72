// Four columns of the right side at a time, which are first copied into aligned rows on the stack
// unless they lie so already. Every sum runs in the order of the scalar loops.
#include "wide_product.h"

enum { PACKED_ROWS = 32 };

static OUT_OF_LINE void run_panel(const panel_t *panel, bool aligned) {
    if (aligned) {
        multiply_aligned_panel(panel);
    } else {
        multiply_panel(panel);
    }
}

INLINE bool has_aligned_rows(const float *data, int between, int along) {
    return along == FLOAT && is_aligned((uintptr_t)data | between);
}

SMALL bool multiply_wide(const operand_t *out, const lines_t *a, const lines_t *b) {
    int n = a->length, columns = b->count, least = min(min(a->count, columns), n);
    bool in_place = has_aligned_rows(b->data, b->along, b->between) && !(columns & 3);
    bool aligned = has_aligned_rows(a->data, a->between, a->along) && !(n & 1) &&
                   has_aligned_rows(out->data, out->down, FLOAT) && !(columns & 3);
    if (least < (aligned || in_place ? LEAST_ALIGNED : LEAST_PACKED) || out->across != FLOAT ||
        !has_vector_unit())
        return false;

    // The first row is the zeros that the sums start from. The stack itself may not be aligned.
    float space[4 * (PACKED_ROWS + 2)], *zeros = at(space, -(uintptr_t)space & (WIDE - 1));
    set(zeros, FLOAT, 4, 0);
    panel_t panel;
    panel.out_between = out->down, panel.tiles = a->count >> 1;
    panel.a_between = a->between, panel.a_along = a->along;
    panel.b = zeros + 4, panel.b_between = in_place ? b->along : WIDE;
    int j = 0;
    for (; j + 3 <= columns; j += 4) {
        j = min(j, columns - 4);  // for three last columns, one is done again
        panel.out = out->data + j, panel.start = zeros, panel.start_between = 0;
        for (int k = 0; k < n; k += panel.length) {
            panel.a = entry(a, 0, k), panel.length = in_place ? n : min(n - k, PACKED_ROWS);
            if (in_place) {
                panel.b = line(b, j);
            } else {
                pack_four_lines(zeros + 4, entry(b, j, k), b->between, b->along, panel.length);
            }
            run_panel(&panel, aligned);
            panel.start = panel.out, panel.start_between = out->down;
        }
        spend(4 * n * a->count);
    }
    // What the tiles left: the last columns, and an odd row.
    for (; j < columns; j++) multiply_vector(a, line(b, j), b->along, out->data + j, out->down);
    int last = a->count - 1;
    if (a->count & 1) multiply_vector(b, line(a, last), a->along, line(&out->lines, last), FLOAT);
    return true;
}
