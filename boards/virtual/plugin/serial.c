// The serial port, on standard input and output. A thread plays the receive interrupt.
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "plugin.h"

enum { RING_BYTES = 260, PATIENCE_US = 1000000 };  // the ring is the esp32 port's size

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static uint8_t ring[RING_BYTES];
static unsigned first, waiting;
static hw_interrupt_t interrupt;

static struct timespec deadline_in(uint32_t microseconds) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    uint64_t nanoseconds = time.tv_nsec + microseconds * 1000ull;
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

static bool wait_for_change(const struct timespec *deadline) {
    return pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, deadline) != ETIMEDOUT;
}

static bool interrupt_pending(void) {
    return *(volatile uint32_t *)board_memory(interrupt.pending_exception);
}

static void raise_interrupt(void) {
    int16_t idle = interrupt.idle, *state = board_memory(interrupt.scheduler_state);
    *(volatile uint32_t *)board_memory(interrupt.pending_exception) = interrupt.exception;
    __atomic_compare_exchange_n(state, &idle, interrupt.pending, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
}

// A full ring holds the sender back for a while, as USB does, then drops input, as a UART does.
static void deliver(const uint8_t *data, size_t bytes) {
    struct timespec deadline = deadline_in(PATIENCE_US);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < bytes; i++) {
        if (data[i] == *(volatile int32_t *)board_memory(interrupt.character)) {
            raise_interrupt();
            continue;
        }
        if (waiting == RING_BYTES) pthread_cond_broadcast(&changed);
        while (waiting == RING_BYTES && wait_for_change(&deadline)) {}
        if (waiting < RING_BYTES) ring[(first + waiting++) % RING_BYTES] = data[i];
    }
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&changed);
}

static void *receive(void *unused) {
    uint8_t data[4096];
    for (ssize_t bytes; (bytes = read(STDIN_FILENO, data, sizeof data)) > 0;) deliver(data, bytes);
    _exit(0);  // the host has gone: do not outlive it
}

void serial_start(const hw_interrupt_t *addresses) {
    interrupt = *addresses;
    sigset_t all, before;  // signals are for QEMU's own threads
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    pthread_create(&thread, NULL, receive, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

int serial_read(void) {
    int byte = -1;
    pthread_mutex_lock(&lock);
    while (!waiting && !interrupt_pending()) pthread_cond_wait(&changed, &lock);
    if (waiting) {
        byte = ring[first];
        first = (first + 1) % RING_BYTES;
        if (waiting-- == RING_BYTES) pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return byte;
}

bool serial_ready(void) {
    return __atomic_load_n(&waiting, __ATOMIC_SEQ_CST);
}

void serial_write(const char *data, size_t bytes) {
    while (bytes) {
        ssize_t written = write(STDOUT_FILENO, data, bytes);
        if (written < 0) _exit(0);
        data += written;
        bytes -= written;
    }
}

bool serial_wait_for_interrupt(uint32_t microseconds) {
    struct timespec deadline = deadline_in(microseconds);
    pthread_mutex_lock(&lock);
    while (!interrupt_pending() && wait_for_change(&deadline)) {}
    pthread_mutex_unlock(&lock);
    return interrupt_pending();
}
