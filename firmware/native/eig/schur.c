// Francis's double-shift QR steps (1961), from Hessenberg form to the real Schur form.
#include "problem.h"
#include "rotations.h"
#include "triples.h"

// In steps since the last eigenvalue was found.
enum { EXCEPTIONAL_EVERY = 10, PATIENCE = 30, MOST_STEPS = 300 };
enum { EPS_LEVELS = 23 << 23 };

// Whether the subdiagonal entry at `link` can go. The second test (Ahues and Tisseur 1997) keeps
// the digits of small eigenvalues.
INLINE bool is_negligible(const float *link, int n) {
    float upper = link[-n], lower = link[1];
    int32_t size = level(*link);
    if (size <= POWER_BITS(BOTTOM)) return true;
    if (likely(size + EPS_LEVELS > level(magnitude(upper) + magnitude(lower)))) return false;
    return level(*link * link[1 - n]) + EPS_LEVELS <= level(lower * (upper - lower)) ||
           level(*link) + 2 * EPS_LEVELS <= level(lower);
}

// The first line of the unbroken block that ends at `last`. Links up to `rounding` break it too.
static OUT_OF_LINE int block_start(const problem_t *p, int last, int32_t rounding) {
    int n = p->n;
    for (float *link = h_at(p, last, last) - 1; last > 0; last--, link -= n + 1) {
        if (unlikely(level(*link) <= rounding || is_negligible(link, n))) {
            *link = 0;
            break;
        }
    }
    return last;
}

// Turns lines k and k + 1, the last of the block from `first`, so that (x, y) lies along line k.
// Returns its length.
static OUT_OF_LINE float turn(const problem_t *p, int first, int k, float x, float y) {
    int n = p->n;
    float power = power_toward(max(level(x), level(y)), 0), c, s;
    float size = givens(x * power, y * power, &c, &s);
    float *row = h_at(p, k, k), *column = p->z ? p->z + k : h_at(p, first, k);
    rotate(row, row + n, FLOAT, p->z ? n - k : 2, c, s);
    rotate(column, column + 1, p->down, k + 2 + (p->z ? n : -first), c, s);
    return size * inverse_of_power(power);
}

// Makes the reflector that takes (x, y, z) to the first axis, and returns where on it.
INLINE float make_triple(triple_t *r, float x, float y, float z) {
    float sum = madd(madd(x * x, y, y), z, z), undo = from_bits(ONE_BITS);
    if (unlikely(!is_between(bits(sum), -80, 120))) {
        int32_t size = max(level(x), max(level(y), level(z)));
        float power = power_toward(size, 0);
        x *= power, y *= power, z *= power;
        undo = inverse_of_power(power);
        if (!size) x = from_bits(ONE_BITS), undo = from_bits(0);
        sum = madd(madd(x * x, y, y), z, z);
    }
    float inverse = inverse_root(sum);
    float signed_inverse = with_sign_of(inverse, x);
    r->t0 = madd(1, magnitude(x), inverse), r->t1 = y * signed_inverse, r->t2 = z * signed_inverse;
    float share = reciprocal(r->t0);
    r->v1 = r->t1 * share, r->v2 = r->t2 * share;
    return -(sum * undo) * signed_inverse;
}

// One step on lines first..last, with the shifts real ± i sqrt(imag_squared).
static OUT_OF_LINE void chase(const problem_t *p, int first, int last, float real,
                              float imag_squared) {
    int n = p->n, down = p->down;
    float *corner = h_at(p, first, first);
    float gap = corner[0] - real, link = corner[n];
    float x = madd(madd(imag_squared, gap, gap), corner[1], link);
    float y = link * (gap + (corner[n + 1] - real)), z = link * corner[2 * n + 1];
    // Without vectors, nothing outside the block matters.
    float *top = p->z ? p->z : h_at(p, first, 0);
    int end = p->z ? n : last + 1, above = p->z ? n : -first;
    for (int k = first; k < last - 1; k++, corner += n + 1) {
        triple_t r;
        float head = make_triple(&r, x, y, z);
        if (likely(k > first)) corner[-1] = head, corner[n - 1] = corner[2 * n - 1] = 0;
        reflect_triples(corner, down, FLOAT, end - k, &r);
        reflect_triples(top + k, FLOAT, down, above + min(k + 3, last) + 1, &r);
        x = corner[n], y = corner[2 * n];
        if (likely(k + 3 <= last)) z = corner[3 * n];
    }
    corner[-1] = turn(p, first, last - 1, x, y);
    corner[n - 1] = 0;
}

// The eigenvalues of the 2 by 2 block at `corner` are its last entry + half_gap ± sqrt(this).
INLINE float discriminant(const float *corner, int n, float *half_gap) {
    *half_gap = 0.5f * (corner[0] - corner[n + 1]);
    return madd(corner[1] * corner[n], *half_gap, *half_gap);
}

// Of two real eigenvalues: the one nearer the last entry, and in *far the other less that entry.
INLINE float nearer_value(const float *corner, int n, float half_gap, float square, float *far) {
    *far = half_gap + with_sign_of(square_root(square), half_gap);
    return is_zero(*far) ? corner[n + 1] : corner[n + 1] - divide(corner[1] * corner[n], *far);
}

static OUT_OF_LINE void finish_block(const problem_t *p, int k) {
    int n = p->n;
    float *corner = h_at(p, k, k), half_gap, far;
    float square = discriminant(corner, n, &half_gap);
    if (square < 0) {
        p->real[k] = p->real[k + 1] = corner[n + 1] + half_gap;
        p->imag[k] = square_root(-square), p->imag[k + 1] = -p->imag[k];
        return;
    }
    p->real[k + 1] = nearer_value(corner, n, half_gap, square, &far);
    p->real[k] = corner[n + 1] + far;
    turn(p, k, k, far, corner[n]);
    corner[0] = p->real[k], corner[n] = 0, corner[n + 1] = p->real[k + 1];
}

static OUT_OF_LINE void step(const problem_t *p, int first, int last, bool is_exceptional) {
    int n = p->n;
    float *corner = h_at(p, last - 1, last - 1), half_gap, far;
    float square = discriminant(corner, n, &half_gap), real = corner[n + 1] + half_gap;
    if (unlikely(is_exceptional)) {
        // The usual shifts can be equally far from every eigenvalue, as for a cyclic shift.
        float size = magnitude(corner[n]) + magnitude(corner[-1]);
        real = madd(corner[n + 1], 0.75f, size), square = -0.4375f * size * size;
    } else if (square >= 0) {
        real = nearer_value(corner, n, half_gap, square, &far), square = from_bits(0);
    }
    chase(p, first, last, real, -square);
    spend(10 * n * (last - first));
}

OUT_OF_LINE bool reduce_to_schur(const problem_t *p) {
    set(p->imag, FLOAT, p->n, 0);
    for (int last = p->n - 1, steps = 0, until_exceptional = EXCEPTIONAL_EVERY; last >= 0;) {
        // A slow run settles for errors that are small beside the whole matrix.
        int first = block_start(p, last, steps < PATIENCE ? 0 : POWER_BITS(TOP - 24));
        if (first < last - 1) {
            if (unlikely(++steps > MOST_STEPS)) return false;
            step(p, first, last, !--until_exceptional);
            if (!until_exceptional) until_exceptional = EXCEPTIONAL_EVERY;
            continue;
        }
        if (first == last) {
            p->real[last] = *h_at(p, last, last);
        } else {
            finish_block(p, first);
        }
        last = first - 1, steps = 0, until_exceptional = EXCEPTIONAL_EVERY;
    }
    return true;
}
