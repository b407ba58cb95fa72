// Eigenvalues and eigenvectors of a real matrix that need not be symmetric.
#include "problem.h"

// Whether a v = w v to rounding for each column. Undoing a balancing can spoil that (Watkins 2006).
static RARE bool has_small_residuals(const eig_operands *op, float *spare) {
    int n = op->a.rows, down = n * FLOAT;
    for (int i = 0; i < n; i++) spare[i] = length(line(&op->a.lines, i), op->a.across, n);
    float allowed = length(spare, FLOAT, n) * (3 * EPS * square_root((float)n));
    float *re = spare, *im = spare + n;
    for (int k = 0; k < n; k++) {
        const float *v_real = op->V_real.data + k, *v_imag = op->V_imag.data + k;
        float real = op->w_real.data[k], imag = op->w_imag.data[k];
        if (imag < 0) continue;
        multiply_vector(&op->a.lines, v_real, down, re, FLOAT);
        add_multiple(re, FLOAT, v_real, down, n, -real);
        if (!is_zero(imag)) {
            add_multiple(re, FLOAT, v_imag, down, n, imag);
            multiply_vector(&op->a.lines, v_imag, down, im, FLOAT);
            add_multiple(im, FLOAT, v_imag, down, n, -real);
            add_multiple(im, FLOAT, v_real, down, n, -imag);
        }
        if (level(length(spare, FLOAT, is_zero(imag) ? n : 2 * n)) > level(allowed)) return false;
    }
    return true;
}

// From the prepared h, which is the matrix less `middle` on its diagonal.
static OUT_OF_LINE status_t decompose(const eig_operands *op, const problem_t *p, float middle) {
    int n = p->n;
    int32_t size = largest_level(p->h, FLOAT, n * n);
    if (size >= INFINITY_BITS) return RANGE;
    // In two steps, since one power of two may not reach.
    float to_one = power_toward(size, 0), to_top = from_bits(POWER_BITS(TOP));
    if (likely(size > POWER_BITS(-90))) {
        scale(p->h, FLOAT, n * n, to_one * to_top);
    } else {
        scale(p->h, FLOAT, n * n, to_one);
        scale(p->h, FLOAT, n * n, to_top);
    }
    reduce_to_hessenberg(p);
    if (p->z) restore_rows(p);
    if (!reduce_to_schur(p)) return NOT_CONVERGED;
    if (p->z) find_vectors(p, op->V_real.data, op->V_imag.data);
    float from_top = inverse_of_power(to_top), from_one = inverse_of_power(to_one);
    for (int i = 0; i < n; i++) {
        p->real[i] = madd(middle, p->real[i] * from_top, from_one);
        p->imag[i] = p->imag[i] * from_top * from_one;
    }
    return all_finite(&op->w_real) && all_finite(&op->w_imag) ? OK : RANGE;
}

KERNEL(eig) {
    if (!op->V_real.data != !op->V_imag.data) return OPERAND;
    if (!all_finite(&op->a)) return NOT_FINITE;
    int n = op->a.rows;
    problem_t p;
    p.n = n, p.down = n * FLOAT, p.real = op->w_real.data, p.imag = op->w_imag.data;
    p.z = op->V_real.data ? op->work.data : NULL;
    p.h = op->work.data + (p.z ? n * n : 0), p.spare = p.h + n * n;
    p.partners = (int32_t *)(p.spare + 2 * n), p.exponents = p.partners + n;
    for (bool may_balance = true;; may_balance = false) {
        gather(p.h, &op->a);
        set((float *)p.exponents, FLOAT, n, 0);
        isolate(&p);
        float middle = centre(&p);
        bool is_balanced = may_balance && balance_lines(&p);
        status_t status = decompose(op, &p, middle);
        if (!is_balanced || (status == OK && (!p.z || has_small_residuals(op, p.spare))))
            return status;
    }
}
