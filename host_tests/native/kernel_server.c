// Runs the C kernels and their shape checks under the sanitizers, on requests from sanitized.py.
//
// A request is the kernel's index, whether to run it, and for each operand a header_t and its
// words. The reply to a run is the status and every operand's words again. That to a shape check is
// the misfit, and each operand's dimensions, rows and columns.
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shapes.h"

enum { GUARD_WORDS = 8, GUARD = 0x7FC0FEED };  // a NaN, so that reading it spoils a result too

extern const kernel_t kernel_table[];

typedef struct {
    int32_t words, first;
    int32_t same_as;  // the operand whose words it shares; itself, if none
    int32_t dimensions, rows, columns, down, across;  // an integer travels as `rows`
} header_t;

void keep_alive(int work) {}
bool has_vector_unit(void) { return true; }  // wide_portable.h stands in for it

static void receive(int32_t *words, int count) {
    if (fread(words, sizeof *words, (size_t)count, stdin) != (size_t)count) exit(0);
}

static int32_t *guarded(int count) {
    int32_t *block = malloc(sizeof *block * (size_t)(count + 2 * GUARD_WORDS));
    for (int i = 0; i < GUARD_WORDS; i++) block[i] = block[GUARD_WORDS + count + i] = GUARD;
    ASAN_POISON_MEMORY_REGION(block, sizeof *block * GUARD_WORDS);
    ASAN_POISON_MEMORY_REGION(block + GUARD_WORDS + count, sizeof *block * GUARD_WORDS);
    return block + GUARD_WORDS;
}

static void release(int32_t *words, int count) {
    int32_t *block = words - GUARD_WORDS;
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block * (size_t)(count + 2 * GUARD_WORDS));
    for (int i = 0; i < GUARD_WORDS; i++)
        if (block[i] != GUARD || words[count + i] != GUARD) abort();
    free(block);
}

static void send(const int32_t *words, int count) {
    fwrite(words, sizeof *words, (size_t)count, stdout);
}

static void describe(operand_t *op, int role, const header_t *head, int32_t *words) {
    memset(op, 0x55, sizeof *op);  // the binding leaves unused fields as they were
    if (role == INTEGER) {
        op->integer = head->rows;
    } else if (role == NUMBER) {
        memcpy(&op->number, words, sizeof op->number);
    } else if (role == STATE) {
        op->state = (state_t *)words;
    } else {
        op->dimensions = head->dimensions;
        if (op->dimensions == TO_MAKE) return;
        op->data = op->dimensions == LEFT_OUT ? NULL : (float *)words + head->first;
        op->rows = head->rows, op->columns = head->columns;
        op->down = head->down * FLOAT, op->across = head->across * FLOAT;
        if (!op->dimensions && head->words) op->number = *op->data;
    }
}

int main(void) {
    for (;;) {
        int32_t request[2], *buffers[MAX_OPERANDS];
        header_t heads[MAX_OPERANDS];
        operand_t op[MAX_OPERANDS];
        receive(request, 2);
        const kernel_t *kernel = kernel_table + request[0];
        for (int i = 0; i < kernel->count; i++) {
            receive((int32_t *)(heads + i), sizeof *heads / sizeof(int32_t));
            buffers[i] = guarded(heads[i].words);
            receive(buffers[i], heads[i].words);
            describe(op + i, kernel->roles[i], heads + i, buffers[heads[i].same_as]);
        }
        int32_t answer = request[1] ? (int32_t)kernel->run(op) : kernel->shapes(op);
        send(&answer, 1);
        for (int i = 0; i < kernel->count; i++) {
            if (request[1]) {
                send(buffers[i], heads[i].words);
            } else {
                send((int32_t[]){op[i].dimensions, op[i].rows, op[i].columns}, 3);
            }
            release(buffers[i], heads[i].words);
        }
        fflush(stdout);
    }
}
