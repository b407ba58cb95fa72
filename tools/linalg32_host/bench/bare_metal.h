// What a C++ program needs on the board's core: its files "in" and "out", the clock, and a heap.
// Include it once, after Eigen.
extern "C" {
#include "hardware.h"
}

static int input, output;

// Keeps the compiler from moving work on `value` across a reading of the clock.
template <typename T>
static void pin(const T &value) {
    asm volatile("" : : "r"(&value) : "memory");
}

static uint32_t now() {
    uint32_t cycles;
    HW(HW_CYCLES, &cycles, 0, 0);
    return cycles;
}

template <typename T>
static void receive(T &values) {
    for (Index i = 0; i < values.rows(); i++) {
        for (Index j = 0; j < values.cols(); j++) HW(HW_READ, input, &values(i, j), 4);
    }
}

template <typename T>
static void send(const T &expression) {
    MatrixXf values = expression.transpose();
    HW(HW_WRITE, output, values.data(), 4 * values.size());
}

static void open_files() {
    HW(HW_MOUNT, 0, 0, 0);
    input = HW(HW_OPEN, "in", HW_READABLE, 0);
    output = HW(HW_OPEN, "out", HW_WRITABLE | HW_CREATE, 0);
}

// The cheapest possible heap, so that allocation does not count against Eigen.
extern "C" {
void abort() {
    for (;;) HW(HW_POWER_OFF, 1, 0, 0);
}

void *malloc(size_t bytes) {
    alignas(16) static char pool[16 << 20];
    static size_t used;
    void *block = pool + used;
    used += (bytes + 15) & ~15;
    if (used > sizeof pool) abort();
    return block;
}

void free(void *) {}
}

void *operator new(size_t bytes) { return malloc(bytes); }
void *operator new[](size_t bytes) { return malloc(bytes); }
void operator delete(void *) noexcept {}
void operator delete[](void *) noexcept {}
void operator delete(void *, size_t) noexcept {}
void operator delete[](void *, size_t) noexcept {}
