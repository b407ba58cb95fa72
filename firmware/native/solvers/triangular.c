#include "triangular.h"

#include "two_steps.h"

// The triangle and the unknowns in the order of their solving: an upper triangle is a lower one
// read from its far corner. `pivot` is on the inverses, or without them on the diagonal.
typedef struct {
    const float *row, *pivot;
    float *x;
    int down, across, dx, step;
} walk_t;

INLINE void start_walk(walk_t *walk, const triangle_t *t, const lines_t *sides, bool divides) {
    walk->row = t->data, walk->down = t->down, walk->across = t->across;
    walk->x = sides->data, walk->dx = sides->between;
    walk->pivot = divides ? t->data : t->inverses;
    walk->step = divides ? t->down + t->across : t->inverse_step;
    if (t->lower) return;
    int last = t->n - 1;
    walk->row = at(walk->row, last * (walk->down + walk->across));
    walk->x = at(walk->x, last * walk->dx), walk->pivot = at(walk->pivot, last * walk->step);
    walk->down = -walk->down, walk->across = -walk->across;
    walk->dx = -walk->dx, walk->step = -walk->step;
}

INLINE float factor_of(const triangle_t *t, const float *pivot) {
    return t->inverses ? *pivot : divide(1, *pivot);
}

OUT_OF_LINE void substitute_sides(const triangle_t *t, const lines_t *sides) {
    walk_t walk;
    start_walk(&walk, t, sides, !t->inverses);
    two_steps_t steps;
    steps.between = sides->along, steps.along = walk.dx;
    steps.down = walk.down, steps.across = walk.across;
    int i = t->n & 1;
    if (i) scale(walk.x, sides->along, sides->length, factor_of(t, walk.pivot));
    for (; i != t->n; i += 2) {
        const float *row = at(walk.row, i * walk.down), *pivot = at(walk.pivot, i * walk.step);
        steps.first = factor_of(t, pivot), steps.second = factor_of(t, at(pivot, walk.step));
        steps.link = *at(row, walk.down + i * walk.across);
        take_two_steps(&steps, walk.x, sides->length, row, i);
    }
}

// One side from row i on, for any diagonal.
static RARE void substitute_rows(const triangle_t *t, const lines_t *side, int i) {
    walk_t walk;
    start_walk(&walk, t, side, true);
    for (; i < t->n; i++) {
        float *unknown = at(walk.x, i * walk.dx);
        const float *row = at(walk.row, i * walk.down);
        *unknown = divide(subtract_dot(*unknown, row, walk.across, walk.x, walk.dx, i),
                          *at(walk.pivot, i * walk.step));
    }
}

// One side, two rows at a time, so that neither waits for its last sum. Returns how many rows it
// did: it stops at a diagonal entry that needs scaling.
INLINE int substitute_pairs(const triangle_t *t, const lines_t *side, bool divides) {
    walk_t walk;
    start_walk(&walk, t, side, divides);
    const float *row = walk.row, *pivot = walk.pivot;
    float *unknown = walk.x;
    int n = t->n, i = n & 1;
    if (i) {
        *unknown = divides ? divide(*unknown, *pivot) : *unknown * *pivot;
        row = at(row, walk.down), unknown = at(unknown, walk.dx), pivot = at(pivot, walk.step);
    }
    for (; i != n; i += 2) {
        float p = *pivot, q = *(pivot = at(pivot, walk.step));
        if (divides && unlikely(!is_tame_divisor(p) || !is_tame_divisor(q))) break;
        float over_p = divides ? rough_quotient(1, p) : p,
              over_q = divides ? rough_quotient(1, q) : q;
        float *second = at(unknown, walk.dx), sums[2] = {*unknown, *second};
        subtract_two_dots(sums, row, walk.down, walk.across, walk.x, walk.dx, i);
        float first = divides ? mended_quotient(sums[0], p, over_p) : sums[0] * over_p;
        row = at(row, walk.down);
        float rest = msub(sums[1], *at(row, i * walk.across), first);
        *unknown = first, *second = divides ? mended_quotient(rest, q, over_q) : rest * over_q;
        row = at(row, walk.down), unknown = at(second, walk.dx), pivot = at(pivot, walk.step);
    }
    return i;
}

OUT_OF_LINE void substitute_dividing(const triangle_t *t, const lines_t *side) {
    int done = substitute_pairs(t, side, true);
    if (unlikely(done != t->n)) substitute_rows(t, side, done);
}

OUT_OF_LINE void substitute_multiplying(const triangle_t *t, const lines_t *side) {
    substitute_pairs(t, side, false);
}

KERNEL(solve_triangular) {
    int n = op->b.rows;
    if (!all_finite(&op->a) || !all_finite(&op->b)) return NOT_FINITE;
    for (int i = 0; i < n; i++)
        if (is_zero(*entry(&op->a.lines, i, i))) return SINGULAR;
    triangle_t t;
    take_triangle(&t, op->a.data, n, op->a.down, is_set(op->lower.integer));
    t.across = op->a.across;
    copy_lines(&op->out.lines, &op->b.lines);
    substitute(&t, &op->out.lines);
    return all_finite(&op->out) ? OK : RANGE;
}
