// The rotation that best takes one set of vectors to another, by the SVD (Markley 1988).
// linalg32/_kernels/align/wahba.py states the method.
#include "bases.h"
#include "hestenes.h"
#include "streams.h"

// The same numbers are in the Python twin, with their reasons.
#define CLEAR_GAP 0x1p-7f
#define CANCELLED_SHARE 0x1p-10f
#define COINCIDENT_SHARE 0x1p-60f
// b is scaled up to 2**TOP_EXPONENT, so that the squares of its small values stay in range.
enum { TOP_EXPONENT = 50, MOST_SWEEPS = 30 };

// u and v hold three vectors each, as rows.
typedef struct {
    float b[9], u[9], v[9], squares[3], source[3], target[3], spare[24];
} work_t;

typedef struct {
    const float *source, *target, *weights;
    float source_scale, target_scale, least_gap;
    int count;
    bool normalize;
} pairs_t;

INLINE float dot3(const float *x, const float *y) {
    return madd(madd(x[0] * y[0], x[1], y[1]), x[2], y[2]);
}

// The power of two that brings the entries near 1.
static OUT_OF_LINE float scale_toward_one(const operand_t *a) {
    return power_toward(rough_level(a->data, entries(a)), 0);
}

static OUT_OF_LINE float inverse_length(const float *x) {
    float size = length(x, FLOAT, 3);
    return level(size) < POWER_BITS(-126) ? 0 : divide(1, size);
}

// Make the third row the cross product of the first two; returns its product with the old one.
static OUT_OF_LINE float make_proper(float *x) {
    float first = msub(x[1] * x[5], x[2], x[4]), second = msub(x[2] * x[3], x[0], x[5]);
    float third = msub(x[0] * x[4], x[1], x[3]);
    float agreement = madd(madd(first * x[6], second, x[7]), third, x[8]);
    x[6] = first, x[7] = second, x[8] = third;
    return agreement;
}

// Complete a first row of length 1 to a right-handed frame.
static RARE void complete_frame(float *x) {
    bool leans_on_x = level(x[0]) > level(x[2]);
    x[3] = leans_on_x ? -x[1] : 0, x[4] = leans_on_x ? x[0] : -x[2], x[5] = leans_on_x ? 0 : x[1];
    scale(x + 3, FLOAT, 3, inverse_length(x + 3));
    make_proper(x);
}

// Put a pair, scaled and weighted, into the workspace, as seen from the frames v and u.
static RARE void turn_pair(const pairs_t *pairs, int i, work_t *work) {
    const float *s = pairs->source + 3 * i, *t = pairs->target + 3 * i;
    float *x = work->spare, *y = x + 3, weight = pairs->weights ? pairs->weights[i] : 1;
    scale_into(x, FLOAT, s, FLOAT, 3, pairs->normalize ? inverse_length(s) : pairs->source_scale);
    scale_into(y, FLOAT, t, FLOAT, 3, pairs->normalize ? inverse_length(t) : pairs->target_scale);
    for (int j = 0; j < 3; j++) {
        work->source[j] = dot3(work->v + 3 * j, x);
        work->target[j] = dot3(work->u + 3 * j, y) * weight;
    }
}

// Sums b again in frames along the strongest direction, and turns the rows of u to match v's.
static RARE bool twist(const pairs_t *pairs, work_t *work, float power) {
    float *b = work->b, *s = work->source, *t = work->target, heaviest = 0, rest = 0;
    complete_frame(work->u), complete_frame(work->v);
    set(b, FLOAT, 9, 0);
    for (int i = 0; i < pairs->count; i++) {
        turn_pair(pairs, i, work);
        scale(t, FLOAT, 3, power);
        for (int j = 0; j < 3; j++) add_vectors(b + 3 * j, b + 3 * j, s, 3, t[j]);
        float size = length(s, FLOAT, 3) * length(t, FLOAT, 3);
        rest += from_bits(min(bits(size), bits(heaviest)));
        heaviest = from_bits(max(bits(size), bits(heaviest)));
    }
    float inverse = divide(1, b[0]);
    float p1 = b[1] * inverse, p2 = b[2] * inverse, q1 = b[3] * inverse, q2 = b[6] * inverse;
    s[0] = msub(b[4], q1, b[1]) + msub(b[8], q2, b[2]);
    s[1] = msub(b[7], q2, b[1]) - msub(b[5], q1, b[2]);
    float cancelled = (magnitude(q1) + magnitude(q2)) * (magnitude(b[1]) + magnitude(b[2]));
    float noise =
        pairs->least_gap * rest + CANCELLED_SHARE * cancelled + COINCIDENT_SHARE * heaviest;
    float gap = length(s, FLOAT, 2);
    if (!(gap > noise)) return false;
    float cosine = divide(s[0], gap), sine = divide(s[1], gap);
    // b becomes the transpose of the rotation between the two frames.
    b[0] = 1, b[1] = q1 - cosine * p1 + sine * p2, b[2] = q2 - sine * p1 - cosine * p2;
    b[3] = p1 - cosine * q1 - sine * q2, b[4] = cosine, b[5] = sine;
    b[6] = p2 + sine * q1 - cosine * q2, b[7] = -sine, b[8] = cosine;
    float *old = work->spare;
    copy(old, FLOAT, work->u, FLOAT, 9);
    set(work->u, FLOAT, 9, 0);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            add_vectors(work->u + 3 * i, work->u + 3 * i, old + 3 * j, 3, *b++);
    return true;
}

