// Sums of a quadric's terms, with the most suspect samples held back.
// linalg32/_kernels/streams/ellipsoid.py states the method and the operands.
#include "bases.h"
#include "givens.h"

enum { QUADRIC_TERMS = 10, QUADRIC_AREA = 100, QUADRIC_HELD = 32 };
enum { QUADRIC_LIMIT = 0x5A0E1BCA };  // the bits of 1e16

#define QUADRIC_SURPRISE 0.087f

typedef struct {
    float count, origin[3], bar, staleness, step, factors[QUADRIC_TERMS - 1];
    float scores[QUADRIC_HELD], axes[3][QUADRIC_HELD];
} quadric_store_t;

// Writes the terms of a sample, and returns the level of its misfit.
INLINE int32_t quadric_terms(const quadric_store_t *store, float x, float y, float z, float *row) {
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

// The same for a held sample, whose score it sets.
static OUT_OF_LINE void quadric_score(quadric_store_t *store, int i, float *row) {
    int32_t misfit =
        quadric_terms(store, store->axes[0][i], store->axes[1][i], store->axes[2][i], row);
    store->scores[i] = from_bits(min(misfit, POWER_BITS(126)));
}

static RARE int quadric_tamest(const quadric_store_t *store, int count) {
    return (int)(find_lowest(store->scores, FLOAT, count) - store->scores);
}

// Sorts the scores.
static RARE float quadric_median(quadric_store_t *store, int count) {
    lines_t none;
    take_rows(&none, NULL, 0, 0);
    sort_lines(store->scores, count, ASCENDING, &none, &none);
    return store->scores[count >> 1];
}

static RARE void quadric_start(quadric_store_t *store, int count, float *row) {
    for (int axis = 0; axis < 3; axis++) {
        copy(store->scores, FLOAT, store->axes[axis], FLOAT, count);
        store->origin[axis] = quadric_median(store, count);
    }
    set(store->factors, FLOAT, QUADRIC_TERMS - 1, 0);
    for (int i = 0; i < count; i++) quadric_score(store, i, row);
    store->factors[0] = quadric_median(store, count);
}

static RARE void quadric_fit(float *p, const float *triangle, int terms) {
    set(p, FLOAT, QUADRIC_TERMS - 1, 0);
    for (int i = terms - 1; i >= 0; i--) {
        const float *row = triangle + i * QUADRIC_TERMS;
        float column = length(triangle + i, QUADRIC_TERMS * FLOAT, i + 1);
        if (!(magnitude(row[i]) > 0x1p-12f * column)) continue;
        float value = divide(subtract_dot(row[9], row, FLOAT, p, FLOAT, terms), row[i]);
        if (is_finite(value)) p[i] = value;
    }
}

static RARE void quadric_review(quadric_store_t *store, int count, float *block) {
    float *triangle = block + QUADRIC_AREA, *row = triangle + QUADRIC_AREA;
    rotate_each(block, QUADRIC_TERMS, triangle, QUADRIC_TERMS);
    float summed = *triangle * *triangle;
    if (summed < 0.5f) quadric_start(store, count, row);
    if (summed > 11.5f) quadric_fit(store->factors, triangle, summed > 47.5f ? 9 : 4);
    for (int i = 0; i < count; i++) quadric_score(store, i, row);
    set(row, FLOAT, QUADRIC_TERMS, 0);
    store->staleness = 0, store->step = divide(1, summed + 16);
}

_Static_assert(sizeof(quadric_store_t) == 144 * FLOAT, "as in the manifest");

// How many samples are held, or -1 if the store is damaged.
static RARE int quadric_count(const quadric_store_t *store) {
    return (uint32_t)bits(store->count) <= POWER_BITS(5) ? (int)store->count : -1;
}

// A sample that is not plainly tamer than all the held ones, or that comes when a review is due.
static OUT_OF_LINE status_t quadric_hold(const operand_t *xyz, quadric_store_t *store,
                                         const operand_t *sums, int32_t misfit) {
    float *row = sums->data + 2 * QUADRIC_AREA;
    int32_t size = largest_level(xyz->data, FLOAT, 3);
    int count = quadric_count(store), place = count;
    status_t status = OK;
    if (size >= QUADRIC_LIMIT) status = size >= INFINITY_BITS ? NOT_FINITE : RANGE;
    if (count < 0) status = ARGUMENT;
    if (!status && count == QUADRIC_HELD) {
        place = -1;
        if (misfit > bits(store->bar)) {
            place = quadric_tamest(store, count);
            quadric_score(store, place, row);
            store->staleness += QUADRIC_SURPRISE;
        }
        status = add_row(xyz, sums, 1, NULL);
    }
    if (!status && (size || count)) {
        if (place >= 0) {
            copy(store->axes[0] + place, QUADRIC_HELD * FLOAT, xyz->data, FLOAT, 3);
            store->scores[place] = from_bits(min(misfit, POWER_BITS(126)));
        }
        if (place == count) store->count = (float)++count, store->staleness = 1;
        if (count == QUADRIC_HELD) {
            if (store->staleness >= 1) quadric_review(store, count, sums->data);
            store->bar = store->scores[quadric_tamest(store, count)];
        }
    }
    set(row, FLOAT, QUADRIC_TERMS, 0);
    return status;
}

KERNEL(ellipsoid_add) {
    quadric_store_t *store = (quadric_store_t *)op->store.data;
    const float *sample = op->xyz.data;
    float staleness = store->staleness + store->step, *row = op->sums.data + 2 * QUADRIC_AREA;
    int32_t misfit = quadric_terms(store, sample[0], sample[1], sample[2], row);
    if (unlikely(misfit >= bits(store->bar) || bits(store->staleness) >= ONE_BITS))
        return quadric_hold(&op->xyz, store, &op->sums, misfit);
    store->staleness = staleness;
    return add_row(&op->xyz, &op->sums, 1, NULL);
}

KERNEL(ellipsoid_held) {
    quadric_store_t *store = (quadric_store_t *)op->store.data;
    int count = quadric_count(store);
    if (count < 1) return ARGUMENT;
    quadric_review(store, count, op->sums.data);
    for (int i = 0; i < count; i++) {
        int tamest = quadric_tamest(store, count);
        quadric_score(store, tamest, op->rows.data + i * QUADRIC_TERMS);
        store->scores[tamest] = 0x1p127f;
    }
    return OK;
}
