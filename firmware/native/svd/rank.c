#include "rank.h"

#include "bases.h"
#include "hestenes.h"
#include "noise.h"

enum { LIKE_SIZE = 4 << 23 };  // lengths that are closer than this in level

// Fills `lengths` for the vectors of a, and `reach` for those of w: how large the terms that make
// up its squared length can have been, if each entry is as large as its row of a allows.
static RARE void measure_terms(const lines_t *a, float power, const lines_t *w, float *lengths,
                               float *reach) {
    for (int j = 0; j < a->count; j++)
        lengths[j] = power * length(line(a, j), a->along, a->length), reach[j] = 0;
    for (int i = 0; i < a->length; i++) {
        float size =
            power * magnitude(*find_largest(at(a->data, i * a->along), a->between, a->count));
        const float *x = at(w->data, i * w->along);
        for (int j = 0; j < w->count; j++, x = at(x, w->between))
            reach[j] = madd(reach[j], size, magnitude(*x));
    }
    spend(4 * a->count * a->length);
}

// Whether line j of w, whose squared length is `square`, is no more than rounding. A rotation's
// rounding is small both beside the vectors that it mixes and beside each row, so a line is real if
// either of those says so. Without v, it is taken to come from the longest vector.
static RARE bool is_noise(const lines_t *v, int j, float square, float noise, const float *lengths,
                          const float *reach) {
    if (square > noise * reach[j]) return false;
    float terms = 0;
    for (int i = 0; i < v->length; i++) {
        float term = noise * lengths[i] * (v->data ? *at(line(v, j), i * v->along) : 1);
        terms = v->data ? madd(terms, term, term) : from_bits(max(bits(terms), bits(term * term)));
    }
    return square <= terms;
}

RARE int judge_rank(const lines_t *a, float power, const lines_t *w, const lines_t *v,
                    int32_t bound, const settings_t *settings, float *work) {
    int k = w->count;
    float *lengths = work, *reach = work + k, *found = reach + k, noise = noise_level(k);
    measure_terms(a, power, w, lengths, reach);
    square_lengths(w, found, 0);
    int32_t loudest = 0, shortest = INFINITY_BITS, longest = 0;
    for (int j = 0; j < k; j++) {
        if (!is_zero(lengths[j])) shortest = min(shortest, bits(lengths[j]));
        longest = max(longest, bits(lengths[j]));
        if (bits(found[j]) < bound || is_noise(v, j, found[j], noise, lengths, reach))
            loudest = max(loudest, bits(found[j]));
    }
    if (!has_deadline(settings)) {
        // A warm start mixes long vectors into short ones. Without v, only the shortest is safe.
        float safe = noise * from_bits(shortest);
        if (longest - shortest > LIKE_SIZE ? loudest || is_set(settings->warm)
                                           : !v->data && loudest > bits(safe * safe))
            return IN_DOUBT;
    }
    int rank = 0;
    for (int j = 0; j < k; j++) rank += bits(found[j]) > loudest;
    return rank;
}

RARE int rank_beside_largest(const float *values, int n, int m) {
    float largest = magnitude(values[0]);
    // A reflection sums m terms, and its rounding can grow with their number.
    float clear = largest * ((float)(m + 4) * (0.5f * EPS));
    if (magnitude(values[n - 1]) > clear) return n;
    float noise = largest * noise_level(n);
    while (n > 0 && magnitude(values[n - 1]) <= noise) n--;
    return n && magnitude(values[n - 1]) <= clear ? IN_DOUBT : n;
}

RARE void orthogonalize_by_size(const lines_t *a, float power, const lines_t *w, const lines_t *v,
                                float *lengths, float *work, int limit, state_t *state) {
    int k = w->count;
    copy_lines(w, a);
    scale(w->data, FLOAT, k * w->length, power);
    set_identity(v);
    square_lengths(w, lengths, 0);
    sort_lines(lengths, k, LARGEST_FIRST, v, w);
    lines_t taken;
    take_rest(&taken, w, 0, 0);
    for (taken.count = 0; taken.count < k;) {
        int32_t bar = bits(lengths[taken.count++]) - 2 * LIKE_SIZE;
        while (taken.count < k && bits(lengths[taken.count]) > bar) taken.count++;
        orthogonalize(&taken, v, lengths, work, limit, state);
        measure_terms(a, power, &taken, work, work + k);
        state->rank = taken.count;
        for (int j = 0; j < taken.count; j++) {
            if (bits(lengths[j]) >= NEGLIGIBLE &&
                !is_noise(v, j, lengths[j], noise_level(k), work, work + k))
                continue;
            set(line(w, j), w->along, w->length, 0);
            lengths[j] = 0, state->rank--;
        }
    }
    sort_lines(lengths, k, LARGEST_FIRST, v, w);
}
