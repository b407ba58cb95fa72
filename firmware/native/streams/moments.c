// The mean and scatter of a stream (Welford 1962), and the projection of centred samples.
// linalg32/_kernels/streams/moments.py has the layout of `sums`.
#include "streams.h"

enum { LAP = 65536 };                     // the high count is in these units
enum { LARGEST_VALUE = POWER_BITS(44) };  // leaves room for the squares of 2**37 samples

KERNEL(moments_add) {
    int n = op->x.rows;
    int width = (n + 1) * (n + 2) >> 1;
    int32_t size = rough_level(op->x.data, n);
    if (size >= LARGEST_VALUE) return size >= INFINITY_BITS ? NOT_FINITE : RANGE;
    float *high = op->sums.data, *low = high + width, *steps = op->work.data;
    if ((uint32_t)bits(*low) >= (uint32_t)bits(LAP)) return ARGUMENT;
    int turn = (int)*low % n;
    float share = reciprocal(madd(++*low, *high, LAP));
    if (*low >= LAP) *low = 0, ++*high;

    add_vectors(steps, op->x.data, high + 1, n, -1);
    add_vectors(steps, steps, low + 1, n, -1);
    add_vectors(low + 1, low + 1, steps, n, share);
    float *row = low + 1 + n, rest = 1 - share;
    for (int i = 1; i <= n; row += i++)
        add_multiple(row, FLOAT, steps, FLOAT, i, steps[i - 1] * rest);

    // The rows of the scatter take turns to move up; the mean goes with the first.
    int end = 1 + n + ((turn + 1) * (turn + 2) >> 1);
    for (int i = turn ? end - turn - 1 : 1; i < end; i++) {
        float before = high[i], after = before + low[i];
        high[i] = after, low[i] -= after - before;
    }
    return OK;
}

KERNEL(project) {
    int n = op->centre.rows, k = op->matrix.rows;
    if (!all_finite(&op->x)) return NOT_FINITE;
    add_vectors(op->work.data, op->x.data, op->centre.data, n, -1);
    lines_t rows;
    take_rows(&rows, op->matrix.data, k, n);
    multiply_vector(&rows, op->work.data, FLOAT, op->out.data, op->out.down);
    return all_finite(&op->out) ? OK : RANGE;
}

KERNEL(residual) {
    int n = op->centre.rows, k = op->matrix.rows;
    if (!all_finite(&op->x)) return NOT_FINITE;
    float *rest = op->work.data, *scores = rest + n;
    add_vectors(rest, op->x.data, op->centre.data, n, -1);
    lines_t lines;
    take_rows(&lines, op->matrix.data, k, n);
    multiply_vector(&lines, rest, FLOAT, scores, FLOAT);
    take_columns(&lines, op->matrix.data, k, n);
    subtract_products(&lines, scores, FLOAT, rest, FLOAT, 1);
    *op->out.data = squares(rest, FLOAT, n);
    return is_finite(*op->out.data) ? OK : RANGE;
}
