// Least squares from a singular value decomposition.
#include "vectors.h"

// The shortest x that minimises |a x - b|^2 + |damp x|^2, from the first `rank` triples.
KERNEL(svd_solve, b, out, u, s, vh, work, state, rank, damp) {
    int m = op->b.rows, k = entries(&op->s), n = op->vh.columns, count = op->b.columns;
    if (!has_shape(&op->u, m, k) || !has_shape(&op->vh, k, n) || entries(&op->work) < k)
        return SHAPE;
    if (!fits_solution(&op->out, n, &op->b)) return SHAPE;
    int rank = op->rank.integer == NONE ? op->state.state->rank : op->rank.integer;
    if (rank < 0 || rank > k) return ARGUMENT;
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    float *weights = op->work.data, damp = op->damp.number;
    const float *s = op->s.data;
    while (rank > 0 && !(s[rank - 1] > 0)) rank--;
    lines_t u, v;
    take_columns(&u, op->u.data, m, k);
    take_columns(&v, op->vh.data, rank, n);
    u.count = rank;
    for (int j = 0; j < count; j++) {
        multiply_vector(&u, op->b.data + j, count * FLOAT, weights, FLOAT);
        for (int i = 0; i < rank; i++) {
            float divisor = is_zero(damp) ? s[i] : madd(s[i], damp, divide(damp, s[i]));
            weights[i] = is_finite(divisor) ? divide(weights[i], divisor) : 0;
        }
        multiply_vector(&v, weights, FLOAT, op->out.data + j, count * FLOAT);
    }
    return all_finite(&op->out) ? OK : RANGE;
}
