// Taking memory from MicroPython's heap without a long search.
//
// Its allocator looks for room from the lowest free block on, and moves that starting point only
// when it hands out a single block. A loop that makes matrices would search through all its own
// garbage each time. So when a search was long, we take single blocks until the start has caught
// up. Nothing refers to them, and the next collection frees them.
#include "binding.h"

enum { LONG_SEARCH = 512, LARGEST_TO_FOLLOW = 4096, MOST_FILLERS = 32 };  // bytes, bytes, blocks

static OUT_OF_LINE void move_search_past(uintptr_t block) {
    uintptr_t filler = 0;
    for (int i = 0; i < MOST_FILLERS && filler < block; i++) {
        uintptr_t before = filler;
        filler = (uintptr_t)m_malloc(1);
        if (filler <= before) break;  // the heap was full
    }
    module.search_start = filler + 1;  // an exact address would keep the filler alive
}

static RARE NORETURN void raise_memory_error(void) {
    mp_raise_msg(mp_load_global(MP_QSTR_MemoryError), "too little free heap for this matrix");
}

matrix_t *new_header(void) {
    if (unlikely(--module.frames.countdown < 0)) move_frames_up();
    matrix_t *header = m_malloc(sizeof *header);
    if (unlikely(!header)) raise_memory_error();
    module.search_start = (uintptr_t)header + 1;
    return header;
}

// The collector takes any word on the stack for a pointer, and its own frames have unset words. So
// what a kernel left there could keep a large result alive after the user has dropped it.
static RARE void wipe_stack(void) {
    float used[128];
    set(used, FLOAT, 128, 0);
}

OUT_OF_LINE void *new_block(size_t bytes) {
    if (unlikely(bytes > LARGEST_TO_FOLLOW)) wipe_stack();
    void *block = m_malloc(bytes);
    if (unlikely(!block)) raise_memory_error();
    if (unlikely((uintptr_t)block - module.search_start > LONG_SEARCH) &&
        bytes <= LARGEST_TO_FOLLOW)
        move_search_past((uintptr_t)block);
    return block;
}

float *new_entries(int rows, int columns) {
    if (unlikely((unsigned)(rows | columns) > 1024) &&
        ((rows | columns) < 0 || max(rows, 1) > MAX_ENTRIES / max(columns, 1))) {
        mp_obj_t sizes[] = {MP_OBJ_NEW_SMALL_INT(rows), MP_OBJ_NEW_SMALL_INT(columns)};
        call_hook(MP_QSTR_checked_shape, mp_obj_new_tuple(2, sizes), NULL, NULL);
        mp_raise_ValueError("shape");
    }
    return new_block((size_t)max(rows * columns, 1) * sizeof(float));
}
