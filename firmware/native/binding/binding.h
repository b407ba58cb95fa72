// The part of the module that knows MicroPython. linalg32/_kernels/binding.py is its twin.
#pragma once

#include "py/dynruntime.h"
#include "py/objarray.h"

#include "../vectors.h"

// One heap block. The shape is a checked tuple of one or two sizes; `data` is an array('f'),
// which a program may have resized since.
typedef struct {
    mp_obj_base_t base;
    mp_obj_array_t *data;
    mp_obj_tuple_t *shape;
    int columns;  // 1 for a vector
} matrix_obj_t;

enum { OPERATORS = 5, OPERATOR_FORMS = 3 };

// All of the module's variables. Firmware 1.23 frees them unless something points at their first
// byte, so they begin with a type that the module's globals and every Matrix refer to.
typedef struct {
    mp_obj_full_type_t matrix_type, kernel_type, bound_type;
    const void *context;  // keeps the module's table of names alive
    const mp_obj_type_t *array_type, *memoryview_type, *tuple_type, *float_type, *int_type;
    mp_obj_t none, sleep, errors, methods, construct, check_shape;
    mp_obj_t operators[OPERATOR_FORMS * OPERATORS];
    struct call *running;
} module_t;

extern module_t module;

INLINE const mp_obj_type_t *type_of_object(mp_obj_t o) {
    return mp_obj_is_obj(o) ? ((mp_obj_base_t *)o)->type : NULL;
}

INLINE bool is_matrix(mp_obj_t o) {
    return likely(mp_obj_is_obj(o)) && ((mp_obj_base_t *)o)->type == (void *)&module.matrix_type;
}

INLINE int small_int(mp_obj_t o) { return (int)MP_OBJ_SMALL_INT_VALUE(o); }

// False if the matrix is empty or its array has been resized.
INLINE bool read_matrix(operand_t *out, const matrix_obj_t *a) {
    const mp_obj_tuple_t *shape = a->shape;
    const mp_obj_array_t *data = a->data;
    int dimensions = (int)shape->len, rows = small_int(shape->items[0]), columns = a->columns;
    size_t length = data->len;
    out->data = data->items, out->rows = rows, out->columns = columns, out->dimensions = dimensions;
    return likely(length == (size_t)(rows * columns)) && likely(length);
}

INLINE bool was_resized(const operand_t *read, const matrix_obj_t *a) {
    return a->data->len != (size_t)entries(read);
}

// False unless o is an int, a float or a bool. It allocates nothing.
bool read_number(mp_obj_t o, float *out);

void *new_block(size_t bytes);
void start_type(mp_obj_full_type_t *type, qstr name);

void define_matrix(void);
void define_kernels(void);

status_t fill(mp_obj_t out, mp_obj_t values);
