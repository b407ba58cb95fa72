#include "tridiagonal.h"

#include "householder.h"

// The two below take the lines of a symmetric block four at a time, from the last, and keep each
// group right only from its own first entry on. The first group may start up to three lines before
// the block; those lines, and the entries before w, are scrap. The lines are columns, which lie
// side by side, for the wide loops, and rows otherwise.

// w = -tau a u
static OUT_OF_LINE void multiply_symmetric(const float *a, int down, int n, const float *u,
                                           float *w, float tau, bool wide) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        float sums[4] = {0, 0, 0, 0};
        if (wide) {
            wide_subtract_four_dots(sums, at(a + i, left * down), down, u + left, FLOAT, n - left);
            const float *rows = at(a, i * down);
            int odd = left & 1;  // the rows end aligned
            if (odd) subtract_four_dots(sums, rows, down, FLOAT, u, FLOAT, 1);
            if (left)
                wide_subtract_four_row_dots(sums, rows + odd, down, u + odd, FLOAT, left >> 1);
        } else {
            subtract_four_dots(sums, at(a + left, i * down), down, FLOAT, u + left, FLOAT,
                               n - left);
            if (left) subtract_four_dots(sums, a + i, FLOAT, down, u, FLOAT, left);
        }
        store_four(w + i, FLOAT, sums, tau);
    }
}

// a += u wt + w ut
static OUT_OF_LINE void update_symmetric(float *a, int down, int n, const float *u, const float *w,
                                         bool wide) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        if (wide) {
            wide_add_two_to_four_columns(at(a + i, left * down), down, w + i, u + left, u + i,
                                         w + left, n - left);
        } else {
            add_two_to_four_rows(at(a + left, i * down), down, w + i, u + left, u + i, w + left,
                                 n - left);
        }
    }
}

OUT_OF_LINE void tridiagonalize(float *a, int n, float *d, float *e, const lines_t *v) {
    float *taus = a + n * n, *u = taus + n, *w = u + n + 2;
    int down = n * FLOAT, k = 0;
    bool wide = is_aligned((uintptr_t)a | down) && has_vector_unit();
    int along = wide ? down : FLOAT;
    for (int size = n - 1; size > 1; size--, k++) {
        d[size] = *a;
        copy(u, FLOAT, at(a, along), along, size);
        a = at(a + 1, down);
        float tau = taus[k] = make_reflector(u, FLOAT, size, e + size - 1);
        if (unlikely(is_zero(tau))) continue;
        multiply_symmetric(a, down, size, u, w, tau, wide);
        add_multiple(w, FLOAT, u, FLOAT, size,
                     0.5f * tau * subtract_dot(0, w, FLOAT, u, FLOAT, size));
        update_symmetric(a, down, size, u, w, wide);
        if (v->data) copy(at(v->data, (k + 1) * (v->between + v->along)), v->along, u, FLOAT, size);
        spend(size * size);
    }
    d[n > 1] = *a;
    if (n > 1) e[0] = *at(a, along), d[0] = a[n + 1];
    if (v->data) form_shifted_basis(v, taus, k);
}
