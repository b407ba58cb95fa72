// The part of QEMU 7.2's plugin interface that we use. Debian ships no header for it.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct qemu_block qemu_block_t;
typedef struct qemu_instruction qemu_instruction_t;

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, qemu_block_t *));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_block_t *, void (*)(unsigned cpu, void *data),
                                          int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id,
                                          void (*)(uint64_t id, unsigned cpu, int64_t number,
                                                   uint64_t, uint64_t, uint64_t, uint64_t,
                                                   uint64_t, uint64_t, uint64_t, uint64_t));
size_t qemu_plugin_tb_n_insns(const qemu_block_t *);
qemu_instruction_t *qemu_plugin_tb_get_insn(const qemu_block_t *, size_t index);
uint64_t qemu_plugin_insn_vaddr(const qemu_instruction_t *);
void *qemu_plugin_insn_haddr(const qemu_instruction_t *);
size_t qemu_plugin_insn_size(const qemu_instruction_t *);
char *qemu_plugin_insn_disas(const qemu_instruction_t *);
