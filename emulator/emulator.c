/* Runs a firmware image in Unicorn: one request for each line of standard input.
 *
 *     emulator CORE IMAGE MOST_INSTRUCTIONS TRACED STATIC_BASE SERVE HOOK FUNCTION...
 *
 * STATIC_BASE is for r9 on ARM. SERVE, HOOK and each FUNCTION are addresses. A line of output is the firmware's answer and
 * then, after tabs, one record for each call that it made to a FUNCTION: the address, instructions, cycles (0 if the
 * core has no model), bytes of stack, a hash of all instruction and data addresses if TRACED is 1, a hash of what the
 * call left on the stack, and the most cycles (or instructions, without a model) that passed without a call of HOOK. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

#include "cycles.h"

enum { FLASH = 0x1000, FLASH_END = 0x1000000, RAM = 0x20000000, RAM_BYTES = 0x800000 };
enum { LINE_BYTES = 0x10000, LINE = RAM + RAM_BYTES - LINE_BYTES, STACK_END = RAM + 0x100000 };
enum { STOP = FLASH_END - 16, TRAP = FLASH_END - 8, PAINT = 0xc5, LONGEST_GAP = 2048, IT_STATE = 0x0600fc00 };

static uint8_t flash[FLASH_END] __attribute__((aligned(4096))), ram[RAM_BYTES] __attribute__((aligned(4096)));
/* A block's `cycles` leave out its first instruction, whose time depends on the block that ran before. */
static struct block {
    uint16_t bytes, instructions, cycles;
    uint8_t is_function;
    struct instruction first, last;
} blocks[FLASH_END / 2];

static int is_arm, near_it, sp_register, link_register;
static uc_hook trap_hook;
static enum timing timing;
static uint64_t executed, most_instructions, cycles;
static const struct block *previous = blocks;
static uint64_t previous_end;
static uint32_t painted_to = STACK_END, hook_address;
static char records[1 << 16], *next_record;

/* The call that is being measured, if `function` is not 0. */
static struct {
    uint32_t function, back, top, lowest;
    uint64_t start, start_cycles, trace, last_poll, longest_gap;
    uint32_t callers[12];
} call;

/* Registers that a function saves before it uses them. On ARM r9 is left out, since it may be the static base. */
static const int ARM_SAVED[] = {UC_ARM_REG_R4, UC_ARM_REG_R5,  UC_ARM_REG_R6,  UC_ARM_REG_R7,
                                UC_ARM_REG_R8, UC_ARM_REG_R10, UC_ARM_REG_R11, 0};
static const int RISCV_SAVED[] = {UC_RISCV_REG_S0, UC_RISCV_REG_S1, UC_RISCV_REG_S2,  UC_RISCV_REG_S3,  UC_RISCV_REG_S4,
                                  UC_RISCV_REG_S5, UC_RISCV_REG_S6, UC_RISCV_REG_S7,  UC_RISCV_REG_S8,  UC_RISCV_REG_S9,
                                  UC_RISCV_REG_S10, UC_RISCV_REG_S11, 0};

static uint32_t read_register(uc_engine *uc, int name)
{
    uint32_t value = 0;
    uc_reg_read(uc, name, &value);
    return value;
}

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static void describe(struct block *block, uint32_t address, uint32_t bytes)
{
    block->bytes = (uint16_t)bytes;
    block->instructions = block->cycles = 0;
    for (uint32_t end = address + bytes; address < end; block->instructions++) {
        const struct instruction now = decode(&flash[address]);
        if (block->instructions == 0)
            block->first = now;
        else
            block->cycles += cycles_of(timing, now, block->last);
        block->last = now;
        address += (is_arm ? is_wide(&flash[address]) : (flash[address] & 3) == 3) ? 4 : 2;
    }
}

/* The driver's registers may hold pieces of the secret that it has just parsed, and a function would save them on the
 * stack. So it sees fixed values. XOR gives the driver its own back, and keeps any damage that the function did. */
static void swap_saved_registers(uc_engine *uc, int entering)
{
    const int *names = is_arm ? ARM_SAVED : RISCV_SAVED;
    for (uint32_t i = 0; names[i]; i++) {
        uint32_t value = read_register(uc, names[i]);
        if (entering)
            call.callers[i] = value ^ (0x5a5a0000 + i);
        value ^= call.callers[i];
        uc_reg_write(uc, names[i], &value);
    }
}

static uint64_t time_now(void)
{
    return timing ? cycles : executed;
}

static void note_poll(void)
{
    const uint64_t gap = time_now() - call.last_poll;
    call.longest_gap = gap > call.longest_gap ? gap : call.longest_gap;
    call.last_poll = time_now();
}

