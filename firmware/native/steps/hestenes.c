#include "hestenes.h"

#include "rotations.h"

#define FLOOR 0x1p-124f  // added to every squared length, so that none is zero or subnormal
// Well under NEGLIGIBLE, so that a line left alone on an estimate of its length is never kept.
enum { LEFT_ALONE = NEGLIGIBLE - (4 << 23) };

// 2^23 log2 of the cosine between two vectors, within 10%.
INLINE int32_t cosine_level(float between, int32_t first, int32_t second) {
    return level(between) - (int32_t)(((uint32_t)first + (uint32_t)second) >> 1);
}

INLINE float dot_lines(const float *x, const float *y, const lines_t *w, bool unroll) {
    return unroll ? dot_short(x, y, w->along, w->length) : dot(x, w->along, y, w->along, w->length);
}

// out[j] = x . (line j of w) for the lines from `first` on, and up to three before it.
static OUT_OF_LINE void dot_with_rest(const lines_t *w, const float *x, int first, float *out) {
    lines_t rest;
    first = max(0, w->count - ((w->count - first + 3) & ~3));
    take_rest(&rest, w, first, 0);
    multiply_vector(&rest, x, w->along, out + first, FLOAT);
}

// Rotates every pair once. `lengths` are squared. Returns an estimate of the largest cosine that
// is left, as a level. With `unroll`, w and v have constant sizes and steps.
//
// If few pairs are likely to need it, `dots` is room to take a line's products with all later lines
// at once, which is quicker. Small rotations leave those as good as the estimate assumes.
INLINE int32_t sweep(const lines_t *w, const lines_t *v, float *lengths, rotation_t *list,
                     int32_t tolerance, float *dots, bool unroll) {
    int32_t worst_cosine = -ONE_BITS, worst_sine = 0;
    const int w_between = w->between, v_between = v->between, along = w->along, m = w->length;
    float *x = w->data, *last_line = line(w, w->count - 1);
    for (int vx = 0, row = 0; x != last_line; lengths++, x = at(x, w_between), vx += v_between) {
        rotation_t *next = list;
        float *y = at(x, w_between), *length = lengths, first = *length;
        const float *ahead = NULL;
        if (!unroll && unlikely(dots)) dot_with_rest(w, x, ++row, dots), ahead = dots + row;
        float between = ahead ? *ahead : dot_lines(x, y, w, unroll);
        float *z = y;
        int vy = vx;
        do {
            y = z, z = (float *)min_pointer(at(z, w_between), last_line);
            vy += v_between;
            int32_t mine = bits(first), other = bits(*++length);
            int32_t cosine = cosine_level(between, mine, other);
            if (unlikely(cosine <= tolerance) || unlikely(min(mine, other) < LEFT_ALONE)) {
                if (y != z) between = ahead ? ahead[length - lengths] : dot_lines(x, z, w, unroll);
                continue;
            }
            // Putting the longer one first saves sweeps.
            jacobi_t turn;
            float gap = first - *length, longer = from_bits(max(mine, other));
            float shorter = from_bits(min(mine, other));
            if (is_small_angle(bits(gap), between)) {
                small_jacobi_angle(&turn, rough_quotient(between, gap), between);
            } else if (is_moderate_angle(bits(gap), between)) {
                moderate_jacobi_angle(&turn, rough_quotient(between, gap), between);
            } else {
                float unit = unit_of(max(max(mine, other), level(between)));
                scaled_jacobi_angle(&turn, magnitude(gap) * unit, between, unit, mine - other);
                ahead = NULL;
            }
            if (unroll) {
                rotate_short(x, y, along, m, turn.c, turn.s);
                between = dot_short(x, z, along, m);
                rotate_short(at(v->data, vx), at(v->data, vy), v->along, v->length, turn.c, turn.s);
            } else {
                next->c = turn.c, next->s = turn.s, next->line = vy, next++;
                between = rotate_and_dot(x, y, z, along, m, turn.c, turn.s);
            }
            first = longer + turn.shift, *length = magnitude(shorter - turn.shift) + FLOOR;
            worst_cosine = max(worst_cosine, cosine), worst_sine = max(worst_sine, level(turn.s));
        } while (likely(y != z));
        *lengths = first;
        if (unroll) continue;
        if (likely(v->data && next != list)) rotate_all(v, vx, vx, 0, list, (int)(next - list));
        if (unlikely(m > 32)) keep_alive(2 * m * w->count);
    }
    // Lengths that have cancelled can make a cosine seem far above 1.
    worst_cosine = min(worst_cosine, 0);
    // A rotation disturbs the pairs already done by at most its sine times their cosines.
    return worst_cosine + max(worst_cosine, worst_sine - ONE_BITS);
}

