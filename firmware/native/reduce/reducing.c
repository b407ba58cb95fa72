// One number from each row, each column, or all entries.
#include "shapes.h"
#include "vectors.h"

enum { LEAST_FOR_LANES = 12, UNSCALED_SUM = -1 };

// Adds power x - centre, its magnitude or its square; or just x.
INLINE void add_entry(total_t *total, float x, int operation, float power, float centre) {
    float term = operation == UNSCALED_SUM ? x : madd(-centre, x, power);
    if (operation == SQUARES) return add_product(total, term, term);
    add_term(total, operation == MAGNITUDES ? magnitude(term) : term);
}

// Four careful sums side by side, so that none waits for its own last step.
INLINE void add_in_lanes(total_t *total, const float *x, int along, int fours, int operation,
                         float power, float centre) {
    total_t a = {total->sum, total->lost}, b = {0, 0}, c = {0, 0}, d = {0, 0};
    for (; fours; fours--, x = at(x, 4 * along)) {
        add_entry(&a, *x, operation, power, centre);
        add_entry(&b, *at(x, along), operation, power, centre);
        add_entry(&c, *at(x, 2 * along), operation, power, centre);
        add_entry(&d, *at(x, 3 * along), operation, power, centre);
    }
    a.lost = (a.lost + b.lost) + (c.lost + d.lost);
    add_term(&a, b.sum), add_term(&a, c.sum), add_term(&a, d.sum);
    total->sum = a.sum, total->lost = a.lost;
}

static OUT_OF_LINE void sum_in_lanes(total_t *total, const float *x, int along, int fours) {
    add_in_lanes(total, x, along, fours, UNSCALED_SUM, 1, 0);
}

// The sum of those terms, with its rounding kept.
static OUT_OF_LINE float sum_of(const lines_t *block, int operation, float power, float centre) {
    total_t total = {0, 0};
    int n = block->length, along = block->along;
    int fours = n < LEAST_FOR_LANES || operation == MAGNITUDES ? 0 : n >> 2;
    for (int i = 0; i < block->count; i++) {
        const float *x = line(block, i);
        if (unlikely(fours)) {
            if (operation == SQUARES) {
                add_in_lanes(&total, x, along, fours, SQUARES, power, centre);
            } else {
                add_in_lanes(&total, x, along, fours, SUM, power, centre);
            }
            x = at(x, 4 * fours * along);
        }
        for (int left = n - 4 * fours; left > 0; left--, x = at(x, along))
            add_entry(&total, *x, operation, power, centre);
    }
    spend(16 * block->count * n);
    return total.sum;
}

// The factors' powers of two are summed apart, so that only the result can overflow.
static RARE float product_of(const lines_t *block) {
    float fraction = from_bits(ONE_BITS);
    int exponent = 0;
    for (int i = 0; i < block->count; i++)
        for (int j = 0; j < block->length; j++)
            fraction = split(fraction * split(*entry(block, i, j), &exponent), &exponent);
    return times_power(fraction, exponent);
}

static OUT_OF_LINE float find_extreme(const lines_t *block, int operation) {
    bool wants_lowest = operation == MIN || operation == ARGMIN;
    const float *best = block->data;
    int best_line = 0, along = block->along, n = block->length;
    for (int i = 0; i < block->count; i++) {
        const float *x = line(block, i);
        x = wants_lowest ? find_lowest(x, along, n) : find_highest(x, along, n);
        if (wants_lowest ? *x < *best : *x > *best) best = x, best_line = i;
    }
    if (operation < ARGMIN) return *best;
    int bytes = (int)((intptr_t)best - (intptr_t)line(block, best_line));
    return (float)(best_line * n + (bytes ? bytes / along : 0));
}

static OUT_OF_LINE bool has_zero(const lines_t *block) {
    for (int i = 0; i < block->count; i++)
        for (int j = 0; j < block->length; j++)
            if (is_zero(*entry(block, i, j))) return true;
    return false;
}

