#include "rank.h"

#include "bases.h"
#include "hestenes.h"
#include "noise.h"

enum { LIKE_SIZE = 4 << 23 };  // lengths that are closer than this in level

// How large the terms that make up the squared lengths of w can have been. Each array has a float
// for each line.
typedef struct {
    const lines_t *a, *w, *v;
    float power, noise;
    float *lengths;       // of the vectors of a
    float *reach;         // if each entry is as large as its row of a allows
    float *scaled_reach;  // the same, once the vectors of a have length 1
} terms_t;

// `work` holds 4 floats for each line of a.
static SMALL void measure_terms(terms_t *t, const lines_t *a, float power, const lines_t *w,
                                const lines_t *v, float *work) {
    int k = a->count;
    t->a = a, t->w = w, t->v = v, t->power = power, t->noise = noise_level(k);
    t->lengths = work, t->reach = work + k, t->scaled_reach = work + 2 * k;
    float *inverses = work + 3 * k;
    set(t->reach, FLOAT, 2 * k, 0);
    for (int j = 0; j < k; j++) {
        work[j] = power * length(line(a, j), a->along, a->length);
        inverses[j] = divide(1, work[j] + from_bits(POWER_BITS(-100)));
    }
    for (int i = 0; i < a->length; i++) {
        int32_t size = 0, share = 0;
        for (int j = 0; j < k; j++) {
            float x = power * *entry(a, j, i);
            size = max(size, level(x)), share = max(share, level(x * inverses[j]));
        }
        for (int j = 0; j < w->count; j++) {
            float x = magnitude(*entry(w, j, i));
            t->reach[j] = madd(t->reach[j], from_bits(size), x);
            t->scaled_reach[j] = madd(t->scaled_reach[j], from_bits(share), x);
        }
    }
    spend(8 * k * a->length);
}

// How much of the squared length of line j of w the matrix itself does not bear out.
static SMALL float unconfirmed(const terms_t *t, int j) {
    float sum = 0;
    for (int i = 0; i < t->a->length; i++) {
        float found = *entry(t->w, j, i), misfit = found;
        for (int k = 0; k < t->a->count; k++)
            misfit = msub(misfit, t->power * *entry(t->a, k, i), *entry(t->v, j, k));
        sum += magnitude(found * misfit);
    }
    spend(4 * t->a->count * t->a->length);
    return sum;
}

// Whether line j of w, whose squared length is `square`, is no more than rounding. A rotation's
// rounding is small both beside the vectors that it mixes and beside each row, so a line is real if
// either of those says so. Without v, it is taken to come from the longest vector. Mostly the
// rounding is small beside both at once too, but that is not sure, and so is tried on the matrix.
static SMALL bool is_noise(const terms_t *t, int j, float square) {
    const lines_t *v = t->v;
    if (square > t->noise * t->reach[j]) return false;
    float terms = 0;
    for (int i = 0; i < v->length; i++) {
        float term = t->noise * t->lengths[i] * (v->data ? *entry(v, j, i) : 1);
        terms = v->data ? madd(terms, term, term) : from_bits(max(bits(terms), bits(term * term)));
    }
    if (square > terms) return false;
    return !(v->data && square > square_root(terms) * t->scaled_reach[j] &&
             square > 4 * unconfirmed(t, j));
}

SMALL int judge_rank(const lines_t *a, float power, const lines_t *w, const lines_t *v,
                     int32_t bound, const settings_t *settings, float *work) {
    int k = w->count;
    terms_t terms;
    measure_terms(&terms, a, power, w, v, work);
    float *lengths = terms.lengths, *found = work + 3 * k;
    square_lengths(w, found, 0);
    int32_t loudest = 0, shortest = INFINITY_BITS, longest = 0;
    for (int j = 0; j < k; j++) {
        if (!is_zero(lengths[j])) shortest = min(shortest, bits(lengths[j]));
        longest = max(longest, bits(lengths[j]));
        if (bits(found[j]) < bound || is_noise(&terms, j, found[j]))
            loudest = max(loudest, bits(found[j]));
    }
    if (!has_deadline(settings)) {
        // A warm start mixes long vectors into short ones. Without v, only the shortest is safe.
        float safe = terms.noise * from_bits(shortest);
        if (longest - shortest > LIKE_SIZE ? loudest || is_set(settings->warm)
                                           : !v->data && loudest > bits(safe * safe))
            return IN_DOUBT;
    }
    int rank = 0;
    for (int j = 0; j < k; j++) rank += bits(found[j]) > loudest;
    return rank;
}

SMALL int rank_beside_largest(const float *values, int n, int m) {
    float largest = magnitude(values[0]);
    // A reflection sums m terms, and its rounding can grow with their number.
    float clear = largest * ((float)(m + 4) * (0.5f * EPS));
    if (magnitude(values[n - 1]) > clear) return n;
    float noise = largest * noise_level(n);
    while (n > 0 && magnitude(values[n - 1]) <= noise) n--;
    return n && magnitude(values[n - 1]) <= clear ? IN_DOUBT : n;
}

SMALL void orthogonalize_by_size(const lines_t *a, float power, const lines_t *w, const lines_t *v,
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
        orthogonalize(&taken, v, lengths, work, limit, false, state);
        terms_t terms;
        measure_terms(&terms, a, power, &taken, v, work);
        state->rank = taken.count;
        for (int j = 0; j < taken.count; j++) {
            if (bits(lengths[j]) >= NEGLIGIBLE && !is_noise(&terms, j, lengths[j])) continue;
            set(line(w, j), w->along, w->length, 0);
            lengths[j] = 0, state->rank--;
        }
    }
    sort_lines(lengths, k, LARGEST_FIRST, v, w);
}