// The rows of u become b's left vectors times its values, and those of v its right vectors.
static OUT_OF_LINE void decompose(work_t *work, float power) {
    lines_t left, right;
    state_t state;
    take_columns(&left, work->b, 3, 3);
    take_rows(&right, work->v, 3, 3);
    scale(work->b, FLOAT, 9, power);
    set_identity(&right);
    orthogonalize(&left, &right, work->squares, work->spare, MOST_SWEEPS, false, &state);
    sort_lines(work->squares, 3, LARGEST_FIRST, &right, &left);
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++) work->u[3 * j + i] = work->b[3 * i + j];
}

// Brings a row to length 1, and returns the length that it had.
static OUT_OF_LINE float make_unit(float *x) {
    float square = dot3(x, x), inverse = inverse_root(square);
    x[0] *= inverse, x[1] *= inverse, x[2] *= inverse;
    return square * inverse;
}

static OUT_OF_LINE status_t sum_products(const pairs_t *pairs, float *b) {
    const float *s = pairs->source, *t = pairs->target, *weights = pairs->weights;
    float s_scale = pairs->source_scale, t_scale = pairs->target_scale;
    set(b, FLOAT, 9, 0);
    for (int left = pairs->count; left > 0; left--, s += 3) {
        float weight = weights ? *weights++ : 1;
        if (weight < 0) return ARGUMENT;
        if (pairs->normalize) s_scale = inverse_length(s), t_scale = inverse_length(t);
        float x = s[0] * s_scale, y = s[1] * s_scale, z = s[2] * s_scale;
        for (float *row = b; row < b + 9; row += 3) {
            float factor = *t++ * t_scale * weight;
            row[0] = madd(row[0], factor, x), row[1] = madd(row[1], factor, y);
            row[2] = madd(row[2], factor, z);
        }
    }
    return OK;
}

static OUT_OF_LINE void compose(float *r, work_t *work) {
    lines_t left, right;
    take_columns(&left, work->u, 3, 3);
    take_columns(&right, work->v, 3, 3);
    multiply_lines(r, 3 * FLOAT, &left, &right);
}

KERNEL(wahba) {
    pairs_t pairs;
    _Static_assert(sizeof(work_t) == 20 * 3 * FLOAT, "as in the manifest");
    if ((pairs.count = op->source.rows) != op->pairs.integer) return SHAPE;
    pairs.source = op->source.data, pairs.target = op->target.data;
    pairs.weights = op->weights.data, pairs.normalize = is_set(op->normalize.integer);
    pairs.least_gap = op->least_gap.number;
    pairs.source_scale = scale_toward_one(&op->source),
    pairs.target_scale = scale_toward_one(&op->target);

    work_t *work = (work_t *)op->work.data;
    status_t status = sum_products(&pairs, work->b);
    if (status) return status;
    int32_t size = rough_level(work->b, 9);
    if (size >= INFINITY_BITS) return NOT_FINITE;
    if (size < POWER_BITS(-126)) return UNDETERMINED;
    decompose(work, power_toward(size, TOP_EXPONENT));
    float first = make_unit(work->u), second = make_unit(work->u + 3);
    float third = make_proper(work->u) * make_proper(work->v);
    bool is_clear = second > 0.5f * CLEAR_GAP * first && second + third > CLEAR_GAP * first;
    if (!is_clear && !twist(&pairs, work, power_toward(size, 0))) return UNDETERMINED;
    compose(op->R.data, work);
    return OK;
}
