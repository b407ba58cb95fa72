// The native Matrix. It holds the data and the shape, does the few things that a control loop
// needs, and hands the rest to the methods of the Python class.
#include "binding.h"

enum { MAX_ENTRIES = 1 << 21 };  // as in linalg32/_convert.py

// The number of entries, or -1 unless `shape` is a tuple of one or two sizes within the limit.
static OUT_OF_LINE int count_entries(mp_obj_t shape) {
    const mp_obj_tuple_t *sizes = shape;
    if (type_of_object(shape) != module.tuple_type || sizes->len - 1 > 1) return -1;
    int count = 1;
    for (size_t i = 0; i < sizes->len; i++) {
        mp_int_t size = MP_OBJ_SMALL_INT_VALUE(sizes->items[i]);
        if (!mp_obj_is_small_int(sizes->items[i]) || size < 0 || size > MAX_ENTRIES / max(count, 1))
            return -1;
        count *= (int)size;
    }
    return count;
}

static OUT_OF_LINE mp_obj_t new_matrix(mp_obj_array_t *data, mp_obj_t shape) {
    matrix_obj_t *a = new_block(sizeof *a);
    a->base.type = (const void *)&module.matrix_type, a->data = data, a->shape = shape;
    a->columns = a->shape->len == 2 ? small_int(a->shape->items[1]) : 1;
    return a;
}

// Builds the array('f') here, since Python can only make one by copying another of the same size.
static mp_obj_t allocate(mp_obj_t shape) {
    int count;
    while ((count = count_entries(shape)) < 0)
        shape = mp_call_function_n_kw(module.check_shape, 1, 0, &shape);
    float *items = new_block((size_t)count * sizeof(float));
    set(items, FLOAT, count, 0);
    mp_obj_array_t *data = new_block(sizeof *data);
    data->base.type = module.array_type;
    data->typecode = 'f', data->free = 0, data->len = (size_t)count, data->items = items;
    return new_matrix(data, shape);
}

static mp_obj_t wrap(mp_obj_t data, mp_obj_t shape) {
    mp_obj_array_t *array = data;
    if (type_of_object(data) != module.array_type || array->typecode != 'f')
        return MP_OBJ_NEW_SMALL_INT(OPERAND);
    if (count_entries(shape) != (mp_int_t)array->len) return MP_OBJ_NEW_SMALL_INT(SHAPE);
    return new_matrix(array, shape);
}

static mp_obj_t fill_status(mp_obj_t out, mp_obj_t values) {
    return MP_OBJ_NEW_SMALL_INT(fill(out, values));
}

// Calls a method with `self` and those of the two arguments that are not MP_OBJ_NULL.
static OUT_OF_LINE mp_obj_t hand_over(qstr name, mp_obj_t self, mp_obj_t first, mp_obj_t second) {
    mp_obj_t args[3] = {self, first, second};
    return mp_call_function_n_kw(mp_load_attr(module.methods, name),
                                 second  ? 3
                                 : first ? 2
                                         : 1,
                                 0, args);
}

static mp_obj_t load(mp_obj_t self, mp_obj_t values) {
    return fill(self, values) ? hand_over(MP_QSTR_load, self, values, NULL) : self;
}

static MP_DEFINE_CONST_FUN_OBJ_1(allocate_obj, allocate);
static MP_DEFINE_CONST_FUN_OBJ_2(wrap_obj, wrap);
static MP_DEFINE_CONST_FUN_OBJ_2(fill_obj, fill_status);
static MP_DEFINE_CONST_FUN_OBJ_2(load_obj, load);

static mp_obj_t make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw,
                         const mp_obj_t *args) {
    return mp_call_function_n_kw(module.construct, n_args, n_kw, args);
}

static void print(const mp_print_t *to, mp_obj_t self, mp_print_kind_t kind) {
    size_t length;
    const char *text = mp_obj_str_get_data(hand_over(MP_QSTR___repr__, self, NULL, NULL), &length);
    to->print_strn(to->data, text, length);
}

static mp_obj_t iterate(mp_obj_t self, mp_obj_iter_buf_t *buffer) {
    return hand_over(MP_QSTR___iter__, self, NULL, NULL);
}

static mp_obj_t unary_op(mp_unary_op_t op, mp_obj_t self) {
    if (op == MP_UNARY_OP_LEN) return ((matrix_obj_t *)self)->shape->items[0];
    return op == MP_UNARY_OP_NEGATIVE ? hand_over(MP_QSTR___neg__, self, NULL, NULL) : MP_OBJ_NULL;
}

// MicroPython numbers each form's operators alike: + - * @ // / follow each other.
static const char operator_names[] =
    "__iadd__ __isub__ __imul__ - __itruediv__ __add__ __sub__ __mul__ __matmul__ __truediv__ "
    "__radd__ __rsub__ __rmul__ __rmatmul__ __rtruediv__ ";

