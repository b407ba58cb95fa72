#include "tridiagonal.h"

#include "householder.h"

// The two below take the columns of a symmetric block four at a time, from the last, and keep each
// group right only from its own first row on. The first group may start up to three columns before
// the block; those columns, and the entries before w, are scrap.

// w = -tau a u
INLINE void multiply_symmetric(const float *a, int down, int n, const float *u, float *w, float tau,
                               bool wide) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        const float *columns = at(a + i, left * down), *rows = at(a, i * down);
        float sums[4] = {0, 0, 0, 0};
        if (wide) {
            wide_subtract_four_dots(sums, columns, down, u + left, FLOAT, n - left);
            int odd = left & 1;  // the rows end aligned
            if (odd) subtract_four_dots(sums, rows, down, FLOAT, u, FLOAT, 1);
            if (left)
                wide_subtract_four_row_dots(sums, rows + odd, down, u + odd, FLOAT, left >> 1);
        } else {
            subtract_four_dots(sums, columns, FLOAT, down, u + left, FLOAT, n - left);
            if (left) subtract_four_dots(sums, rows, down, FLOAT, u, FLOAT, left);
        }
        store_four(w + i, FLOAT, sums, tau);
    }
}

// Apart, each has all the registers.
static OUT_OF_LINE void multiply_widely(const float *a, int down, int n, const float *u, float *w,
                                        float tau) {
    multiply_symmetric(a, down, n, u, w, tau, true);
}

static OUT_OF_LINE void multiply_plainly(const float *a, int down, int n, const float *u, float *w,
                                         float tau) {
    multiply_symmetric(a, down, n, u, w, tau, false);
}

// a += u wt + w ut
static OUT_OF_LINE void update_symmetric(float *a, int down, int n, const float *u, const float *w,
                                         bool wide) {
    for (int i = n - 4; i > -4; i -= 4) {
        int left = max(i, 0);
        float *columns = at(a + i, left * down);
        if (wide) {
            wide_add_two_to_four_columns(columns, down, w + i, u + left, u + i, w + left, n - left);
        } else {
            add_two_to_four_columns(columns, down, w + i, u + left, u + i, w + left, n - left);
        }
    }
}

OUT_OF_LINE void tridiagonalize(const lines_t *rows, float *d, float *e, bool with_basis) {
    int n = rows->count, down = rows->between, k = 0;
    float *a = line(rows, 1), *taus = line(rows, n) + n, *w = taus + n;
    bool wide = is_aligned((uintptr_t)taus) && has_vector_unit();
    for (int size = n - 1; size > 1; size--, k++) {
        float *u = a + 1;  // the row is free from here on, and keeps its reflector
        d[size] = *a;
        copy(u, FLOAT, at(a, down), down, size);
        a = at(u, down);
        float tau = taus[k] = make_reflector(u, FLOAT, size, e + size - 1);
        if (unlikely(is_zero(tau))) continue;
        (wide ? multiply_widely : multiply_plainly)(a, down, size, u, w, tau);
        add_multiple(w, FLOAT, u, FLOAT, size,
                     0.5f * tau * subtract_dot(0, w, FLOAT, u, FLOAT, size));
        update_symmetric(a, down, size, u, w, wide);
        spend(size * size);
    }
    d[n > 1] = *a;
    if (n > 1) e[0] = *at(a, down), d[0] = *at(a + 1, down);
    if (with_basis) form_shifted_basis(rows, taus, k);
}
