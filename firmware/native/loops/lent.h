// The loops that the core lends to every pack, so that each is in RAM once. A pack calls them by
// name, through its copy of this table. scalar.h, vectors.h and shapes.h say what they do.
#pragma once

typedef float entry_function_t(float x, float y, int operation);

#define LENT_LOOPS(X)                                                                      \
    X(void, keep_alive, (int work))                                                        \
    X(float, divide, (float numerator, float denominator))                                 \
    X(float, square_root, (float x))                                                       \
    X(float, combine_entries, (float x, float y, int operation))                           \
    X(float, split, (float x, int *exponent))                                              \
    X(void, subtract_line_products,                                                        \
      (const lines_t *a, const float *x, int dx, float *y, int dy, float factor))          \
    X(void, multiply_vector, (const lines_t *a, const float *x, int dx, float *y, int dy)) \
    X(void, multiply_lines, (float *out, int between, const lines_t *a, const lines_t *b)) \
    X(void, multiply_to, (const operand_t *out, const lines_t *a, const lines_t *b))       \
    X(void, copy_lines, (const lines_t *to, const lines_t *from))                          \
    X(int32_t, largest_level, (const float *x, int dx, int n))                             \
    X(int32_t, rough_level, (const float *x, int n))                                       \
    X(int32_t, rough_level_of, (const operand_t *a))                                       \
    X(bool, all_finite, (const operand_t *a))                                              \
    X(float, length, (const float *x, int dx, int n))                                      \
    X(bool, fit, (operand_t * a, int first, int second))                                   \
    X(int, broadcast, (operand_t * op, int count))                                         \
    X(void, align_lines, (lines_t * lines, const operand_t *op, int count))                \
    X(status_t, apply_entrywise, (const operand_t *op, int count, entry_function_t *f, int how))

#define AS_FIELD(type, name, parameters) type(*name) parameters;
typedef struct {
    const uint32_t *inverse_root_seeds;
    void *core;  // its module_t
    LENT_LOOPS(AS_FIELD)
} loops_t;

#ifdef IN_PACK
extern loops_t borrowed;
#define inverse_root_seeds (borrowed.inverse_root_seeds)
#define keep_alive(...) borrowed.keep_alive(__VA_ARGS__)
#define divide(...) borrowed.divide(__VA_ARGS__)
#define square_root(...) borrowed.square_root(__VA_ARGS__)
#define combine_entries(...) borrowed.combine_entries(__VA_ARGS__)
#define split(...) borrowed.split(__VA_ARGS__)
#define subtract_line_products(...) borrowed.subtract_line_products(__VA_ARGS__)
#define multiply_vector(...) borrowed.multiply_vector(__VA_ARGS__)
#define multiply_lines(...) borrowed.multiply_lines(__VA_ARGS__)
#define multiply_to(...) borrowed.multiply_to(__VA_ARGS__)
#define copy_lines(...) borrowed.copy_lines(__VA_ARGS__)
#define largest_level(...) borrowed.largest_level(__VA_ARGS__)
#define rough_level(...) borrowed.rough_level(__VA_ARGS__)
#define rough_level_of(...) borrowed.rough_level_of(__VA_ARGS__)
#define all_finite(...) borrowed.all_finite(__VA_ARGS__)
#define length(...) borrowed.length(__VA_ARGS__)
#define fit(...) borrowed.fit(__VA_ARGS__)
#define broadcast(...) borrowed.broadcast(__VA_ARGS__)
#define align_lines(...) borrowed.align_lines(__VA_ARGS__)
#define apply_entrywise(...) borrowed.apply_entrywise(__VA_ARGS__)
#else
#define AS_PROTOTYPE(type, name, parameters) type name parameters;
extern const uint32_t inverse_root_seeds[256];
LENT_LOOPS(AS_PROTOTYPE)
#endif
