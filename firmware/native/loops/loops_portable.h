// The inner loops in C, for other processors and for the sanitizers. Steps are in bytes.
#pragma once

INLINE float subtract_dot(float sum, const float *x, int dx, const float *y, int dy, int n) {
    for (int i = 0; i < n; i++) sum = msub(sum, *at(x, i * dx), *at(y, i * dy));
    return sum;
}

// The sum of squares, which may overflow or underflow.
INLINE float squares(const float *x, int dx, int n) { return 0 - subtract_dot(0, x, dx, x, dx, n); }

INLINE void add_two_squares(float sums[2], const float *x, const float *y, int step, int n) {
    sums[0] += squares(x, step, n), sums[1] += squares(y, step, n);
}

INLINE void set(float *y, int dy, int n, float value) {
    for (int i = 0; i < n; i++) *at(y, i * dy) = value;
}

INLINE void copy(float *y, int dy, const float *x, int dx, int n) {
    for (int i = 0; i < n; i++) *at(y, i * dy) = *at(x, i * dx);
}

INLINE void magnitudes_into(float *y, int dy, const float *x, int dx, int n) {
    for (int i = 0; i < n; i++) *at(y, i * dy) = magnitude(*at(x, i * dx));
}

INLINE void swap_across(float *x, int dx, float *y, int dy, int n) {
    for (int i = 0; i < n; i++) {
        float kept = *at(x, i * dx);
        *at(x, i * dx) = *at(y, i * dy);
        *at(y, i * dy) = kept;
    }
}

// y = factor x
INLINE void scale_into(float *y, int dy, const float *x, int dx, int n, float factor) {
    for (int i = 0; i < n; i++) *at(y, i * dy) = factor * *at(x, i * dx);
}

// z = x + factor y
INLINE void add_into(float *z, int dz, const float *x, int dx, const float *y, int dy, int n,
                     float factor) {
    for (int i = 0; i < n; i++) *at(z, i * dz) = madd(*at(x, i * dx), factor, *at(y, i * dy));
}

// z = x y, entry by entry
INLINE void multiply_into(float *z, int dz, const float *x, int dx, const float *y, int dy, int n) {
    for (int i = 0; i < n; i++) *at(z, i * dz) = *at(x, i * dx) * *at(y, i * dy);
}

// The first entry of the largest magnitude. NaN is passed over.
INLINE const float *find_largest(const float *x, int dx, int n) {
    const float *best = x;
    float size = 0;
    for (int i = 0; i < n; i++) {
        const float *here = at(x, i * dx);
        if (size < magnitude(*here)) size = magnitude(*here), best = here;
    }
    return best;
}

// The first of the lowest entries, for n > 0.
INLINE const float *find_lowest(const float *x, int dx, int n) {
    const float *best = x;
    for (int i = 0; i < n; i++)
        if (*at(x, i * dx) < *best) best = at(x, i * dx);
    return best;
}

// The first of the highest entries, for n > 0.
INLINE const float *find_highest(const float *x, int dx, int n) {
    const float *best = x;
    for (int i = 0; i < n; i++)
        if (*at(x, i * dx) > *best) best = at(x, i * dx);
    return best;
}

// The bits of the highest entry, or of 0; and of the lowest, or of -0. NaN is beyond infinity.
INLINE void find_extremes(const float *x, int dx, int n, int32_t *highest, uint32_t *lowest) {
    *highest = 0, *lowest = 1u << 31;
    for (int i = 0; i < n; i++) {
        int32_t entry = bits(*at(x, i * dx));
        *highest = max(*highest, entry);
        if ((uint32_t)entry > *lowest) *lowest = (uint32_t)entry;
    }
}

// Zero if the entries of x, which lie side by side, have the same bits as those of y.
INLINE int32_t compare(const float *x, const float *y, int dy, int n) {
    int32_t differences = 0;
    for (int i = 0; i < n; i++) differences |= bits(x[i]) ^ bits(*at(y, i * dy));
    return differences;
}

// sums[i] -= (line i of a) . x
INLINE void subtract_four_dots(float sums[4], const float *a, int between, int along,
                               const float *x, int dx, int n) {
    for (int i = 0; i < 4; i++)
        sums[i] = subtract_dot(sums[i], at(a, i * between), along, x, dx, n);
}

