#include "bidiagonal.h"

#include "bases.h"
#include "householder.h"
#include "ql.h"
#include "rotations.h"

// Makes w bidiagonal, and leaves the reflectors in w and v.
static OUT_OF_LINE void reduce(const lines_t *w, const lines_t *v, float *d, float *e,
                               float *taus) {
    int n = w->count;
    for (int k = 0; k < n; k++) {
        lines_t rest, across;
        take_rest(&rest, w, k + 1, k);
        float *column = at(rest.data, -w->between), *row = rest.data;
        taus[k] = make_reflector(column, w->along, rest.length, d + k);
        if (k == n - 1) break;
        reflect(&rest, column, w->along, taus[k]);
        taus[n + k] = make_reflector(row, w->between, rest.count, e + k);
        rest.data = at(row, w->along), rest.length--;
        take_crosswise(&across, &rest);
        if (rest.count > 1) reflect(&across, row, w->between, taus[n + k]);
        if (v->data)
            copy(at(line(v, k + 1), (k + 1) * v->along), v->along, row, w->between, rest.count);
    }
}

// The first entry that a step with Wilkinson's shift, from the last 2 by 2 block of B Bt, rotates.
static float shifted_start(float first, float d0, float e, float d1, float unit) {
    first *= unit, d0 *= unit, e *= unit, d1 *= unit;
    // Differences of squares as products, which stay accurate for clustered values.
    float gap = msub((d1 - d0) * (d1 + d0), e, e);
    float shifted = (first - d1) * (first + d1) - shift_of_corner(gap, e * d1);
    return divide(shifted, first) * inverse_of_power(unit);
}

// One implicit QR step on entries low to high, which lists its rotations.
static OUT_OF_LINE void chase(float *d, float *e, int count, float f, turn_t *right, turn_t *left) {
    float g = e[0], diagonal = d[0], above = g, c, s, unused, *finished = &unused;
    for (; count > 0; count--, finished = e, d++, e++, right++, left++) {
        *finished = givens(f, g, &c, &s);
        right->c = -s, right->s = c;
        float next = d[1];
        f = madd(c * diagonal, s, above), above = msub(c * above, s, diagonal);
        g = s * next, next *= c;
        d[0] = givens(f, g, &c, &s);
        left->c = -s, left->s = c;
        f = madd(c * above, s, next), diagonal = msub(c * next, s, above);
        g = s * e[1], above = c * e[1];
    }
    *finished = f, d[0] = diagonal;
}

static OUT_OF_LINE void apply_chain(const lines_t *lines, turn_t *list, int low, int high) {
    int step = lines->between;
    rotate_chain(lines, low * step, step, list, high - low);
    spend(lines->length * (high - low) * 2);
}

// Takes QR steps until e is negligible. The lists of rotations go after e.
static OUT_OF_LINE bool iterate(const lines_t *w, bool left, const lines_t *v, float *d, float *e) {
    int n = w->count;
    turn_t *lefts = (turn_t *)(e + n), *rights = lefts + n;
    int32_t norm = max(largest_level(d, FLOAT, n), largest_level(e, FLOAT, n));
    int32_t negligible = max(0, norm - (23 << 23));

    for (int high = n - 1, budget = 30 * n; high > 0;) {
        int low = high;
        int32_t least = level(d[high]), most = least;
        for (; low > 0 && level(e[low - 1]) > negligible; low--) {
            least = min(least, level(d[low - 1]));
            most = max(most, max(level(d[low - 1]), level(e[low - 1])));
        }
        if (low == high) {
            high--;
            continue;
        }
        if (budget-- == 0) return false;
        // A shift cannot get past a diagonal entry near zero; a step without one splits there.
        float f = d[low];
        if (least > most - (16 << 23))
            f = shifted_start(f, d[high - 1], e[high - 1], d[high], power_toward(most, 12));
        chase(d + low, e + low, high - low, f, rights, lefts);
        if (left) apply_chain(w, lefts, low, high);
        if (v->data) apply_chain(v, rights, low, high);
        spend(64 * (high - low));
    }
    return true;
}

SMALL bool bidiagonal_svd(const lines_t *w, bool left, const lines_t *v, float *d, float *work) {
    int n = w->count;
    float *e = work, *taus = work + n;
    e[n - 1] = 0;
    reduce(w, v, d, e, taus);
    if (left) form_basis(w, taus, n);
    if (v->data) form_shifted_basis(v, taus + n, n - 1);
    return iterate(w, left, v, d, e);
}

// Cuts long lines down to the square R of their QR factors, which has the same right vectors.
static SMALL void shorten(lines_t *w) {
    for (int k = 0; k < w->count; k++) {
        lines_t rest;
        take_rest(&rest, w, k + 1, k);
        float *column = entry(w, k, k), head;
        reflect(&rest, column, w->along, make_reflector(column, w->along, rest.length, &head));
        set(column, w->along, w->count - k, 0);
        *column = head;
    }
    w->length = w->count;
}

SMALL bool estimate_right_vectors(const lines_t *w, const lines_t *v, float *work) {
    enum { DIGITS = 20 };  // with fewer, Jacobi has more to do than is saved here
    int n = w->count;
    float *d = work, *e = d + n, *diagonal = e + n, *couplings = diagonal + n,
          *rest = couplings + n;
    // The wide loops reflect columns, and rotate rows.
    lines_t lines, given;
    take_columns(&lines, v->data, n, n);
    take_rest(&given, w, 0, 0);
    if (w->length >= 3 * n) shorten(&given);
    reduce(&given, &lines, d, e, rest);
    form_shifted_basis(&lines, rest + n, n - 1);
    transpose_square(v->data, n);
    // Bt B from its last row up, so that the small values, which gather there, settle first.
    float above = e[n - 1] = 0;
    for (int i = 0, j = n - 1; i < n; i++, j--) {
        diagonal[j] = madd(above * above, d[i], d[i]);
        above = e[i];
        if (j) couplings[j - 1] = d[i] * above;
    }
    take_rows(&lines, v->data + (n - 1) * n, n, n);
    lines.between = -lines.between;
    if (!tridiagonal_ql(diagonal, couplings, n, &lines, (turn_t *)rest, DIGITS)) return false;
    sort_lines(diagonal, n, ASCENDING, &lines, NULL);
    if (v->along != FLOAT) transpose_square(v->data, n);
    return true;
}