static mp_obj_t binary_op(mp_binary_op_t op, mp_obj_t self, mp_obj_t other) {
    int form = op >= MP_BINARY_OP_REVERSE_ADD ? 2 : op >= MP_BINARY_OP_ADD;
    int first = form == 2 ? MP_BINARY_OP_REVERSE_ADD
                : form    ? MP_BINARY_OP_ADD
                          : MP_BINARY_OP_INPLACE_ADD;
    unsigned which = (unsigned)((int)op - first);
    if (which == 4 || which > 5) return MP_OBJ_NULL;
    mp_obj_t method = module.operators[form * OPERATORS + min((int)which, 4)],
             args[2] = {self, other};
    return method ? mp_call_function_n_kw(method, 2, 0, args) : MP_OBJ_NULL;
}

static void attribute(mp_obj_t self, qstr name, mp_obj_t *dest) {
    if (dest[0] != MP_OBJ_NULL) return;  // nothing can be assigned
    if (name == MP_QSTR_data) {
        dest[0] = ((matrix_obj_t *)self)->data;
    } else if (name == MP_QSTR_shape) {
        dest[0] = ((matrix_obj_t *)self)->shape;
    } else if (name == MP_QSTR_load) {
        dest[0] = (mp_obj_t)&load_obj, dest[1] = self;
    } else {
        mp_load_method_maybe(module.methods, name, dest);
        const mp_obj_type_t *type = dest[0] ? type_of_object(dest[0]) : NULL;
        if (type && type->name == MP_QSTR_property) {
            // A property's getter is its first field.
            dest[0] = mp_call_function_n_kw(((mp_obj_t *)dest[0])[1], 1, 0, &self);
        } else if (type && type->flags & MP_TYPE_FLAG_BINDS_SELF) {
            dest[1] = self;
        }
    }
}

// The entry that one in-range integer for each dimension selects, or NULL.
static float *find_entry(const matrix_obj_t *a, mp_obj_t key) {
    const mp_obj_t *indices = &key;
    size_t count = 1, position = 0;
    if (type_of_object(key) == module.tuple_type)
        indices = ((mp_obj_tuple_t *)key)->items, count = ((mp_obj_tuple_t *)key)->len;
    if (count != a->shape->len) return NULL;
    for (size_t i = 0; i < count; i++) {
        mp_int_t size = small_int(a->shape->items[i]), index = MP_OBJ_SMALL_INT_VALUE(indices[i]);
        if (index < 0) index += size;
        if (!mp_obj_is_small_int(indices[i]) || (size_t)index >= (size_t)size) return NULL;
        position = position * (size_t)size + (size_t)index;
    }
    return position < a->data->len ? (float *)a->data->items + position : NULL;
}

static mp_obj_t subscript(mp_obj_t self, mp_obj_t key, mp_obj_t value) {
    if (value == MP_OBJ_NULL) return MP_OBJ_NULL;
    float *entry = find_entry(self, key);
    if (value == MP_OBJ_SENTINEL)
        return entry ? mp_obj_new_float_from_f(*entry)
                     : hand_over(MP_QSTR___getitem__, self, key, NULL);
    if (entry && read_number(value, entry)) return module.none;
    return hand_over(MP_QSTR___setitem__, self, key, value);
}

static RARE mp_obj_t matrix_type(mp_obj_t methods, mp_obj_t construct, mp_obj_t check_shape) {
    module.methods = methods, module.construct = construct, module.check_shape = check_shape;
    mp_obj_t *slot = module.operators;
    for (const char *name = operator_names, *end = name; *end; end++) {
        if (*end != ' ') continue;
        if (*name != '-')
            *slot =
                mp_load_attr(methods, (mp_uint_t)mp_obj_new_str(name, (size_t)(end - name)) >> 3);
        slot++, name = end + 1;
    }
    return &module.matrix_type;
}

static MP_DEFINE_CONST_FUN_OBJ_3(matrix_type_obj, matrix_type);

RARE void define_matrix(void) {
    mp_obj_full_type_t *type = &module.matrix_type;
    start_type(type, MP_QSTR_Matrix);
    MP_OBJ_TYPE_SET_SLOT(type, make_new, make_new, 0);
    MP_OBJ_TYPE_SET_SLOT(type, print, print, 1);
    MP_OBJ_TYPE_SET_SLOT(type, unary_op, unary_op, 2);
    MP_OBJ_TYPE_SET_SLOT(type, binary_op, binary_op, 3);
    MP_OBJ_TYPE_SET_SLOT(type, attr, attribute, 4);
    MP_OBJ_TYPE_SET_SLOT(type, subscr, subscript, 5);
    MP_OBJ_TYPE_SET_SLOT(type, iter, iterate, 6);
    mp_store_global(MP_QSTR_Matrix, type);
    mp_store_global(MP_QSTR_matrix_type, (mp_obj_t)&matrix_type_obj);
    mp_store_global(MP_QSTR_allocate, (mp_obj_t)&allocate_obj);
    mp_store_global(MP_QSTR_wrap, (mp_obj_t)&wrap_obj);
    mp_store_global(MP_QSTR_fill, (mp_obj_t)&fill_obj);
}
