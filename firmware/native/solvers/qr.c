// Householder QR (1958), worked in place in whichever of Q and R has room for the matrix.
#include "householder.h"
#include "noise.h"
#include "triangular.h"

// Up to this many rows, a plain sum rounds no more than the entries themselves.
enum { FEW_ROWS = 8 };

// What make_reflector and reflect do together, with sums whose rounding does not grow with the
// number of rows. The column v is as long as the lines of `rest`, and has their step.
static RARE float reflect_with_care(float *v, const lines_t *rest, float *head) {
    int down = rest->along, m = rest->length;
    float power = power_toward(largest_level(v, down, m), 0), *tail = at(v, down);
    *head = *v;
    if (!largest_level(tail, down, m - 1)) return 0;
    scale(v, down, m, power);
    float first = *v, norm = with_sign_of(square_root(careful_dot(v, down, v, down, m)), first);
    *head = -norm * inverse_of_power(power), *v = 1;
    scale(tail, down, m - 1, reciprocal(first + norm));
    float tau = divide(2, careful_dot(v, down, v, down, m));
    for (int j = 0; j < rest->count; j++) {
        float *x = line(rest, j);
        add_multiple(x, down, v, down, m, -tau * careful_dot(x, down, v, down, m));
        spend(8 * m);
    }
    return tau;
}

// Fills R, and leaves the reflectors in Q, if there is one, and their factors in `taus`.
INLINE void triangularize(const operand_t *a, float *q, float *r, int inner, float *taus,
                          bool with_care) {
    int m = a->rows, n = a->columns, k = min(m, n), down = n * FLOAT;
    float *x = inner == k && inner == n && q ? q : r;
    gather(x, a);
    lines_t rest = {x + 1, n - 1, m, FLOAT, down};
    for (int j = 0; j < k; j++) {
        float *v = rest.data - 1, *diagonal = r + j * (n + 1), head = *v;
        if (with_care) {
            taus[j] = reflect_with_care(v, &rest, &head);
        } else {
            float tau = taus[j] = make_reflector(v, down, rest.length, &head);
            if (!is_zero(tau) && rest.count) reflect(&rest, v, down, tau);
        }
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
}

static RARE void triangularize_with_care(const operand_t *a, float *q, float *r, int inner,
                                         float *taus) {
    triangularize(a, q, r, inner, taus, true);
}

KERNEL(qr) {
    int m = op->a.rows, n = op->a.columns, k = min(m, n), inner = op->R.rows;
    float *q = op->Q.data, *r = op->R.data, *taus = op->work.data;
    if (!q && inner != m) return SHAPE;
    if (!all_finite(&op->a)) return NOT_FINITE;
    op->state.state->ready = NO_FACTORS;

    triangularize(&op->a, q, r, inner, taus, false);
    // Under the square root of the rounding in m terms, two weak columns could add up to noise.
    int32_t weak = (bits((float)m * (4 * EPS)) - ONE_BITS) >> 1;
    bool needs_care = m > FEW_ROWS && m >= n && has_weak_column(r, n, n, weak);
    if (unlikely(needs_care)) triangularize_with_care(&op->a, q, r, inner, taus);
    if (q) {
        lines_t columns;
        take_columns(&columns, q, m, inner);
        form_basis(&columns, taus, k);
    }
    if (!all_finite(&op->R)) return RANGE;
    op->state.state->ready = needs_care ? FACTORED_WITH_CARE : FACTORED;
    return OK;
}

// R with columns of length 1.
typedef struct {
    system_t system;
    const float *r, *lengths;
} unit_columns_t;

static RARE void solve_unit_columns(const system_t *system, float *x, bool transposed) {
    const unit_columns_t *b = (const void *)system;
    int n = system->n;
    triangle_t r;
    take_triangle(&r, b->r, n, n * FLOAT, false);
    if (transposed) {
        transpose_triangle(&r);
        multiply_into(x, FLOAT, x, FLOAT, b->lengths, FLOAT, n);
    }
    substitute_vector(&r, x);
    if (!transposed) multiply_into(x, FLOAT, x, FLOAT, b->lengths, FLOAT, n);
}

// Whether R's columns are dependent, if it came from plain sums of `terms`. `work` holds 2 n
// floats.
static RARE bool has_dependent_columns(const float *r, int n, int terms, float *work) {
    for (int j = 0; j < n; j++) work[j] = length(r + j, n * FLOAT, j + 1);
    unit_columns_t b = {{n, solve_unit_columns, NULL}, r, work};
    float noise = madd(noise_level(n), (float)terms, 0.25f * EPS);
    return !(least_singular_value(&b.system, work + n) > noise);
}

KERNEL(qr_solve) {
    int m = op->b.rows, n = op->R.rows;
    state_t *state = op->state.state;
    if (!state->ready) return NOT_READY;
    if (!all_finite(&op->b)) return NOT_FINITE;
    if (state->ready != RANK_CHECKED) {
        int terms = state->ready == FACTORED_WITH_CARE ? FEW_ROWS : m;
        if (has_dependent_columns(op->R.data, n, terms, op->work.data)) return SINGULAR;
        state->ready = RANK_CHECKED;
    }
    triangle_t r;
    take_triangle(&r, op->R.data, n, n * FLOAT, false);
    lines_t q, b;
    take_columns(&q, op->Q.data, m, n);
    take_crosswise(&b, &op->b.lines);
    multiply_to(&op->out, &q, &b);
    substitute(&r, &op->out.lines);
    return all_finite(&op->out) ? OK : RANGE;
}
