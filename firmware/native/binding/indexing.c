// Entries and views by integers, slices, `...` and None; iteration; and new shapes. Any other
// index, and any fault, goes to Python.
#include "binding.h"

typedef struct {
    int dimensions, offset, sizes[2], steps[2];
} selection_t;

// One end of a slice, as in Python; false unless it is None or an integer.
static OUT_OF_LINE bool read_end(mp_obj_t o, int size, int lowest, int *end) {
    if (o == module.none) return true;
    if (!is_int(o)) return false;
    int place = small_int(o);
    *end = max(lowest, min(place < 0 ? place + size : place, size + lowest));
    return true;
}

// How many entries the slice takes, or -1. It moves *offset to the first and scales *step.
INLINE int apply_slice(const mp_obj_slice_t *slice, int size, int *offset, int *step) {
    int by = slice->step == module.none ? 1 : is_int(slice->step) ? small_int(slice->step) : 0;
    int lowest = by < 0 ? -1 : 0, start = by < 0 ? size - 1 : 0, stop = by < 0 ? -1 : size;
    if (!by || !read_end(slice->start, size, lowest, &start) ||
        !read_end(slice->stop, size, lowest, &stop))
        return -1;
    int count = max(0, by < 0 ? start - stop : stop - start);
    if (by != 1 && count) count = (count - 1) / max(by, -by) + 1;
    *offset += start * *step;
    if (count > 1) *step *= by;
    return count;
}

static OUT_OF_LINE bool select_by_key(const matrix_t *a, mp_obj_t key, selection_t *chosen) {
    const mp_obj_t *keys = &key;
    int count = 1, axis = 0, kept = 0, offset = 0;
    if (type_of_object(key) == module.tuple_type)
        keys = ((mp_obj_tuple_t *)key)->items, count = (int)((mp_obj_tuple_t *)key)->len;
    // Axes under `whole` are taken as they are, for `...` and after the last key.
    for (int i = 0, whole = 0; i < count || axis < a->dimensions;) {
        int size = axis ? a->columns : a->rows, step = axis ? across_of(a) : down_of(a);
        mp_obj_t o = axis < whole || i == count ? MP_OBJ_NULL : keys[i++];
        if (is_int(o)) {
            int index = small_int(o) < 0 ? small_int(o) + size : small_int(o);
            if (axis++ == a->dimensions || (unsigned)index >= (unsigned)size) return false;
            offset += index * step;
            continue;
        }
        if (o == module.ellipsis) {
            whole = a->dimensions;
            for (int j = i; j < count; j++) {
                if (keys[j] == module.ellipsis) return false;
                whole -= keys[j] != module.none;
            }
            continue;
        }
        if (o == module.none) {
            size = 1;
        } else if (axis++ == a->dimensions) {
            return false;
        } else if (o) {
            if (type_of_object(o) != module.slice_type) return false;
            if ((size = apply_slice(o, size, &offset, &step)) < 0) return false;
        }
        if (kept == 2) return false;
        chosen->sizes[kept] = size, chosen->steps[kept++] = step;
    }
    chosen->dimensions = kept, chosen->offset = offset;
    return true;
}

INLINE matrix_t *shaped(view_t *view, const selection_t *chosen) {
    return set_shape(view, max(chosen->dimensions, 1), chosen->sizes[0], chosen->sizes[1],
                     chosen->steps[0], chosen->steps[1]);
}

// Whether a mask or a Matrix of indices can take the value as it is. Python converts any other.
static RARE bool is_of_kind(mp_obj_t value, int entry_kind) {
    if (is_matrix(value)) return ((matrix_t *)value)->entry_kind == entry_kind;
    if (entry_kind == MASK) return value == mp_const_true || value == mp_const_false;
    return is_int(value) && (mp_uint_t)small_int(value) + (1 << 24) <= 2 << 24;
}

