// Householder QR (1958), worked in place in whichever of Q and R has room for the matrix.
#include "householder.h"
#include "triangular.h"

// R has min(m, n) rows or m; Q, unless None, has as many columns.
HOT_KERNEL(qr, a, q, r, work, state) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n), inner = op->r.rows;
    float *q = op->q.data, *r = op->r.data, *taus = op->work.data;
    if (op->a.dimensions != 2 || !has_shape(&op->r, inner, n) || !has_shape(&op->work, 2, k))
        return SHAPE;
    if ((inner != m && (inner != k || !q)) || (q && !has_shape(&op->q, m, inner))) return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    op->state.state->ready = NO_FACTORS;

    float *x = inner == k && inner == n && q ? q : r;
    int down = n * FLOAT;
    copy(x, FLOAT, op->a.data, FLOAT, m * n);
    lines_t rest = {x + 1, n - 1, m, FLOAT, down};
    for (int j = 0; j < k; j++) {
        float *v = rest.data - 1, *diagonal = r + j * (n + 1), head = *v;
        float tau = taus[j] = rest.length > 1 ? make_reflector(v, down, rest.length, &head) : 0;
        if (!is_zero(tau) && rest.count) reflect(&rest, v, down, tau);
        if (x == q) {
            copy(diagonal, FLOAT, v, FLOAT, n - j);
            set(diagonal - j, FLOAT, j, 0);
        } else {
            if (q) copy(q + j * (inner + 1), inner * FLOAT, v, down, m - j);
            set(v, down, m - j, 0);
        }
        *diagonal = head;
        rest.data = at(rest.data, down + FLOAT), rest.count--, rest.length--;
    }
    if (q) {
        take_columns(&rest, q, m, inner);
        form_basis(&rest, taus, k);
    }
    if (!all_finite(&op->r)) return RANGE;
    op->state.state->ready = FACTORED;
    return OK;
}

// The least-squares solution, for at least as many rows as columns.
KERNEL(qr_solve, b, out, q, r, work, state) {
    int m = op->b.rows, n = op->r.rows;
    state_t *state = op->state.state;
    if (!has_shape(&op->q, m, n) || !has_shape(&op->r, n, n) || !has_shape(&op->work, 2, n))
        return SHAPE;
    if (!fits_solution(&op->out, n, &op->b)) return SHAPE;
    if (!state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    triangle_t r;
    take_triangle(&r, op->r.data, n, n * FLOAT, false);
    if (state->ready != CONDITION_CHECKED) {
        // Judged with columns of length 1. Each reflection leaves its own rounding in R, so the
        // bar is lower than elimination's.
        float *lengths = op->work.data;
        for (int j = 0; j < n; j++) lengths[j] = length(op->r.data + j, n * FLOAT, j + 1);
        if (!(inverse_norm(NULL, &r, NULL, lengths, lengths + n) * (4 * EPS) < 1)) return SINGULAR;
        take_triangle(&r, op->r.data, n, n * FLOAT, false);
        state->ready = CONDITION_CHECKED;
    }
    lines_t q, b;
    take_columns(&q, op->q.data, m, n);
    take_columns(&b, op->b.data, m, op->b.columns);
    multiply_lines(op->out.data, &q, &b);
    substitute(&r, op->out.data, op->b.columns);
    return all_finite(&op->out) ? OK : RANGE;
}
