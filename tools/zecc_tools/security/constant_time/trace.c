/* A QEMU plugin that hashes the address of every instruction, load and store. At each write to the
 * probe's LATCH, it adds the hash as a line to the file that `to=` names, and starts anew. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "qemu/qemu-plugin.h"
#include "zecc_probe.h"

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static FILE *output;
static uint64_t hash;

/* Each step can be undone, so one changed address always changes the hash. */
static void absorb(uint64_t address)
{
    hash = (hash ^ address) * 0x9e3779b97f4a7c15u;
    hash ^= hash >> 29;
}

static void on_instruction(unsigned cpu, void *address)
{
    (void)cpu;
    absorb((uintptr_t)address);
}

static void on_access(unsigned cpu, qemu_plugin_meminfo_t info, uint64_t address, void *context)
{
    (void)cpu, (void)info, (void)context;
    absorb(address);
    if (address == ZECC_PROBE_ADDRESS + 4 * ZECC_PROBE_LATCH) {
        fprintf(output, "%016" PRIx64 "\n", hash);
        hash = 0;
    }
}

static void on_translation(qemu_plugin_id_t id, struct qemu_plugin_tb *block)
{
    (void)id;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(block, i);
        qemu_plugin_register_vcpu_insn_exec_cb(insn, on_instruction, QEMU_PLUGIN_CB_NO_REGS,
                                               (void *)(uintptr_t)qemu_plugin_insn_vaddr(insn));
        qemu_plugin_register_vcpu_mem_cb(insn, on_access, QEMU_PLUGIN_CB_NO_REGS,
                                         QEMU_PLUGIN_MEM_RW, NULL);
    }
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id, const qemu_info_t *info, int argc,
                                           char **argv)
{
    (void)info;
    if (argc != 1 || strncmp(argv[0], "to=", 3) != 0 || !(output = fopen(argv[0] + 3, "w")))
        return 1;
    setvbuf(output, NULL, _IOLBF, 0);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
