// Least squares and the pseudo-inverse, from a singular value decomposition.
#include "svd.h"
#include "vectors.h"

static OUT_OF_LINE void divide_by_values(float *x, const float *s, int n, float damp) {
    bool is_damped = !is_zero(damp);
    for (const float *end = s + n; s != end; s++, x++) {
        if (likely(!is_damped && is_tame_divisor(*s))) {
            *x = mended_quotient(*x, *s, rough_quotient(1, *s));
        } else {
            float divisor = is_damped ? madd(*s, damp, divide(damp, *s)) : *s;
            *x = is_finite(divisor) ? divide(*x, divisor) : 0;
        }
    }
}

// x = the shortest that minimises |a x - b|^2 + |damp x|^2, from the first `rank` triples.
static SMALL status_t solve_by_factors(const factors_t *f, int k, int rank, float damp,
                                       const operand_t *b, const operand_t *x) {
    while (rank > 0 && !(f->s[rank - 1] > 0)) rank--;
    lines_t u, v;
    take_columns(&u, f->u, b->rows, k);
    take_columns(&v, f->vh, rank, x->rows);
    u.count = rank;
    float *weights = f->work;
    for (int j = 0; j < b->columns; j++) {
        multiply_vector(&u, entry(&b->lines, 0, j), b->down, weights, FLOAT);
        divide_by_values(weights, f->s, rank, damp);
        multiply_vector(&v, weights, FLOAT, entry(&x->lines, 0, j), x->down);
    }
    return all_finite(x) ? OK : RANGE;
}

KERNEL(svd_solve) {
    int k = op->S.rows, rank = op->rank.integer == NONE ? op->state.state->rank : op->rank.integer;
    if (rank < 0 || rank > k) return ARGUMENT;
    if (!op->state.state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    factors_t factors = {op->U.data, op->S.data, op->Vh.data, op->work.data};
    return solve_by_factors(&factors, k, rank, op->damp.number, &op->b, &op->out);
}

// A cold run by the default method, with U, Vh and the workspace in `room`; S is already set.
INLINE status_t decompose_in(const operand_t *a, float *room, factors_t *f, state_t *state) {
    int k = min(a->rows, a->columns);
    f->u = room, f->vh = f->u + a->rows * k, f->work = f->vh + k * a->columns;
    settings_t settings = {state, false, NONE, JACOBI};
    state->sweep_limit = 0;
    return decompose(a, f, &settings);
}

KERNEL(pinv) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n);
    factors_t f;
    state_t state;
    f.s = op->work.data;
    status_t status = decompose_in(&op->a, f.s + k, &f, &state);
    if (status) return status;
    int rank = state.rank;
    if (!is_negative(op->rcond.number))
        for (rank = 0; rank < k && f.s[rank] > op->rcond.number * f.s[0];) rank++;
    for (int i = 0; i < rank; i++) scale(f.vh + i * n, FLOAT, n, divide(1, f.s[i]));
    lines_t v, u;
    take_columns(&v, f.vh, rank, n);
    take_rows(&u, f.u, m, k);
    u.length = rank;
    multiply_lines(op->out.data, m * FLOAT, &v, &u);
    return all_finite(&op->out) ? OK : RANGE;
}

KERNEL(lstsq) {
    int m = op->a.rows, k = op->S.rows;
    factors_t f;
    state_t state;
    f.s = op->S.data;
    if (!all_finite(&op->b)) return NOT_FINITE;
    status_t status = decompose_in(&op->a, op->work.data, &f, &state);
    if (status) return status;
    float least = op->least.number;
    if (least < 0) least = from_bits(m >= op->a.columns ? POWER_BITS(-16) : POWER_BITS(-8));
    if (!(f.s[k - 1] > least * f.s[0])) return UNDETERMINED;
    *op->rank.data = (float)k;
    status = solve_by_factors(&f, k, k, op->damp.number, &op->b, &op->x);
    for (int j = 0; j < op->residuals.rows && !status; j++) {
        float *misfit = f.u;
        copy(misfit, FLOAT, entry(&op->b.lines, 0, j), op->b.down, m);
        subtract_products(&op->a.lines, op->x.data + j, op->x.down, misfit, FLOAT, 1);
        op->residuals.data[j] = squares(misfit, FLOAT, m);
    }
    return status;
}
