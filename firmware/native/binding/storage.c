// Where a Matrix's entries are: making owners and views, and telling whether two of them overlap.
#include "binding.h"

OUT_OF_LINE float *read_matrix(operand_t *out, const matrix_t *a) {
    return read_matrix_inline(out, a);
}

OUT_OF_LINE float *find_entries(const matrix_t *a) {
    float *storage = owned_entries(a->holder == VIEW ? a->owner : a);
    return likely(storage) ? at(storage, offset_of(a)) : NULL;
}

OUT_OF_LINE float *sound_entries(const matrix_t *a) {
    float *first = first_entry(a);
    if (unlikely(!first)) mp_raise_ValueError("a matrix's array was resized");
    return first;
}

INLINE void describe(matrix_t *a, int holder, int dimensions, int rows, int columns, int kind) {
    a->base.type = (const void *)&module.matrix_type, a->rows = rows;
    a->columns = columns, a->dimensions = dimensions, a->entry_kind = kind, a->holder = holder;
}

OUT_OF_LINE matrix_t *new_matrix(int dimensions, int rows, int columns, int entry_kind) {
    matrix_t *a = new_header();
    describe(a, OWN_BLOCK, dimensions, rows, columns, entry_kind);
    a->block = new_entries(rows, columns);
    return a;
}

OUT_OF_LINE view_t *new_view(const matrix_t *a, int offset) {
    return start_view(new_block(sizeof(view_t)), a, offset);
}

OUT_OF_LINE matrix_t *set_shape(view_t *view, int dimensions, int rows, int columns, int down,
                                int across) {
    if (unlikely(!rows || !columns)) view->offset = 0, across = FLOAT, down = columns * FLOAT;
    describe(&view->matrix, VIEW, dimensions, rows, columns, view->matrix.entry_kind);
    view->across = columns == 1 ? FLOAT : across, view->down = rows == 1 ? columns * FLOAT : down;
    return &view->matrix;
}

// Python can only make an array by copying another of the same size, so it is built here.
RARE mp_obj_array_t *array_of(matrix_t *a) {
    if (a->holder == VIEW) a = a->owner;
    if (a->holder == OWN_BLOCK) {
        mp_obj_array_t *array = new_block(sizeof *array);
        array->base.type = module.array_type, array->typecode = 'f', array->free = 0;
        array->len = (size_t)(a->rows * a->columns), array->items = a->block;
        a->array = array, a->holder = OWN_ARRAY;
    }
    return a->array;
}

// The same entries from the lowest address up, with the longer step between the lines.
static OUT_OF_LINE void take_ascending(lines_t *lines, const operand_t *a) {
    int down = a->rows > 1 ? a->down : 0, across = a->columns > 1 ? a->across : 0;
    lines->data = at(a->data, min(0, (a->rows - 1) * down) + min(0, (a->columns - 1) * across));
    down = max(down, -down), across = max(across, -across);
    lines->count = down >= across ? a->rows : a->columns, lines->between = max(down, across);
    lines->length = down >= across ? a->columns : a->rows, lines->along = min(down, across);
}

INLINE int span(const lines_t *x) {
    return (x->count - 1) * x->between + (x->length - 1) * x->along;
}

// Exact, since two columns or blocks of one matrix often lie between each other without touching.
// It relies on each line of a view ending before the next begins.
OUT_OF_LINE bool overlap(const operand_t *a, const operand_t *b) {
    lines_t x, y;
    take_ascending(&x, a), take_ascending(&y, b);
    int start = (int)((intptr_t)x.data - (intptr_t)y.data), end = span(&y);
    if (!entries(a) || !entries(b) || start > end || start + span(&x) < 0) return false;
    for (int i = 0; i < x.count; i++) {
        for (int j = 0; j < x.length; j++) {
            int place = start + i * x.between + j * x.along;
            if (place < 0 || place > end) continue;
            if (y.between) place %= y.between;
            if (!place || (y.along && !(place % y.along) && place / y.along < y.length))
                return true;
        }
    }
    return false;
}

RARE mp_obj_t without_subclass(mp_obj_t o) {
    const mp_obj_type_t *type = type_of_object(o);
    if (!type || !(type->flags & MP_TYPE_FLAG_INSTANCE_TYPE)) return o;
    mp_obj_t found[2];
    mp_load_method_maybe(o, MP_QSTR__plain, found);
    return found[0] && is_matrix(found[0]) ? found[0] : o;
}

// False unless `shape` is one size or a tuple of one or two.
static OUT_OF_LINE bool read_shape(mp_obj_t shape, operand_t *out) {
    const mp_obj_t *sizes = &shape;
    size_t count = 1;
    if (type_of_object(shape) == module.tuple_type)
        sizes = ((mp_obj_tuple_t *)shape)->items, count = ((mp_obj_tuple_t *)shape)->len;
    if (count - 1 > 1 || !is_int(sizes[0]) || !is_int(sizes[count - 1])) return false;
    out->dimensions = (int)count, out->rows = small_int(sizes[0]);
    out->columns = count == 2 ? small_int(sizes[1]) : 1;
    return (out->rows | out->columns) >= 0 && max(out->rows, out->columns) <= MAX_ENTRIES;
}

