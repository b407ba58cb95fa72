// The rotation that best takes one set of vectors to another, by the SVD (Markley 1988).
#include "iteration.h"
#include "streams.h"

// Below this gap between singular values, rounding alone moves the answer by half a degree.
#define GAP 0x1p-17f

// The rows of `work`, each of three entries.
enum { B_ROW = 0, U_ROW = 3, VH_ROW = 6, S_ROW = 9, SPARE_ROW = 10, OPERANDS_ROW = 18 };
enum { WORK_ROWS = 42 };

// The power of two that brings the entries near 1.
static OUT_OF_LINE float scale_for(const operand_t *a) {
    return power_toward(rough_level(a->data, entries(a)), 0);
}

static OUT_OF_LINE float inverse_length(const float *x) {
    float size = length(x, FLOAT, 3);
    return level(size) < POWER_BITS(-126) ? 0 : divide(1, size);
}

// Make the third vector the cross product of the first two; about -1 if that turns it over.
static OUT_OF_LINE float make_proper(float *x, int step, int down) {
    float agreement = 0, *y = x + down, *z = y + down;
    for (int i = 0, j = step, k = 2 * step; i < 3 * step; j = k, k = i, i += step) {
        float value = msub(x[j] * y[k], x[k], y[j]);
        agreement = madd(agreement, value, z[i]), z[i] = value;
    }
    return agreement;
}

static OUT_OF_LINE void describe(operand_t *a, float *data, int rows) {
    a->data = data, a->rows = rows, a->columns = 3, a->dimensions = 2;
}

static status_t decompose(float *work) {
    // On the C stack these would take the module past its kilobyte.
    operand_t *op = (operand_t *)(work + 3 * OPERANDS_ROW);
    _Static_assert(10 * sizeof *op <= (WORK_ROWS - OPERANDS_ROW) * 3 * FLOAT, "the operands fit");
    state_t state;
    state.ready = NO_FACTORS;
    describe(op, work + 3 * B_ROW, 3);
    op[1].integer = false, op[2].integer = op[3].integer = NONE, op[4].integer = JACOBI;
    describe(op + 5, work + 3 * U_ROW, 3);
    describe(op + 6, work + 3 * S_ROW, 3);
    op[6].columns = op[6].dimensions = 1;
    describe(op + 7, work + 3 * VH_ROW, 3);
    describe(op + 8, work + 3 * SPARE_ROW, OPERANDS_ROW - SPARE_ROW);
    op[9].state = &state;
    return svd_kernel(op);
}

// `weights` may be None. A refusal leaves R as it was.
KERNEL(wahba, source, target, weights, r, count, normalize, work) {
    int count = op->count.integer;
    const float *s = op->source.data, *t = op->target.data, *weights = op->weights.data;
    if (!has_shape(&op->source, count, 3) || !has_shape(&op->target, count, 3)) return SHAPE;
    if (!holds(&op->r, 9) || !holds(&op->work, 3 * WORK_ROWS)) return SHAPE;
    if (weights && !is_vector(&op->weights, count)) return SHAPE;

    // NaN and infinity reach b, where the SVD refuses them.
    float *b = op->work.data, *u = b + 3 * U_ROW, *vh = b + 3 * VH_ROW, *values = b + 3 * S_ROW;
    float s_scale = scale_for(&op->source), t_scale = scale_for(&op->target);
    set(b, FLOAT, 9, 0);
    for (; count > 0; count--, s += 3) {
        float weight = weights ? *weights++ : 1;
        if (weight < 0) return ARGUMENT;
        if (is_set(&op->normalize)) s_scale = inverse_length(s), t_scale = inverse_length(t);
        float scaled[3] = {s[0] * s_scale, s[1] * s_scale, s[2] * s_scale};
        for (float *row = b; row < b + 9; row += 3)
            add_vectors(row, row, scaled, 3, *t++ * t_scale * weight);
    }
    status_t status = decompose(b);
    if (status) return status;
    float sign = make_proper(u, 3, 1) * make_proper(vh, 1, 3);
    if (!(madd(values[1], sign, values[2]) > GAP * values[0])) return UNDETERMINED;
    lines_t left, right;
    take_rows(&left, u, 3, 3);
    take_columns(&right, vh, 3, 3);
    multiply_lines(op->r.data, &left, &right);
    return OK;
}