// `size` is the level of the largest magnitude in the block.
static OUT_OF_LINE float reduce_block(const lines_t *block, int32_t size, int operation,
                                      float ddof) {
    if (operation == LARGEST) return from_bits(size);
    if (operation == PROD) return product_of(block);
    if (operation == ANY || operation == ALL) return operation == ANY ? size > 0 : !has_zero(block);
    if (operation >= MIN) return find_extreme(block, operation);
    // Near 1, neither a sum nor a square leaves float32's range before the result does.
    float power = power_toward(size, operation == SUM || operation == MEAN ? 100 : 0);
    float undo = inverse_of_power(power), count = (float)(block->count * block->length);
    if (operation < MEAN) {
        float sum = sum_of(block, operation == LENGTH ? SQUARES : operation, power, 0);
        return (operation == LENGTH    ? square_root(sum)
                : operation == SQUARES ? sum * undo
                                       : sum) *
               undo;
    }
    float mean = divide(sum_of(block, SUM, power, 0), count);
    if (operation == MEAN) return mean * undo;
    // What the rounding of the mean adds to the squares is known, and so is taken out.
    float excess = sum_of(block, SUM, power, mean), scatter = sum_of(block, SQUARES, power, mean);
    float variance = divide(magnitude(msub(scatter, excess, divide(excess, count))), count - ddof);
    return (operation == STD ? square_root(variance) : variance * undo) * undo;
}

// Sums or means of `results` lines, as far as they need no scaling. Returns how many those were.
static OUT_OF_LINE int sum_lines(const lines_t *first, int results, bool means, float *out,
                                 int step) {
    const float *start = first->data;
    int done = 0, n = first->length, along = first->along;
    for (; done < results; done++, start = at(start, first->between), out = at(out, step)) {
        int in_fours = n < LEAST_FOR_LANES ? 0 : n & ~3;
        total_t total = {0, 0};
        if (in_fours) sum_in_lanes(&total, start, along, in_fours >> 2);
        const float *x = at(start, in_fours * along);
        if (!in_fours) total.sum = *x + 0, x = at(x, along);
        for (int left = n - max(in_fours, 1); left; left--, x = at(x, along)) add_term(&total, *x);
        // NaN and infinity reach the sum. Near the small end, a mean would round twice.
        if (unlikely(!is_between(level(total.sum), -80, 127) && !is_zero(total.sum))) break;
        *out = means ? divide(total.sum, (float)n) : total.sum;
        spend(16 * n);
    }
    return done;
}

KERNEL(reduce) {
    int operation = op->operation.integer, axis = op->axis.integer, dimensions = op->a.dimensions;
    if ((unsigned)operation > ARGMAX) return ARGUMENT;
    if (axis != NONE && (axis < -dimensions || axis >= dimensions)) return ARGUMENT;
    axis = axis_of(axis, leading_size(&op->a));
    lines_t block;
    take_rest(&block, &op->a.lines, 0, 0);
    if (axis == 0 || (axis == NONE && block.length == 1)) take_crosswise(&block, &op->a.lines);
    if (axis == NONE && (is_dense(&op->a) || (operation < ARGMIN && is_gapless(&op->a))))
        take_rows(&block, block.data, 1, entries(&op->a));
    int results = axis == NONE ? 1 : block.count,
        step = op->out.rows > 1 ? op->out.down : op->out.across;
    if (axis != NONE) block.count = 1;
    int count = block.count * block.length;
    if (!count && operation >= LARGEST) return EMPTY;
    if ((operation == VAR || operation == STD) && !(op->ddof.number < (float)count))
        return ARGUMENT;
    float *out = op->out.data;
    if ((operation == SUM || operation == MEAN) && block.count == 1 && count) {
        int done = sum_lines(&block, results, operation == MEAN, out, step);
        results -= done, out = at(out, done * step), block.data = line(&block, done);
    }
    for (; results > 0; results--, out = at(out, step)) {
        int32_t size = 0;
        for (int i = 0; i < block.count; i++)
            size = max(size, largest_level(line(&block, i), block.along, block.length));
        if (size >= INFINITY_BITS) return NOT_FINITE;
        *out = count ? reduce_block(&block, size, operation, op->ddof.number)
                     : (float)(operation == PROD || operation == ALL);
        if (!is_finite(*out) && operation != SQUARES) return RANGE;
        block.data = at(block.data, block.between);
    }
    return OK;
}
