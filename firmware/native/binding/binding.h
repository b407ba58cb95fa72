// The part of the core that knows MicroPython. linalg32/_kernels/binding/ is its twin.
#pragma once

#include "py/dynruntime.h"
#include "py/objarray.h"

#include "vectors.h"

// Room in the core is short, and the binding's rare paths are spent in the interpreter anyway.
#undef RARE
#define RARE __attribute__((noinline, cold))

// Who holds a Matrix's entries: a plain block; an array('f'), which a program may have resized
// since; or another Matrix, which is then no view itself.
enum { OWN_BLOCK, OWN_ARRAY, VIEW };

// An owner is dense, and so small that it takes one block of the heap. A vector is one column.
typedef struct matrix {
    mp_obj_base_t base;
    union {
        float *block;
        mp_obj_array_t *array;
        struct matrix *owner;
    };
    int rows;
    unsigned holder : 2, dimensions : 2, entry_kind : 6, columns : 22;
} matrix_t;

_Static_assert(MAX_ENTRIES < 1 << 22, "any count of columns fits");

// A step along an axis of size 1 is that of a dense matrix.
typedef struct {
    matrix_t matrix;
    int down, across, offset;  // in bytes
} view_t;

// `==` and `!=` go entry by entry, whatever the other side is.
enum {
    MATRIX_FLAGS = MP_TYPE_FLAG_EQ_NOT_REFLEXIVE | MP_TYPE_FLAG_EQ_CHECKS_OTHER_TYPE |
    MP_TYPE_FLAG_EQ_HAS_NEQ_TEST
};

typedef struct {
    mp_obj_base_t base;
    const kernel_t *kernel;
    const void *home;  // the variables of the module that holds the kernel; see module_t
} kernel_object_t;

typedef struct {
    mp_obj_base_t base;
    float value;
} float32_object_t;

// In floats. On other ports, threads may run without the global lock that makes sharing it safe.
#ifdef __XTENSA__
enum { SMALL_WORKSPACE = 204 };
#else
enum { SMALL_WORKSPACE = 0 };
#endif

// See frames.c.
typedef struct {
    mp_obj_t schedule;
    void *spare;  // a block to give back; NULL unless the callback is waiting
    int countdown, period, tries;
} frames_t;

// All of the core's variables. Firmware 1.23 frees a module's variables and constants unless
// something points at their first byte, so they begin with a type that every Matrix refers to.
typedef struct {
    mp_obj_full_type_t matrix_type;
    // A pack reads these three, so they stay first in every version.
    uint32_t build;
    const loops_t *loops;
    mp_obj_t (*kernel_named)(const kernel_t *table, const void *home, mp_obj_t name);

    mp_obj_full_type_t iterator_type, kernel_type, function_type, replay_type;
    const struct services *services;
    const void *context;  // keeps the module's table of names alive
    const mp_obj_type_t *array_type, *memoryview_type, *tuple_type, *float_type, *int_type;
    const mp_obj_type_t *slice_type;
    const mp_obj_type_t *float32_type;  // float_type, if its objects are float32_object_t
    mp_obj_t none, ellipsis, sleep, hooks, methods, errors;
    mp_obj_t recorder;  // MP_OBJ_NULL unless a plan is being made
    uintptr_t search_start, checked_stack, asked_for_text;
    struct call *running;
    frames_t frames;
    bool waiting;  // whether a kernel has stopped to let other code run
    bool has_vector_unit;
    float workspace[SMALL_WORKSPACE] __attribute__((aligned(16)));
} module_t;

#if defined IN_PACK && !defined IN_ENTRY_POINT
#define module (*(module_t *)borrowed.core)
#else
extern module_t module;
#endif
// The kernels of this module, from the manifest, and then an empty entry.
extern const kernel_t kernel_table[];

INLINE const mp_obj_type_t *type_of_object(mp_obj_t o) {
    return mp_obj_is_obj(o) ? ((mp_obj_base_t *)o)->type : NULL;
}

INLINE bool is_matrix(mp_obj_t o) {
    return likely(mp_obj_is_obj(o)) && ((mp_obj_base_t *)o)->type == (void *)&module.matrix_type;
}

INLINE bool is_mask(mp_obj_t o) { return is_matrix(o) && ((matrix_t *)o)->entry_kind == MASK; }

// On a 64-bit port, not every small integer fits an int.
INLINE bool is_int(mp_obj_t o) {
    return mp_obj_is_small_int(o) &&
           (sizeof o == 4 || !((mp_uint_t)(MP_OBJ_SMALL_INT_VALUE(o) + (1 << 30)) >> 31));
}

INLINE int small_int(mp_obj_t o) { return (int)MP_OBJ_SMALL_INT_VALUE(o); }

// module.c

// Calls a function of linalg32/_hooks.py with those of the arguments that are not MP_OBJ_NULL.
mp_obj_t call_hook(qstr name, mp_obj_t first, mp_obj_t second, mp_obj_t third);
mp_obj_t pass_to_hook(qstr name, size_t n_args, size_t n_kw, const mp_obj_t *args);
void start_type(mp_obj_full_type_t *type, qstr name);
mp_obj_t new_text(const char *text);

// heap.c

void *new_block(size_t bytes);
// Room for an owner.
matrix_t *new_header(void);
// Room for a matrix. Sizes past the limit raise.
float *new_entries(int rows, int columns);

// frames.c

void watch_frames(void);
// To be called when the countdown ends.
void move_frames_up(void);

// storage.c