INLINE void subtract_two_dots(float sums[2], const float *a, int between, int along, const float *x,
                              int dx, int n) {
    for (int i = 0; i < 2; i++)
        sums[i] = subtract_dot(sums[i], at(a, i * between), along, x, dx, n);
}

// line i of a += u[i] x
INLINE void add_to_four_lines(float *a, int between, int along, const float u[4], const float *x,
                              int dx, int n) {
    for (int i = 0; i < 4; i++) {
        float *line = at(a, i * between);
        add_into(line, along, line, along, x, dx, n, u[i]);
    }
}

INLINE void add_to_two_lines(float *a, int between, int along, const float u[2], const float *x,
                             int dx, int n) {
    add_into(a, along, a, along, x, dx, n, u[0]);
    add_into(at(a, between), along, at(a, between), along, x, dx, n, u[1]);
}

// column i of a += u[i] x + v[i] y
INLINE void add_two_to_four_columns(float *a, int down, const float u[4], const float *x,
                                    const float v[4], const float *y, int n) {
    add_to_four_lines(a, FLOAT, down, u, x, FLOAT, n);
    add_to_four_lines(a, FLOAT, down, v, y, FLOAT, n);
}

// out[i][j] = (line i of a) . (line j of b), for 4 lines of a and 3 of b
INLINE void multiply_tile(float *out, int out_between, const float *a, int between, int along,
                          const float *b, int b_between, int b_along, int n) {
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 3; j++)
            at(out, i * out_between)[j] =
                0 - subtract_dot(0, at(a, i * between), along, at(b, j * b_between), b_along, n);
}

// See rotate_entry.
INLINE void rotate(float *x, float *y, int step, int n, float c, float s) {
    for (int i = 0; i < n; i++) rotate_entry(at(x, i * step), at(y, i * step), c, s);
}

// The same, and returns the new x . z. When z is x or y, that result means nothing.
INLINE float rotate_and_dot(float *x, float *y, const float *z, int step, int n, float c, float s) {
    rotate(x, y, step, n, c, s);
    return 0 - subtract_dot(0, x, step, z, step, n);
}

// One implicit QL step on a tridiagonal matrix, from *d and *e back through n entries; g is *d less
// the shift. It overwrites *e, lists its rotations, and returns the least level that it put in e,
// the last entry apart.
INLINE int32_t chase_bulge(float *d, float *e, int n, float g, turn_t *list) {
    float upper = *d, c = 1, s = 1;
    int32_t least = INFINITY_BITS;
    for (; n > 0; n--, d--, e--, list++) {
        float f = s * e[-1], b = c * e[-1];
        // The constant keeps the root finite; couplings that small have been dropped already.
        float square = madd(madd(0x1p-120f, g, g), f, f), inverse = inverse_root(square);
        float t = madd((d[-1] - upper) * f, b + b, g) * inverse;
        c = g * inverse, s = f * inverse, g = madd(-b, c, t);
        *e = square * inverse, least = min(least, bits(*e));
        *d = madd(upper, s, t), upper = msub(d[-1], s, t);
        list->c = -s, list->s = c;
    }
    *d = upper, *e = g;
    return least;
}

// A chain of n rotations, on up to four of the `left` entries of lines that are `step` apart. Each
// rotates x with the next line, and then the two change places.
INLINE void rotate_chain_strip(float *x, int along, int left, int step, const turn_t *list, int n) {
    for (; n > 0; n--, list++, x = at(x, step)) {
        rotate(x, at(x, step), along, min(left, 4), list->c, list->s);
        swap_across(x, along, at(x, step), along, min(left, 4));
    }
}

// rotate_all (see rotations.h) on the next few of the `left` entries; returns how many it took.
INLINE int rotate_strip(float *base, int step, int left, int first, int last, int lag,
                        const rotation_t *list, int n) {
    float x = *at(base, first);
    for (int i = 0; i < n; i++) {
        float y = *at(base, list[i].line);
        rotate_entry(&x, &y, list[i].c, list[i].s);
        *at(base, list[i].line + lag) = y;
    }
    *at(base, last) = x;
    return 1;
}
