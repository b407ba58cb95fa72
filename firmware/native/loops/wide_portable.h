// The wide loops in C, for other processors and for the sanitizers.
#pragma once

INLINE void require_aligned(uintptr_t combined) {
    if (!is_aligned(combined)) __builtin_trap();
}

// Entry k of four lines becomes the aligned row k of `to`.
INLINE void pack_four_lines(float *to, const float *a, int between, int along, int n) {
    require_aligned((uintptr_t)to);
    for (int i = 0; i < 4; i++) copy(to + i, WIDE, at(a, i * between), along, n);
}

// out = start + a b
INLINE void multiply_panel(const panel_t *p) {
    require_aligned((uintptr_t)p->b | p->b_between);
    for (int i = 0; i < 2 * p->tiles; i++)
        for (int j = 0; j < 4; j++)
            at(p->out, i * p->out_between)[j] =
                0 - subtract_dot(-at(p->start, i * p->start_between)[j], at(p->a, i * p->a_between),
                                 p->a_along, p->b + j, p->b_between, p->length);
}

// The same for an even length, where the rows of all three are aligned and without gaps.
INLINE void multiply_aligned_panel(const panel_t *p) {
    require_aligned((uintptr_t)p->out | p->out_between | (uintptr_t)p->a | p->a_between);
    multiply_panel(p);
}

// The dot product of 4 `fours` aligned entries side by side.
INLINE float wide_dot(const float *x, const float *y, int fours) {
    require_aligned((uintptr_t)x | (uintptr_t)y);
    return dot(x, FLOAT, y, FLOAT, 4 * fours);
}

// The loops of loops_portable.h with these names, for 8 `eights` aligned entries side by side.
INLINE float wide_squares(const float *x, int eights) {
    require_aligned((uintptr_t)x);
    return squares(x, FLOAT, 8 * eights);
}

INLINE void wide_add_into(float *z, const float *x, const float *y, int eights, float factor) {
    require_aligned((uintptr_t)x | (uintptr_t)y | (uintptr_t)z);
    add_into(z, FLOAT, x, FLOAT, y, FLOAT, 8 * eights, factor);
}

INLINE void wide_multiply_into(float *z, const float *x, const float *y, int eights) {
    require_aligned((uintptr_t)x | (uintptr_t)y | (uintptr_t)z);
    multiply_into(z, FLOAT, x, FLOAT, y, FLOAT, 8 * eights);
}

INLINE void wide_scale_into(float *y, const float *x, int eights, float factor) {
    require_aligned((uintptr_t)x | (uintptr_t)y);
    scale_into(y, FLOAT, x, FLOAT, 8 * eights, factor);
}

// The same for four lines that lie side by side, aligned.
INLINE void wide_subtract_four_dots(float sums[4], const float *a, int along, const float *x,
                                    int dx, int n) {
    require_aligned((uintptr_t)a | along);
    subtract_four_dots(sums, a, FLOAT, along, x, dx, n);
}

// And for four rows without gaps, of 2 `pairs` entries, that are aligned to half of WIDE.
INLINE void wide_subtract_four_row_dots(float sums[4], const float *a, int between, const float *x,
                                        int dx, int pairs) {
    require_aligned(2 * ((uintptr_t)a | between));
    subtract_four_dots(sums, a, between, FLOAT, x, dx, 2 * pairs);
}

INLINE void wide_add_to_four_lines(float *a, int along, const float u[4], const float *x, int dx,
                                   int n) {
    require_aligned((uintptr_t)a | along);
    add_to_four_lines(a, FLOAT, along, u, x, dx, n);
}

// add_to_four_lines for four aligned rows of 4 `fours` entries.
INLINE void wide_add_to_four_rows(float *a, int between, const float u[4], const float *x, int dx,
                                  int fours) {
    require_aligned((uintptr_t)a | between);
    add_to_four_lines(a, between, FLOAT, u, x, dx, 4 * fours);
}

// add_two_to_four_columns for aligned ones, with n >= 1.
INLINE void wide_add_two_to_four_columns(float *a, int down, const float u[4], const float *x,
                                         const float v[4], const float *y, int n) {
    wide_add_to_four_lines(a, down, u, x, FLOAT, n);
    wide_add_to_four_lines(a, down, v, y, FLOAT, n);
}

// rotate_strip for eight entries that lie side by side, aligned in every line.
INLINE void wide_rotate_strip(float *base, int first, int last, int lag, const rotation_t *list,
                              int n) {
    require_aligned((uintptr_t)base | first | last | lag | list->line);
    for (int i = 0; i < 8; i++) rotate_strip(base + i, FLOAT, 1, first, last, lag, list, n);
}

// rotate_chain_strip for 4 `fours` aligned entries side by side. The list is aligned to its items.
INLINE void wide_rotate_chain(float *x, int fours, int step, const turn_t *list, int n) {
    require_aligned((uintptr_t)x | step | 2 * (uintptr_t)list);
    for (int i = 0; i < fours; i++) rotate_chain_strip(x + 4 * i, FLOAT, 4, step, list, n);
}

// rotate for 4 `fours` aligned entries side by side.
INLINE void wide_rotate(float *x, float *y, int fours, float c, float s) {
    require_aligned((uintptr_t)x | (uintptr_t)y);
    rotate(x, y, FLOAT, 4 * fours, c, s);
}