static void begin_call(uc_engine *uc, uint32_t address)
{
    call.function = address;
    call.back = read_register(uc, link_register) & ~1u;
    call.top = call.lowest = read_register(uc, sp_register);
    call.start = executed;
    call.start_cycles = cycles;
    call.trace = call.longest_gap = 0;
    call.last_poll = time_now();
    swap_saved_registers(uc, 1);
    if (painted_to < call.top)
        memset(&ram[painted_to - RAM], PAINT, call.top - painted_to);
}

/* The stack pointer is read between blocks. The paint shows what one block pushed and popped again. */
static void end_call(uc_engine *uc)
{
    uint64_t residue = 0;
    note_poll();
    swap_saved_registers(uc, 0);
    for (uint32_t at = call.lowest; at-- > STACK_END && at + LONGEST_GAP > call.lowest;)
        if (ram[at - RAM] != PAINT)
            call.lowest = at & ~7u;
    for (uint32_t at = call.lowest; at < call.top; at++)
        residue = mixed(residue, ram[at - RAM]);
    painted_to = call.lowest - LONGEST_GAP;
    if (next_record + 160 < records + sizeof records)
        next_record += sprintf(next_record,
                               "\t%" PRIu32 " %" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu64 " %" PRIu64 " %" PRIu64,
                               call.function, executed - call.start, timing ? cycles - call.start_cycles : 0,
                               call.top - call.lowest, call.trace, residue, call.longest_gap);
    call.function = 0;
}

static void on_block(uc_engine *uc, uint64_t address, uint32_t bytes, void *unused)
{
    struct block *const block = &blocks[address / 2];
    const int has_branched = address != previous_end;
    (void)unused;
    cycles += has_branched ? REFILL_CYCLES : 0; /* So a call is charged for its return, and its caller for the BL. */
    if (call.function && address == call.back)
        end_call(uc);
    if (call.function) {
        uint32_t sp = read_register(uc, sp_register);
        call.lowest = sp < call.lowest && sp >= STACK_END + LONGEST_GAP ? sp : call.lowest;
        if (address == hook_address)
            note_poll();
    } else if (block->is_function) {
        begin_call(uc, (uint32_t)address);
    }
    const struct instruction before = has_branched ? of_kind(PLAIN) : previous->last;
    if (block->bytes != bytes)
        describe(block, (uint32_t)address, bytes);
    cycles += cycles_of(timing, block->first, before) + block->cycles;
    previous = block;
    previous_end = address + bytes;
    executed += block->instructions;
    if (executed > most_instructions)
        uc_emu_stop(uc);
}

/* Unlike a block hook, this one is not called for an instruction that an IT block skips. */
static void on_instruction(uc_engine *uc, uint64_t address, uint32_t bytes, void *unused)
{
    (void)uc, (void)bytes, (void)unused;
    call.trace = mixed(call.trace, address);
    near_it = is_arm && flash[address + 1] == 0xbf ? 5 : near_it - (near_it > 0);
}

/* For a hook on data, Unicorn 2.1 may store an IT block's state, which it would apply again later. */
static void forget_it_state(uc_engine *uc)
{
    const uint32_t status = read_register(uc, UC_ARM_REG_CPSR) & ~IT_STATE;
    uc_reg_write(uc, UC_ARM_REG_CPSR, &status);
}

static void on_data(uc_engine *uc, uc_mem_type type, uint64_t address, int bytes, int64_t value, void *unused)
{
    (void)value, (void)unused;
    call.trace = mixed(call.trace, address << 16 | (uint64_t)bytes << 8 | type);
    if (near_it)
        forget_it_state(uc);
}

/* Addresses are not translated. Unicorn's own answer would let RAM hold code, and so make every store a slow one. */
static bool on_new_page(uc_engine *uc, uint64_t address, uc_mem_type type, uc_tlb_entry *page, void *unused)
{
    (void)unused;
    page->paddr = address;
    page->perms = type == UC_MEM_FETCH || address < FLASH_END ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_WRITE;
    if (is_arm && type != UC_MEM_FETCH)
        forget_it_state(uc);
    return true;
}

/* A request starts with a trap, from which this hook jumps to the firmware. Once a hook has set the PC in this way,
 * Unicorn 2.1 no longer works the PC out for each call of on_data. That takes a search through the whole block. */
static void on_trap(uc_engine *uc, uint32_t number, void *entry)
{
    (void)number;
    uc_reg_write(uc, is_arm ? UC_ARM_REG_PC : UC_RISCV_REG_PC, entry);
    uc_hook_del(uc, trap_hook); /* So any other trap is a crash. */
}

static void require(uc_err error)
{
    if (error) {
        fprintf(stderr, "%s\n", uc_strerror(error));
        exit(1);
    }
}