INLINE int offset_of(const matrix_t *a) { return a->holder == VIEW ? ((view_t *)a)->offset : 0; }

INLINE int down_of(const matrix_t *a) {
    return a->holder == VIEW ? ((view_t *)a)->down : a->columns * FLOAT;
}

INLINE int across_of(const matrix_t *a) {
    return a->holder == VIEW ? ((view_t *)a)->across : FLOAT;
}

// Where an owner's entries are now; NULL if its array has been resized.
INLINE float *owned_entries(const matrix_t *owner) {
    if (likely(owner->holder == OWN_BLOCK)) return owner->block;
    size_t count = owner->array->len;
    if (unlikely(count != (size_t)(owner->rows * owner->columns))) return NULL;
    return likely(count) ? owner->array->items : (float *)owner;
}

// Sets where `out` starts, and its steps. Gives the entries of a's owner, as owned_entries does.
INLINE float *read_place(operand_t *restrict out, const matrix_t *restrict a) {
    if (likely(a->holder != VIEW)) {
        out->down = a->columns * FLOAT, out->across = FLOAT;
        return out->data = owned_entries(a);
    }
    const view_t *view = (const view_t *)a;
    float *storage = owned_entries(a->owner);
    out->down = view->down, out->across = view->across, out->data = at(storage, view->offset);
    return storage;
}

// The same, and its shape.
INLINE float *read_matrix_inline(operand_t *restrict out, const matrix_t *restrict a) {
    out->rows = a->rows, out->columns = a->columns, out->dimensions = a->dimensions;
    return read_place(out, a);
}

float *find_entries(const matrix_t *a);

// Where a Matrix's first entry is now; NULL if its array has been resized.
INLINE float *first_entry(const matrix_t *a) {
    return likely(a->holder == OWN_BLOCK) ? a->block : find_entries(a);
}

#ifdef IN_PACK
#define read_matrix read_matrix_inline
#else
float *read_matrix(operand_t *out, const matrix_t *a);
#endif

// The same, but it raises for a resized array.
float *sound_entries(const matrix_t *a);

// An owner whose entries are not yet set. Sizes past the limit raise.
matrix_t *new_matrix(int dimensions, int rows, int columns, int entry_kind);
// A view that starts `offset` bytes after a's first entry. Give it its shape next.
view_t *new_view(const matrix_t *a, int offset);

// The same in memory that is given.
INLINE view_t *start_view(view_t *view, const matrix_t *a, int offset) {
    view->matrix.owner = a->holder == VIEW ? a->owner : (matrix_t *)a;
    view->matrix.entry_kind = a->entry_kind, view->offset = offset_of(a) + offset;
    return view;
}

matrix_t *set_shape(view_t *view, int dimensions, int rows, int columns, int down, int across);
// The array('f') that holds the entries of a's owner.
mp_obj_array_t *array_of(matrix_t *a);
// Whether two operands have an entry in common.
bool overlap(const operand_t *a, const operand_t *b);
// The Matrix inside an instance of a subclass; any other object as it is.
mp_obj_t without_subclass(mp_obj_t o);
void define_storage(void);

// values.c

// False unless o is a small int or a float32.
INLINE bool read_common_number(mp_obj_t o, float *out) {
    if (mp_obj_is_small_int(o)) return *out = (float)MP_OBJ_SMALL_INT_VALUE(o), true;
    const float32_object_t *number = o;
    if (!mp_obj_is_obj(o) || number->base.type != module.float32_type) return false;
    return *out = number->value, true;
}

// False unless o is an int, a float or a bool. It allocates nothing.
bool read_number(mp_obj_t o, float *out);
// An entry as a float; or as an int or a bool, if it is of that kind and value.
mp_obj_t new_number(float value, int entry_kind);
// Copies by value from rows or from one flat sequence. A refusal leaves `out` as it was.
status_t fill(mp_obj_t out, mp_obj_t values);
// A new Matrix from the commonest forms; or NULL.
matrix_t *from_sequences(mp_obj_t values);
// A new Matrix from whatever users may give; it raises for anything else.
mp_obj_t from_values(mp_obj_t values);

// indexing.c

mp_obj_t subscript(mp_obj_t self, mp_obj_t key, mp_obj_t value);
mp_obj_t iterate(mp_obj_t self, mp_obj_iter_buf_t *buffer);
mp_obj_t reshape(size_t n_args, const mp_obj_t *args);
void define_iterator(void);

// operators.c

// out[...] = source; with None for `out`, a new copy.
mp_obj_t assign(mp_obj_t out, mp_obj_t source);
// The same, if it can take the short way, which keeps no pointer to `out`; else false.
bool assign_briefly(matrix_t *out, mp_obj_t source);
mp_obj_t unary_op(mp_unary_op_t op, mp_obj_t self);
mp_obj_t binary_op(mp_binary_op_t op, mp_obj_t self, mp_obj_t other);

// matrix_type.c

// The function, written in Python, behind a method or an operator; MP_OBJ_NULL if there is none.
mp_obj_t find_method(qstr name);
void define_matrix(void);

// functions.c

void define_functions(void);
bool has_name(const kernel_t *kernel, const char *name, size_t length);
mp_obj_t new_kernel(const kernel_t *kernel, const void *home);

// recording.c

// Tells the recorder of an event, as call_hook does. None means: go on as usual.
mp_obj_t tell_recorder(qstr event, mp_obj_t first, mp_obj_t second, mp_obj_t third);
// kernel.run(objects, entry_kind, starts)
mp_obj_t run_listed(size_t n_args, const mp_obj_t *args);
void define_recording(void);
