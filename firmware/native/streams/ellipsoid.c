// Sums of a quadric's terms, with the most suspect samples held back.
// linalg32/_kernels/streams/ellipsoid.py states the method and the layout of the store.
#include "bases.h"
#include "givens.h"

enum { TERMS = 10, AREA = TERMS * TERMS, HELD = 32, KEPT = 96, SPHERE_TERMS = 4, LAST = TERMS - 1 };
enum { LARGEST_SAMPLE = 0x5A0E1BCA };  // the bits of 1e16
enum { WORST_SCORE = POWER_BITS(126) };

// The Python twin has the same numbers, with their reasons.
#define SURPRISE 0.087f
#define SPHERE_FROM 11.5f
#define QUADRIC_FROM 47.5f
#define DEPENDENT 0x1p-12f
#define PATIENCE 16

typedef struct {
    float count, origin[3], bar, staleness, step, factors[TERMS - 1];
    float scores[HELD], axes[3][HELD];
    float wait, gap, kept_count, kept[KEPT][3];
} store_t;

// Writes the terms of a sample, and returns the level of its misfit.
INLINE int32_t write_terms(const store_t *store, float x, float y, float z, float *row) {
    const float *p = store->factors;
    x -= store->origin[0], y -= store->origin[1], z -= store->origin[2];
    float xx = x * x, yy = y * y, zz = z * z, xy = x * y, xz = x * z, yz = y * z;
    float flat = xx - yy, tall = msub(xx + yy, 2, zz), square = xx + yy + zz;
    float first = madd(madd(madd(p[0], p[1], x), p[4], xy), p[7], flat);
    float second = madd(madd(p[2] * y, p[5], xz), p[8], tall);
    float third = madd(p[3] * z, p[6], yz) - square;
    row[0] = 1, row[1] = x, row[2] = y, row[3] = z, row[4] = xy, row[5] = xz, row[6] = yz;
    row[7] = flat, row[8] = tall, row[9] = square;
    return level(first + third + second);
}

// The same for a held sample.
INLINE int32_t write_held(const store_t *store, int i, float *row) {
    return write_terms(store, store->axes[0][i], store->axes[1][i], store->axes[2][i], row);
}

static OUT_OF_LINE void write_held_terms(const store_t *store, int i, float *row) {
    write_held(store, i, row);
}

static RARE void score_held(store_t *store, int count) {
    float unused[TERMS];  // the compiler drops these stores
    for (int i = 0; i < count; i++)
        store->scores[i] = from_bits(min(write_held(store, i, unused), WORST_SCORE));
}

static RARE int find_tamest(const store_t *store, int count) {
    return (int)(find_lowest(store->scores, FLOAT, count) - store->scores);
}

// Sorts the scores.
static RARE float median_score(store_t *store, int count) {
    lines_t none;
    take_rows(&none, NULL, 0, 0);
    sort_lines(store->scores, count, ASCENDING, &none, &none);
    return store->scores[count >> 1];
}

static RARE void start_from_medians(store_t *store, int count) {
    for (int axis = 0; axis < 3; axis++) {
        copy(store->scores, FLOAT, store->axes[axis], FLOAT, count);
        store->origin[axis] = median_score(store, count);
    }
    set(store->factors, FLOAT, LAST, 0);
    score_held(store, count);
    store->factors[0] = median_score(store, count);
}

static RARE void fit_roughly(float *p, const float *triangle, int terms) {
    set(p, FLOAT, LAST, 0);
    for (int i = terms - 1; i >= 0; i--) {
        const float *row = triangle + i * TERMS;
        float column = from_bits(largest_level(triangle + i, TERMS * FLOAT, i + 1));
        if (!(magnitude(row[i]) > DEPENDENT * column)) continue;
        float value = divide(subtract_dot(row[LAST], row, FLOAT, p, FLOAT, terms), row[i]);
        if (is_finite(value)) p[i] = value;
    }
}

