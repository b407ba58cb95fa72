// Sampled signals: values between the samples, and convolution.
#include "vectors.h"

static OUT_OF_LINE float value_at(float x, const lines_t *xp, const lines_t *fp) {
    int low = 0, high = xp->count - 1;
    if (x <= *line(xp, low)) return *line(fp, low);
    if (x >= *line(xp, high)) return *line(fp, high);
    while (high - low > 1) {
        int middle = (low + high) >> 1;
        *(x < *line(xp, middle) ? &high : &low) = middle;
    }
    float part = divide(x - *line(xp, low), *line(xp, high) - *line(xp, low));
    return madd(*line(fp, low), part, *line(fp, high) - *line(fp, low));
}

KERNEL(interp) {
    const lines_t *xp = &op->xp.lines;
    if (!all_finite(&op->x) || !all_finite(&op->xp) || !all_finite(&op->fp)) return NOT_FINITE;
    for (int i = 1; i < xp->count; i++)
        if (!(*line(xp, i - 1) < *line(xp, i))) return ARGUMENT;
    if (!xp->count) return ARGUMENT;
    if (!is_finite(*line(xp, xp->count - 1) - *xp->data)) return RANGE;
    lines_t sides[2], *out = sides + 1;
    align_lines(sides, &op->x, 2);
    for (int i = 0; i < out->count; i++)
        for (int j = 0; j < out->length; j++)
            *entry(out, i, j) = value_at(*entry(sides, i, j), xp, &op->fp.lines);
    return all_finite(&op->out) ? OK : RANGE;
}

KERNEL(convolve) {
    const lines_t *a = &op->a.lines, *v = &op->v.lines;
    int n = a->count, m = v->count, start = op->start.integer;
    if (start < 0 || start > n + m - 1 - op->out.rows) return ARGUMENT;
    if (!all_finite(&op->a) || !all_finite(&op->v)) return NOT_FINITE;
    for (int i = 0; i < op->out.rows; i++) {
        int k = start + i, first = max(0, k - m + 1), count = min(n - 1, k) - first + 1;
        op->out.data[i] =
            0 - subtract_dot(0, line(a, first), a->between, line(v, k - first), -v->between, count);
        if (!(i & 63)) keep_alive(64 * count);
    }
    return all_finite(&op->out) ? OK : RANGE;
}
