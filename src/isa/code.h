/*
 * Machine code, for both vendors: instructions, the registers that they touch, blocks and loops.
 * isa/listing.h fills it from text, and owns the memory. An index of KS_NO_ID is "none".
 */
#ifndef KS_ISA_CODE_H
#define KS_ISA_CODE_H

#include "base/strset.h"
#include "isa/limits.h"

/* Every instruction is in exactly one class. */
enum ks_class {
    KS_CLASS_MATRIX,
    KS_CLASS_VECTOR,
    KS_CLASS_SCALAR,
    KS_CLASS_GLOBAL, /* the four memory spaces, in this order */
    KS_CLASS_SHARED,
    KS_CLASS_SCRATCH,
    KS_CLASS_CONSTANT,
    KS_CLASS_TEXTURE,
    KS_CLASS_SHUFFLE,
    KS_CLASS_BRANCH,
    KS_CLASS_WAIT,
    KS_CLASS_BARRIER,
    KS_CLASS_HINT,
    KS_CLASS_OTHER,
    KS_CLASS_UNKNOWN,
    KS_CLASS_COUNT
};

/* It may also have any of these. catalog/isa/ explains those that an opcode can be given. */
enum ks_trait {
    KS_TRAIT_LOAD,
    KS_TRAIT_STORE,
    KS_TRAIT_ATOMIC,
    KS_TRAIT_FP64,
    KS_TRAIT_TRANSCENDENTAL,
    KS_TRAIT_CONVERT,
    KS_TRAIT_DIVIDE,
    KS_TRAIT_DUAL_ISSUE,
    KS_TRAIT_CALL,
    KS_TRAIT_SPILL_STORE,
    KS_TRAIT_SPILL_LOAD,
    KS_TRAIT_STACK_ACCESS, /* to scratch, and not a spill */
    KS_TRAIT_NARROW_LOAD,  /* one of several that a wider load could replace */
    KS_TRAIT_EAGER_WAIT,   /* stalls for a lone load that was only just issued */
    KS_TALLIED_TRAITS,

    KS_TRAIT_JUMP = KS_TALLIED_TRAITS,
    KS_TRAIT_RETURN,
    KS_TRAIT_END,
    KS_TRAIT_CONDITIONAL, /* may fall through, though it is one of the three above */
    KS_TRAIT_NAMES_LABEL,
    KS_TRAIT_PADDING,
    KS_TRAIT_ACCUMULATES,
    KS_TRAIT_MASKS,
    KS_TRAIT_FLIPS_MASK,
    KS_TRAIT_WIDE_ADDRESS,
    KS_TRAIT_BUFFER,
    KS_TRAIT_LAST_USE,
    KS_TRAIT_READS_PC,
    KS_TRAIT_SETS_BANKS,
    KS_TRAIT_CLAUSE,
    KS_TRAIT_INDEXED, /* its address comes from a register other than the stack pointer */
    KS_TRAIT_MARKED,  /* the compiler says that it is a spill or a reload */
    KS_TRAIT_COUNT
};

#define KS_TRAIT(name) (UINT32_C(1) << KS_TRAIT_##name)
#define KS_ENDS_FLOW (KS_TRAIT(JUMP) | KS_TRAIT(RETURN) | KS_TRAIT(END))

/* As in the catalog and in JSON. Each list ends with NULL. */
extern const char *const ks_class_names[], *const ks_trait_names[];

/* All registers are numbered in one range. Predicates and special registers are left out. */
enum {
    KS_FIRST_VECTOR = 0,
    KS_FIRST_ACCUM = 1024,
    KS_FIRST_SCALAR = 1280,
    KS_REGISTER_COUNT = 1536,
    KS_REGISTER_WORDS = KS_REGISTER_COUNT / 64,
};

enum { KS_READ = 1, KS_WRITE = 2, KS_ADDRESS = 4 };

/* A run of registers that does not cross a multiple of 64. An instruction's writes come first. */
struct ks_isa_operand {
    uint16_t first;
    uint8_t count;
    uint8_t role;
};

/* The memory operations that AMD's wait counters count. */
enum { KS_QUEUE_LOAD = 1, KS_QUEUE_STORE = 2, KS_QUEUE_SHARED = 4, KS_QUEUE_CONSTANT = 8 };

struct ks_instruction {
    const char *text; /* in the listing, without address or comment */
    uint64_t address; /* if the function has addresses */
    uint32_t line;
    uint32_t source; /* an index in the listing's `sources` */
    uint32_t traits;
    uint32_t first_operand;
    /* If not 0, only some lanes run it. Equal guards are the same lanes; `guard ^ 1`, the rest. */
    uint32_t guard;
    union {
        int32_t offset; /* of a memory access */
        struct {
            uint8_t queues, count; /* until at most `count` are outstanding */
        } waits[2];
    };
    uint16_t size; /* of `text` */
    /* Registers that it needs: those live before it, and those it writes. AGPRs count as vector. */
    uint16_t live_vector, live_scalar;
    uint8_t operand_count;
    uint8_t kind;  /* enum ks_class */
    uint8_t bytes; /* that each lane of a memory access moves */
};