// allocate(shape, entry_kind=REAL): zeros.
static OUT_OF_LINE mp_obj_t allocate(size_t n_args, const mp_obj_t *args) {
    operand_t sizes;
    mp_obj_t shape = args[0];
    while (!read_shape(shape, &sizes)) shape = call_hook(MP_QSTR_checked_shape, shape, NULL, NULL);
    int entry_kind = n_args > 1 && is_int(args[1]) ? small_int(args[1]) : REAL;
    matrix_t *a = new_matrix(sizes.dimensions, sizes.rows, sizes.columns, entry_kind);
    set(a->block, FLOAT, entries(&sizes), 0);
    if (unlikely(module.recorder)) tell_recorder(MP_QSTR_allocate, a, NULL, NULL);
    return a;
}

// zeros(shape, dtype=None), with no Python frame for a shape alone.
static mp_obj_t zeros(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    if (likely(n_args == 1 && !keywords->used)) return allocate(1, args);
    return pass_to_hook(MP_QSTR_zeros_in_full, n_args, keywords->used, args);
}

// wrap(array, shape): a Matrix that shares an array('f'), or a status.
static RARE mp_obj_t wrap(mp_obj_t data, mp_obj_t shape) {
    operand_t sizes;
    mp_obj_array_t *array = data;
    if (type_of_object(data) != module.array_type || array->typecode != 'f')
        return MP_OBJ_NEW_SMALL_INT(OPERAND);
    if (!read_shape(shape, &sizes) || max(sizes.rows, 1) > MAX_ENTRIES / max(sizes.columns, 1) ||
        (size_t)entries(&sizes) != array->len)
        return MP_OBJ_NEW_SMALL_INT(SHAPE);
    matrix_t *a = new_header();
    describe(a, OWN_ARRAY, sizes.dimensions, sizes.rows, sizes.columns, REAL);
    a->array = array;
    return a;
}

// diagonal(a): a view of the main diagonal.
static mp_obj_t diagonal(mp_obj_t o) {
    const matrix_t *a = without_subclass(o);
    if (!is_matrix((mp_obj_t)a) || a->dimensions != 2) mp_raise_ValueError("expected a 2-D Matrix");
    return set_shape(new_view(a, 0), 1, min(a->rows, a->columns), 1, down_of(a) + across_of(a),
                     FLOAT);
}

// strided(owner, shape, offset, down, across, entry_kind): a view by its steps, in entries.
static RARE mp_obj_t strided(size_t n_args, const mp_obj_t *args) {
    const matrix_t *owner = args[0];
    operand_t sizes;
    bool fits = is_matrix(args[0]) && owner->holder != VIEW && read_shape(args[1], &sizes);
    for (size_t i = 2; i < n_args; i++)
        fits &= is_int(args[i]) && max(small_int(args[i]), -small_int(args[i])) <= MAX_ENTRIES;
    int offset = small_int(args[2]), down = small_int(args[3]), across = small_int(args[4]);
    if (fits && sizes.rows && sizes.columns) {
        fits = sizes.rows <= MAX_ENTRIES / sizes.columns &&
               sizes.rows - 1 <= MAX_ENTRIES / max(1, max(down, -down)) &&
               sizes.columns - 1 <= MAX_ENTRIES / max(1, max(across, -across));
        int below = (sizes.rows - 1) * down, beside = (sizes.columns - 1) * across;
        fits &= offset + min(below, 0) + min(beside, 0) >= 0 &&
                offset + max(below, 0) + max(beside, 0) < owner->rows * owner->columns;
    }
    if (!fits) mp_raise_ValueError("the view does not fit its base");
    view_t *view = new_view(owner, offset * FLOAT);
    view->matrix.entry_kind = small_int(args[5]);
    return set_shape(view, sizes.dimensions, sizes.rows, sizes.columns, down * FLOAT,
                     across * FLOAT);
}

static RARE mp_obj_t shares_memory(mp_obj_t first, mp_obj_t second) {
    operand_t a, b;
    first = without_subclass(first), second = without_subclass(second);
    const float *storage = is_matrix(first) && is_matrix(second) ? read_matrix(&a, first) : NULL;
    bool shared = storage && read_matrix(&b, second) == storage;
    return shared && overlap(&a, &b) ? mp_const_true : mp_const_false;
}

static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(allocate_obj, 1, 2, allocate);
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(strided_obj, 6, 6, strided);
static MP_DEFINE_CONST_FUN_OBJ_KW(zeros_obj, 0, zeros);
static MP_DEFINE_CONST_FUN_OBJ_2(wrap_obj, wrap);
static MP_DEFINE_CONST_FUN_OBJ_1(diagonal_obj, diagonal);
static MP_DEFINE_CONST_FUN_OBJ_2(shares_memory_obj, shares_memory);

RARE void define_storage(void) {
    mp_store_global(MP_QSTR_allocate, (mp_obj_t)&allocate_obj);
    mp_store_global(MP_QSTR_strided, (mp_obj_t)&strided_obj);
    mp_store_global(MP_QSTR_zeros, (mp_obj_t)&zeros_obj);
    mp_store_global(MP_QSTR_wrap, (mp_obj_t)&wrap_obj);
    mp_store_global(MP_QSTR_diagonal, (mp_obj_t)&diagonal_obj);
    mp_store_global(MP_QSTR_shares_memory, (mp_obj_t)&shares_memory_obj);
}
