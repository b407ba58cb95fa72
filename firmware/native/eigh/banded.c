// Symmetric banded matrices, scaled so that the largest entry is near 1. Row i of `band` holds
// a[i, i - b - 1 : i + 1] for b >= 1 off-diagonals. Its first entry is zero: room for the one entry
// that a rotation pushes out of the band.
#include "bases.h"
#include "rotations.h"
#include "ql.h"

#define TOO_SMALL POWER_BITS(-40)  // far below rounding, and its square is still in range
enum { CHASE_WORK = 32 };          // about the multiply-adds of a chase, for each row below

// Rotates a[row, column] into the row above, then likewise each entry that this pushes out of the
// band, b rows further down (Schwarz 1968).
static OUT_OF_LINE void chase(float *a, int n, int b, int row, int column) {
    int down = b + 1;
    for (; row < n; column = row - 1, row += b) {
        float *above = a + row * down + column, *here = above + down;
        float g = *here, c, s;
        *here = 0;
        if (level(g) < TOO_SMALL) return;
        *above = givens(*above, g, &c, &s);
        int gap = row - 1 - column;
        rotate(above + 1, here + 1, FLOAT, gap - 1, c, s);
        float *corner = here + gap;  // a[row, row - 1]
        float first = above[gap], between = corner[0], second = corner[1];
        float turned = madd(s * (second - first), c + c, between);
        above[gap] = madd(first, s, turned), corner[1] = msub(second, s, turned);
        corner[0] = msub(between, c, turned);
        rotate(corner + down, corner + down + 1, down * FLOAT, min(b, n - 1 - row), c, s);
    }
}

// Rotations make the band tridiagonal, and QL finishes.
KERNEL(band_values) {
    int n = op->band.rows, width = op->band.columns, b = width - 2;
    if (b < 1) return SHAPE;
    float *a = op->band.data, *d = op->w.data, *e = op->work.data;
    for (int column = 0; column < n - 2; column++) {
        for (int row = min(column + b, n - 1); row > column + 1; row--) {
            chase(a, n, b, row, column);
            keep_alive(CHASE_WORK * (n - row));
        }
    }
    float factor = from_bits(POWER_BITS(TRIDIAGONAL_TOP - 1));
    for (int i = 0; i < n; i++) {
        d[i] = factor * a[i * width + b + 1];
        if (i) e[i - 1] = factor * a[i * width + b];
    }
    lines_t none;
    take_rows(&none, NULL, 0, 0);
    _Static_assert(sizeof(turn_t) <= 3 * FLOAT, "the spent band holds the list");
    if (!tridiagonal_ql(d, e, n, &none, (turn_t *)a, ALL_DIGITS)) return NOT_CONVERGED;
    sort_lines(d, n, ASCENDING, &none, &none);
    scale(d, FLOAT, n, inverse_of_power(factor));
    return OK;
}

// Each row of u starts at its first entry that is not yet eliminated.
static OUT_OF_LINE void spread(float *u, const float *a, int n, int b, float shift) {
    for (int i = 0; i < n; i++) {
        for (int j = max(0, i - b), end = j + 2 * b; j <= end; j++) {
            float entry = j <= i + b && j < n ? a[(max(i, j) + 1) * (b + 1) + min(i, j)] : 0;
            *u++ = i == j ? entry - shift : entry;
        }
    }
}

// Clears the first entries of the `count` - 1 rows below u, and leaves 1 / pivot in its place.
static OUT_OF_LINE void eliminate(float *u, float *y, int span, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (level(u[i * span]) > level(u[best * span])) best = i;
    swap(u, u + best * span, FLOAT, span);
    swap(y, y + best, FLOAT, 1);
    float inverse = *u = reciprocal(with_sign_of(from_bits(max(level(*u), bits(EPS))), *u));
    for (float *row = u + span, *side = y + 1; --count; row += span, side++) {
        float factor = *row * inverse;
        for (int j = 1; j < span; j++) row[j - 1] = msub(row[j], factor, u[j]);
        row[span - 1] = 0;
        *side = msub(*side, factor, *y);
    }
}

// Elimination with row swaps. It raises tiny pivots, since inverse iteration asks for a matrix that
// is singular but for rounding.
KERNEL(band_solve) {
    int n = op->band.rows, b = op->band.columns - 2, span = 2 * b + 1;
    if (b < 1) return SHAPE;
    float *u = op->work.data, *y = op->x.data;
    spread(u, op->band.data, n, b, op->shift.number);
    for (int left = n; left; left--, u += span, y++) {
        int count = min(b + 1, left);
        eliminate(u, y, span, count);
        keep_alive(count * span);
    }
    for (int known = 0; known < n; known++) {
        u -= span, y--;
        *y = *u * subtract_dot(*y, u + 1, FLOAT, y + 1, FLOAT, min(span - 1, known));
    }
    return all_finite(&op->x) ? OK : RANGE;
}