/* Static counts. Entry KS_CLASS_COUNT + t counts trait t. */
enum { KS_TALLY_SIZE = KS_CLASS_COUNT + KS_TALLIED_TRAITS };
struct ks_mix {
    uint32_t instructions;
    uint32_t of[KS_TALLY_SIZE];
};
#define KS_TALLY(name) (KS_CLASS_COUNT + KS_TRAIT_##name)

struct ks_basic_block {
    uint32_t first, end; /* instructions */
    uint32_t loop;       /* the innermost that holds it */
    uint32_t callee;     /* the block that it calls, if that is in this function */
    uint32_t *next, *previous;
    uint32_t next_count, previous_count;
    const char *label; /* or NULL */
};

struct ks_loop {
    uint32_t header; /* a block */
    uint32_t parent;
    uint32_t depth;  /* from 1 */
    uint32_t blocks; /* this and the rest include inner loops */
    uint32_t peak_live_vector;
    struct ks_mix mix;
};

/* A branch and where it goes. */
struct ks_link {
    uint32_t from, to; /* instructions */
    const char *label;
};

/* What a listing says of a function, or else KS_UNSTATED. */
enum ks_stated {
    KS_STATED_VECTOR,
    KS_STATED_ACCUM,
    KS_STATED_VECTOR_TOTAL,
    KS_STATED_VECTOR_ALLOCATED, /* which LLVM pads when something else limits occupancy */
    KS_STATED_ACCUM_OFFSET,
    KS_STATED_SCALAR,
    KS_STATED_SHARED_BYTES,
    KS_STATED_SCRATCH_BYTES,
    KS_STATED_BARRIERS,
    KS_STATED_GROUP_SIZE,
    KS_STATED_MAX_GROUP_SIZE,
    KS_STATED_WAVE_SIZE,
    KS_STATED_WGP_MODE,
    KS_STATED_SPILLED_VECTOR,
    KS_STATED_SPILLED_SCALAR,
    KS_STATED_SPILLS_MARKED, /* 1 if every spill has KS_TRAIT_MARKED */
    KS_STATED_COUNT
};
enum { KS_UNSTATED = -1 };

enum ks_reading {
    KS_READ_WHOLE,
    KS_READ_TRUNCATED,      /* the text stops short */
    KS_READ_EMPTY,          /* a name with no code */
    KS_READ_NOT_UNDERSTOOD, /* macros, raw words or mostly unknown opcodes */
};

struct ks_function {
    const char *name;
    const char *arch; /* NULL if the listing names none */
    enum ks_isa isa;
    enum ks_reading reading;
    bool has_addresses;
    bool has_end; /* control cannot run off its last instruction */
    bool uses_vcc, uses_wave64;
    bool has_opaque_operands; /* registers named by symbols */
    uint32_t lost_branches;   /* whose targets are unknown */
    int32_t facts[KS_STATED_COUNT];

    struct ks_instruction *instructions;
    uint32_t count;
    struct ks_isa_operand *operands;
    struct ks_link *links; /* in order of `from` */
    uint32_t link_count;

    /* From here on, ks_function_study fills it. */
    struct ks_basic_block *blocks;
    struct ks_loop *loops; /* each before those within it */
    uint32_t block_count, loop_count;
    uint32_t named_vector, named_accum, named_scalar; /* the highest named, plus 1 */
    uint32_t peak_vector, peak_scalar, peak_at;
    struct ks_mix mix;
    uint32_t spill_store_bytes, spill_load_bytes;
};

/* Declares `operand` and points it at each of an instruction's. */
#define KS_EACH_OPERAND(operand, function, instruction)                                           \
    for (struct ks_isa_operand * (operand) = (function)->operands + (instruction)->first_operand, \
                                 *operands_end_ = (operand) + (instruction)->operand_count;       \
         (operand) < operands_end_; (operand)++)

/* Its registers as bits of word `first / 64` of a set. */
static inline uint64_t ks_operand_bits(const struct ks_isa_operand *operand)
{
    return UINT64_MAX >> (64 - operand->count) << operand->first % 64;
}

static inline bool ks_operands_overlap(const struct ks_isa_operand *a,
                                       const struct ks_isa_operand *b)
{
    return a->first < b->first + b->count && b->first < a->first + a->count;
}

static inline bool ks_falls_through(const struct ks_instruction *instruction)
{
    return !(instruction->traits & KS_ENDS_FLOW) || instruction->traits & KS_TRAIT(CONDITIONAL);
}

static inline struct ks_str ks_instruction_text(const struct ks_instruction *instruction)
{
    return (struct ks_str){instruction->text, instruction->size};
}

struct ks_str ks_instruction_mnemonic(const struct ks_instruction *instruction);
/* The name of entry `index` of a mix. */
const char *ks_tally_name(unsigned index);
/* The instruction at an address; and the block that holds an instruction. Both bisect. */
uint32_t ks_function_find_address(const struct ks_function *function, uint64_t address);
uint32_t ks_function_find_block(const struct ks_function *function, uint32_t instruction);

#endif
