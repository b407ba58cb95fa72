// Runs the C kernels under the sanitizers, on requests from sanitized.py.
//
// A request is the kernel's index, then for each operand five words (its letter, its length in
// words or -1 for none, rows, columns, dimensions) and its words. An integer travels as `rows`.
// The reply is the status, then every operand's words again.
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel.h"

enum { GUARD_WORDS = 8, GUARD = 0x7FC0FEED };  // a NaN, so that reading it spoils a result too

#define KERNEL_ENTRY(name, signature) {name##_kernel, sizeof signature - 1},
static const struct {
    status_t (*run)(const operand_t *);
    int count;
} table[] = {
#include "kernel_table.h"
};

void keep_alive(int work) {}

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

int main(void) {
    for (;;) {
        int32_t index, head[5], lengths[16], *buffers[16];
        operand_t operands[16];
        receive(&index, 1);
        for (int i = 0; i < table[index].count; i++) {
            receive(head, 5);
            operand_t *op = memset(operands + i, 0, sizeof *op);
            lengths[i] = max(head[1], 0), buffers[i] = guarded(lengths[i]);
            receive(buffers[i], lengths[i]);
            op->rows = head[2], op->columns = head[3], op->dimensions = head[4];
            if (head[0] == 'i') op->integer = head[2];
            if (head[1] > 0) op->data = (float *)buffers[i], op->number = *op->data;
        }
        int32_t status = table[index].run(operands);
        fwrite(&status, sizeof status, 1, stdout);
        for (int i = 0; i < table[index].count; i++) {
            fwrite(buffers[i], sizeof(int32_t), (size_t)lengths[i], stdout);
            release(buffers[i], lengths[i]);
        }
        fflush(stdout);
    }
}