OUT_OF_LINE mp_obj_t subscript(mp_obj_t self, mp_obj_t key, mp_obj_t value) {
    const matrix_t *a = self;
    selection_t chosen;
    if (value == MP_OBJ_NULL) return MP_OBJ_NULL;
    bool reads = value == MP_OBJ_SENTINEL;
    chosen.sizes[0] = chosen.sizes[1] = 1, chosen.steps[0] = chosen.steps[1] = FLOAT;
    if (unlikely(!select_by_key(a, key, &chosen)) ||
        (unlikely(a->entry_kind) && !reads && !is_of_kind(value, a->entry_kind)))
        return call_hook(reads ? MP_QSTR_read : MP_QSTR_write, self, key, reads ? NULL : value);
    if (!chosen.dimensions && likely(!module.recorder)) {
        float *entry = at(sound_entries(a), chosen.offset);
        if (reads) return new_number(*entry, a->entry_kind);
        if (read_number(value, entry)) return module.none;
    }
    view_t place;
    if (!reads && assign_briefly(shaped(start_view(&place, a, chosen.offset), &chosen), value))
        return module.none;
    matrix_t *view = shaped(new_view(a, chosen.offset), &chosen);
    if (unlikely(!chosen.dimensions) && reads) {
        mp_obj_t entry = tell_recorder(MP_QSTR_entry, view, NULL, NULL);
        return entry != module.none ? entry : new_number(*sound_entries(view), a->entry_kind);
    }
    return reads ? view : assign(view, value);
}

typedef struct {
    mp_obj_base_t base;
    matrix_t *matrix;
    mp_int_t next;
} iterator_t;

static mp_obj_t next_item(mp_obj_t self) {
    iterator_t *iterator = self;
    if (!iterator->matrix || iterator->next >= iterator->matrix->rows) return MP_OBJ_STOP_ITERATION;
    return subscript(iterator->matrix, MP_OBJ_NEW_SMALL_INT(iterator->next++), MP_OBJ_SENTINEL);
}

mp_obj_t iterate(mp_obj_t self, mp_obj_iter_buf_t *buffer) {
    iterator_t *iterator = (iterator_t *)buffer;
    iterator->base.type = (const void *)&module.iterator_type;
    iterator->matrix = self, iterator->next = 0;
    return iterator;
}

RARE void define_iterator(void) {
    start_type(&module.iterator_type, MP_QSTR_iterator);
    module.iterator_type.flags = MP_TYPE_FLAG_ITER_IS_ITERNEXT;
    MP_OBJ_TYPE_SET_SLOT(&module.iterator_type, iter, next_item, 0);
}

// a.reshape(*sizes): a view if steps can describe it, and otherwise a copy, as in numpy.
mp_obj_t reshape(size_t n_args, const mp_obj_t *args) {
    const matrix_t *a = args[0];
    const mp_obj_t *sizes = args + 1;
    size_t count = n_args - 1;
    if (!is_matrix(args[0])) mp_raise_TypeError("expected a Matrix");
    if (count == 1 && type_of_object(*sizes) == module.tuple_type)
        count = ((mp_obj_tuple_t *)*sizes)->len, sizes = ((mp_obj_tuple_t *)*sizes)->items;
    int total = a->rows * a->columns, rows = -1, columns = -1;
    if (count - 1 <= 1 && is_int(sizes[0]) && is_int(sizes[count - 1])) {
        rows = small_int(sizes[0]), columns = count == 2 ? small_int(sizes[1]) : 1;
        if (rows == -1 && columns > 0) rows = total / columns;
        if (columns == -1 && rows > 0) columns = total / rows;
    }
    if ((rows | columns) < 0 || max(rows, 1) > MAX_ENTRIES / max(columns, 1) ||
        rows * columns != total)
        return call_hook(MP_QSTR_reshape, args[0], mp_obj_new_tuple(count, sizes), NULL);
    int down = down_of(a), across = across_of(a);
    if (rows == a->rows) return set_shape(new_view(a, 0), (int)count, rows, columns, down, across);
    int step = a->columns == 1 ? down : across;
    if (a->rows > 1 && down != step * a->columns) a = assign(module.none, args[0]), step = FLOAT;
    return set_shape(new_view(a, 0), (int)count, rows, columns, step * columns, step);
}