// Renews the rough fit, and scores the held samples again.
static RARE void review(store_t *store, int count, float *block) {
    float *triangle = block + AREA;
    rotate_each(block, TERMS, triangle, TERMS);
    float summed = *triangle * *triangle;  // the first term is 1
    if (summed < 0.5f) start_from_medians(store, count);
    if (summed > SPHERE_FROM)
        fit_roughly(store->factors, triangle, summed > QUADRIC_FROM ? LAST : SPHERE_TERMS);
    score_held(store, count);
    store->staleness = 0, store->step = divide(1, summed + PATIENCE);
}

_Static_assert(sizeof(store_t) == 435 * FLOAT, "as in the manifest");

// How many samples are held, or -1 if the store is damaged.
static RARE int count_held(const store_t *store) {
    return (uint32_t)bits(store->count) <= (uint32_t)bits(HELD) ? (int)store->count : -1;
}

// A sample that is not plainly tamer than all the held ones, or that comes when a review is due.
static OUT_OF_LINE status_t hold(const operand_t *xyz, store_t *store, const operand_t *sums,
                                 int32_t misfit) {
    float *row = sums->data + 2 * AREA;
    int32_t size = largest_level(xyz->data, FLOAT, 3);
    int count = count_held(store), place = count;
    status_t status = OK;
    if (size >= LARGEST_SAMPLE) status = size >= INFINITY_BITS ? NOT_FINITE : RANGE;
    if (count < 0) status = ARGUMENT;
    if (!status && count == HELD) {
        place = -1;
        if (misfit > bits(store->bar)) {
            place = find_tamest(store, count);
            write_held_terms(store, place, row);
            store->staleness += SURPRISE;
        }
        status = add_row(xyz, sums, 1, NULL);
    }
    if (!status && (size || count)) {
        if (place >= 0) {
            copy(store->axes[0] + place, HELD * FLOAT, xyz->data, FLOAT, 3);
            store->scores[place] = from_bits(min(misfit, WORST_SCORE));
        }
        if (place == count) store->count = (float)++count, store->staleness = 1;
        if (count == HELD) {
            bool is_stale = store->staleness >= 1;
            if (is_stale) review(store, count, sums->data);
            if (place >= 0 || is_stale) store->bar = store->scores[find_tamest(store, count)];
        }
    }
    set(row, FLOAT, TERMS, 0);
    return status;
}

static RARE void keep(store_t *store, const float *sample) {
    int count =
        (uint32_t)bits(store->kept_count) < (uint32_t)bits(KEPT) ? (int)store->kept_count : 0;
    copy(store->kept[count++], FLOAT, sample, FLOAT, 3);
    if (count == KEPT) {
        count /= 2, store->gap = 2 * store->gap + 1;
        for (int i = 0; i < count; i++)
            copy(store->kept[i], FLOAT, store->kept[2 * i + 1], FLOAT, 3);
    }
    store->kept_count = (float)count, store->wait = store->gap;
}

KERNEL(ellipsoid_add) {
    store_t *store = (store_t *)op->store.data;
    const float *sample = op->xyz.data;
    float staleness = store->staleness + store->step, *row = op->sums.data + 2 * AREA;
    int32_t misfit = write_terms(store, sample[0], sample[1], sample[2], row);
    status_t status;
    if (unlikely(misfit >= bits(store->bar) || bits(store->staleness) >= ONE_BITS)) {
        status = hold(&op->xyz, store, &op->sums, misfit);
        if (is_zero(store->count)) return status;  // a leading zero, which is passed over
    } else {
        store->staleness = staleness;
        status = add_row(&op->xyz, &op->sums, 1, NULL);
    }
    if (likely(!status) && unlikely(is_negative(--store->wait))) keep(store, sample);
    return status;
}

KERNEL(ellipsoid_held) {
    store_t *store = (store_t *)op->store.data;
    int count = count_held(store);
    if (count < 1) return ARGUMENT;
    review(store, count, op->sums.data);
    for (int i = 0; i < count; i++) {
        int tamest = find_tamest(store, count);
        write_held_terms(store, tamest, op->rows.data + i * TERMS);
        store->scores[tamest] = 2 * from_bits(WORST_SCORE);  // so that it is not found again
    }
    return OK;
}