OUT_OF_LINE void square_lengths(const lines_t *w, float *out, float floor) {
    // Two lines at a time; of an odd count, the first is taken twice.
    int along = w->along, n = w->length, between = w->between, odd = w->count & 1;
    const float *x = w->data, *y = at(x, odd ? 0 : between);
    float *end = out + w->count, *second = out + !odd;
    do {
        float sums[2] = {floor, floor};
        add_two_squares(sums, x, y, along, n);
        *out = sums[0], *second = sums[1];
        x = at(y, between), y = at(x, between), out = second + 1, second += 2;
    } while (out != end);
}

typedef int32_t sweep_t(const lines_t *w, const lines_t *v, float *lengths, rotation_t *list,
                        int32_t tolerance, float *dots);

#define SWEEP(name, unroll, ...)                                                        \
    static OUT_OF_LINE int32_t name(const lines_t *w, const lines_t *v, float *lengths, \
                                    rotation_t *list, int32_t tolerance, float *dots) { \
        return sweep(__VA_ARGS__, lengths, list, tolerance, dots, unroll);              \
    }
#define FIXED_SIZE(of, n, between, along) (&(const lines_t){of->data, n, n, between, along})

SWEEP(sweep_3, true, FIXED_SIZE(w, 3, FLOAT, 3 * FLOAT), FIXED_SIZE(v, 3, 3 * FLOAT, FLOAT))
SWEEP(sweep_4, true, FIXED_SIZE(w, 4, FLOAT, 4 * FLOAT), FIXED_SIZE(v, 4, 4 * FLOAT, FLOAT))
SWEEP(sweep_any, false, w, v)

INLINE sweep_t *choose_sweep(const lines_t *w, const lines_t *v) {
    if (!v->data || w->count != w->length) return sweep_any;
    return w->count == 3 ? sweep_3 : w->count == 4 ? sweep_4 : sweep_any;
}

// For a run that stopped early: what is off the diagonal of the Gram matrix, relative to its trace.
// Lines under the rank's cutoff do not hold up convergence, since each run renews their rounding
// noise; unless they are orthogonal too, it returns their bound, so that they are replaced.
static SMALL int32_t measure(const lines_t *w, const float *lengths, int32_t tolerance,
                             state_t *state) {
    float trace = 0, off = 0;
    for (int i = 0; i < w->count; i++) trace += lengths[i];
    float unit = divide(1, trace);
    float share = (float)min(w->length, 32) * EPS;
    int32_t noise = bits(from_bits(largest_level(lengths, FLOAT, w->count)) * (share * share));
    int32_t bound = NEGLIGIBLE;
    state->converged = true;
    for (int q = 0; q < w->count; q++) {
        for (int p = 0; p < q; p++) {
            int32_t shorter = min(bits(lengths[p]), bits(lengths[q]));
            if (shorter < NEGLIGIBLE) continue;
            float between = dot(line(w, p), w->along, line(w, q), w->along, w->length);
            off = madd(off, between * unit, between * unit);
            if (cosine_level(between, bits(lengths[p]), bits(lengths[q])) <= tolerance) continue;
            if (shorter < noise) {
                bound = noise;
            } else {
                state->converged = false;
            }
        }
        spend(q * w->length);
    }
    state->off = square_root(2 * off);
    return bound;
}

OUT_OF_LINE int32_t orthogonalize(const lines_t *w, const lines_t *v, float *lengths, float *work,
                                  int limit, bool nearly_done, state_t *state) {
    // eps (1 + sqrt(m) / 2): above the rounding in a dot product of m entries.
    float root = from_bits((bits((float)w->length) >> 1) + (ONE_BITS >> 1));
    int32_t tolerance = bits(madd(EPS, root, 0.5f * EPS)) - ONE_BITS, left = 0;
    sweep_t *sweep_once = choose_sweep(w, v);
    int done = 0;
    for (; left > tolerance && done < limit; done++) {
        // The updated lengths are good enough unless nearly parallel vectors have cancelled.
        if (left > -(2 << 23)) square_lengths(w, lengths, FLOOR);
        float *dots = unlikely(w->count >= 12) && (nearly_done || left < -(14 << 23))
                          ? work + 3 * w->count
                          : NULL;
        left = sweep_once(w, v, lengths, (rotation_t *)work, tolerance, dots);
    }
    square_lengths(w, lengths, 0);
    state->sweeps = done;
    if (unlikely(left > tolerance)) return measure(w, lengths, tolerance, state);
    state->converged = true, state->off = from_bits(max(left, tolerance) + ONE_BITS);
    return NEGLIGIBLE;
}
