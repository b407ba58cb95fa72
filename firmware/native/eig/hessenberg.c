// Householder's reduction to Hessenberg form.
#include "householder.h"
#include "problem.h"

OUT_OF_LINE void reduce_to_hessenberg(const problem_t *p) {
    int n = p->n, down = p->down, k = 0;
    float *taus = p->spare;
    lines_t lines;
    for (; k < n - 2; k++) {
        int size = n - k - 1;
        float *v = h_at(p, k + 1, k), head;
        float tau = taus[k] = make_reflector(v, down, size, &head);
        if (likely(!is_zero(tau))) {
            lines.data = v + 1, lines.count = lines.length = size;
            lines.between = FLOAT, lines.along = down;
            reflect(&lines, v, down, tau);
            lines.data = p->h + k + 1, lines.count = n;
            lines.between = down, lines.along = FLOAT;
            reflect(&lines, v, down, tau);
            if (p->z) copy(p->z + (k + 1) * (n + 1), down, v, down, size);
        }
        *v = head;
        set(v + n, down, size - 1, 0);
    }
    if (!p->z) return;
    take_columns(&lines, p->z, n, n);
    form_shifted_basis(&lines, taus, k);
}
