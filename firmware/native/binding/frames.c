// Keeps a loop over a Python function from searching all of its own garbage at each call.
//
// A function's frame is a heap block, and freeing it sends the allocator's search back to its
// place. If the caller allocates nothing, the next frame takes that same place, so each call first
// searches from there to the end of the garbage: up to half of a short step's time. One block taken
// between two calls ends that, since the frame then no longer fits and moves up. A module's only
// way to run between two calls is the scheduler, which calls back at the interpreter's next jump.
#include "binding.h"

// On other ports, threads may run without the global lock that this relies on.
#ifdef __XTENSA__

// A jump inside the function is of no use, so the callback tries at several in a row. While it
// finds no frame's place it comes ever more seldom. Periods count new matrices.
enum { FIRST_PERIOD = 64, LONGEST_PERIOD = 1 << 14, MOST_TRIES = 48, MATRICES_FOR_A_TRY = 16 };
enum { FAR_BELOW = 1024 };  // bytes

static mp_obj_t take_place(mp_obj_t unused);
static MP_DEFINE_CONST_FUN_OBJ_1(take_place_obj, take_place);

// False if the queue is full. This is `try` as py/emitnative.c writes it for this core.
static RARE bool schedule(void) {
    struct {
        void *previous, *exception;
        int registers[17], pystack;
    } handler;
    // The argument keeps this module's memory alive for as long as the callback waits.
    mp_obj_t args[2];
    args[0] = (mp_obj_t)&take_place_obj, args[1] = &module.matrix_type;
    mp_fun_table.nlr_push((nlr_buf_t *)&handler);
    if (((int (*)(int *))mp_fun_table.setjmp_)(handler.registers)) return false;
    mp_call_function_n_kw(module.frames.schedule, 2, 0, args);
    mp_fun_table.nlr_pop();
    return true;
}

static RARE void wait(bool has_moved_one) {
    frames_t *frames = &module.frames;
    frames->spare = NULL;
    frames->period = has_moved_one ? FIRST_PERIOD : min(2 * frames->period, LONGEST_PERIOD);
    frames->tries =
        has_moved_one ? MOST_TRIES : min(frames->period / MATRICES_FOR_A_TRY, MOST_TRIES);
    frames->countdown = frames->period;
}

// It frees as much as it takes, so code that allocates nothing is still seen to allocate nothing.
static RARE mp_obj_t take_place(mp_obj_t unused) {
    void *block = m_malloc(1);
    bool is_low = block && (uintptr_t)block + FAR_BELOW < module.search_start;
    if (block) m_free(is_low ? module.frames.spare : block);
    if (!block || is_low || !--module.frames.tries || !schedule()) wait(is_low);
    return module.none;
}

RARE void move_frames_up(void) {
    module.frames.countdown = INT32_MAX;
    if (module.frames.spare || !module.frames.schedule) return;
    if (!(module.frames.spare = m_malloc(1)) || !schedule()) wait(false);
}

RARE void watch_frames(void) {
    mp_obj_t found[2];
    mp_obj_t home = mp_import_name(MP_QSTR_micropython, module.none, MP_OBJ_NEW_SMALL_INT(0));
    mp_load_method_maybe(home, MP_QSTR_schedule, found);
    module.frames.schedule = found[0], module.frames.period = FIRST_PERIOD / 2;
    wait(false);
}

#else
void move_frames_up(void) { module.frames.countdown = INT32_MAX; }
void watch_frames(void) {}
#endif