/* UC_MODE_MCLASS would silently give a Cortex-M33, whatever the model. */
static const struct core {
    const char *name;
    uc_arch architecture;
    uc_mode mode;
    int model;
    enum timing timing;
} CORES[] = {
    {"cortex-m0", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M0, CORTEX_M0},
    {"cortex-m3", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M3, CORTEX_M3},
    {"cortex-m4", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M4, CORTEX_M4},
    {"cortex-m7", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M7, NOT_MODELLED},
    {"cortex-m33", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M33, NOT_MODELLED},
    {"rv32", UC_ARCH_RISCV, UC_MODE_RISCV32, UC_CPU_RISCV32_SIFIVE_E31, NOT_MODELLED},
    {0},
};

static uc_engine *open_core(const char *core, int traced)
{
    uc_engine *uc;
    uc_hook hook;
    const struct core *known = CORES;
    while (known->name && strcmp(known->name, core) != 0)
        known++;
    require(known->name ? UC_ERR_OK : UC_ERR_ARCH);
    timing = known->timing;
    is_arm = known->architecture == UC_ARCH_ARM;
    sp_register = is_arm ? UC_ARM_REG_SP : UC_RISCV_REG_SP;
    link_register = is_arm ? UC_ARM_REG_LR : UC_RISCV_REG_RA;
    require(uc_open(known->architecture, known->mode, &uc));
    require(uc_ctl_set_cpu_model(uc, known->model));
    require(uc_mem_map_ptr(uc, FLASH, FLASH_END - FLASH, UC_PROT_READ | UC_PROT_EXEC, flash + FLASH));
    require(uc_mem_map_ptr(uc, RAM, RAM_BYTES, UC_PROT_READ | UC_PROT_WRITE, ram));
    if (is_arm) { /* A kit asks this register whether the FPU is on, as Unicorn's always is. */
        const uint32_t cpacr = 0xe000ed88, full_access = 0xf << 20;
        require(uc_mem_map(uc, cpacr & ~0xfffu, 0x1000, UC_PROT_READ));
        require(uc_mem_write(uc, cpacr, &full_access, sizeof full_access));
    }
    static const uint8_t svc[4] = {0x00, 0xdf}, ecall[4] = {0x73};
    memcpy(flash + TRAP, is_arm ? svc : ecall, 4);
    require(uc_ctl_tlb_mode(uc, UC_TLB_VIRTUAL));
    require(uc_hook_add(uc, &hook, UC_HOOK_TLB_FILL, on_new_page, NULL, 1, 0));
    require(uc_hook_add(uc, &hook, UC_HOOK_BLOCK, on_block, NULL, 1, 0));
    if (traced) {
        require(uc_hook_add(uc, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0));
        require(uc_hook_add(uc, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_data, NULL, 1, 0));
    }
    return uc;
}

static void serve(uc_engine *uc, uint32_t entry)
{
    const uint32_t line = LINE, stop = STOP | (uint32_t)is_arm;
    const int argument = is_arm ? UC_ARM_REG_R0 : UC_RISCV_REG_A0;
    uc_reg_write(uc, argument, &line);
    uc_reg_write(uc, sp_register, &line);
    uc_reg_write(uc, link_register, &stop);
    executed = call.function = 0;
    *(next_record = records) = 0;
    entry |= (uint32_t)is_arm;
    require(uc_hook_add(uc, &trap_hook, UC_HOOK_INTR, on_trap, &entry, 1, 0));
    uc_err error = uc_emu_start(uc, TRAP | (uint32_t)is_arm, STOP, 0, 0);
    uint32_t answer = read_register(uc, argument);
    if (error)
        printf("a crash (%s)\n", uc_strerror(error));
    else if (executed > most_instructions)
        printf("no answer in %" PRIu64 " instructions\n", most_instructions);
    else if (answer < FLASH_END || answer - RAM < RAM_BYTES)
        printf("%s%s\n", (char *)(answer < FLASH_END ? flash + answer : ram + (answer - RAM)), records);
    else
        puts("a crash (its answer is outside memory)");
    fflush(stdout);
    if (error || executed > most_instructions)
        exit(0);
}

int main(int count, char **arguments)
{
    FILE *image = count > 7 ? fopen(arguments[2], "rb") : NULL;
    if (!image || !fread(flash + FLASH, 1, STOP - FLASH, image))
        return 2;
    most_instructions = strtoull(arguments[3], NULL, 10);
    hook_address = (uint32_t)strtoul(arguments[7], NULL, 10);
    for (int i = 8; i < count; i++)
        blocks[strtoul(arguments[i], NULL, 10) % FLASH_END / 2].is_function = 1;
    uc_engine *uc = open_core(arguments[1], atoi(arguments[4]));
    const uint32_t static_base = (uint32_t)strtoul(arguments[5], NULL, 10);
    if (is_arm)
        uc_reg_write(uc, UC_ARM_REG_R9, &static_base);
    while (fgets((char *)&ram[LINE - RAM], LINE_BYTES, stdin))
        serve(uc, (uint32_t)strtoul(arguments[6], NULL, 10));
    return 0;
}
