/*
 * What the readers of the two instruction sets share; private to src/isa. A reader takes one line
 * at a time and reports functions, labels, instructions, branches and facts. Facts may come before
 * or after the code, so they are kept by name and given to the functions at the end.
 *
 * Every line is followed by a line feed or a NUL, so scanning needs no other bound.
 */
#ifndef KS_ISA_READER_H
#define KS_ISA_READER_H

#include "isa/listing.h"

enum { KS_OPERAND_LIMIT = 48 }; /* for one instruction; more are ignored */

#define KS_NO_ADDRESS UINT64_MAX
#define KS_UNNAMED "(unnamed)"

struct ks_symbol {
    uint32_t function; /* where it was last defined as a label */
    uint32_t instruction;
    uint32_t facts; /* an index in the reader's `facts` */
    bool is_function, is_target;
};

struct ks_stated_facts {
    int32_t of[KS_STATED_COUNT];
    uint32_t first_spill, spill_count; /* in the reader's `spill_addresses` */
};

struct ks_branch {
    uint32_t from;
    uint32_t symbol;  /* or KS_NO_ID */
    uint64_t address; /* or KS_NO_ADDRESS; if known, the symbol is only a name */
};

struct ks_reader {
    struct ks_listing *listing;
    struct ks_opcodes *opcodes;
    enum ks_isa isa;
    uint32_t line, source;
    const char *arch;

    struct ks_function *function; /* the open one, or NULL */
    size_t first_instruction;     /* its first, in the listing */
    size_t first_unbound;         /* the first function that has not had its facts */
    bool reachable;               /* whether control can run on from its last instruction */
    bool has_function_symbols;    /* the listing says which labels are functions */
    bool uses_macros;
    uint64_t furthest_target; /* address */
    uint32_t guards;          /* the highest given out */

    KS_VEC(struct ks_symbol) symbols; /* by id in the listing's `names` */
    KS_VEC(struct ks_stated_facts) facts;
    KS_VEC(uint32_t) spill_addresses;
    KS_VEC(struct ks_branch) branches; /* of the open function */
};

void ks_read_amdgpu(struct ks_reader *r, struct ks_str text);
void ks_read_sass(struct ks_reader *r, struct ks_str text);

/* The pointers are valid until the next call of either. */
struct ks_symbol *ks_reader_symbol(struct ks_reader *r, struct ks_str name);
struct ks_stated_facts *ks_reader_facts(struct ks_reader *r, struct ks_str name);
/* Sets a fact if `value` starts with a number. */
void ks_facts_set(struct ks_stated_facts *facts, enum ks_stated fact, const char *value);

void ks_reader_set_arch(struct ks_reader *r, struct ks_str arch);
void ks_reader_set_source(struct ks_reader *r, const char *file, uint64_t line);
void ks_reader_open(struct ks_reader *r, struct ks_str name);
void ks_reader_close(struct ks_reader *r);
/* Ends the text, leaving at least one function in the listing, and frees the reader. */
void ks_reader_finish(struct ks_reader *r);
/* Drops a finished function's padding, and tells its jumps from its calls. */
void ks_function_tidy(struct ks_function *function);
/* A label, which may turn out to start a function. */
void ks_reader_label(struct ks_reader *r, struct ks_str name);
/* The last instruction goes to a label, which may be empty, at an address, which may be unknown. */
void ks_reader_branch(struct ks_reader *r, struct ks_str label, uint64_t address);

/* Starts an instruction, with room for its operands. ks_reader_end ends it before `end`. */
static inline struct ks_instruction *ks_reader_begin(struct ks_reader *r, const char *text,
                                                     const struct ks_opcode *opcode)
{
    struct ks_listing *listing = r->listing;

    if (!r->function)
        ks_reader_open(r, ks_str_of(KS_UNNAMED));
    KS_RESERVE(listing->operands, listing->operands.count + KS_OPERAND_LIMIT);
    KS_RESERVE(listing->instructions, listing->instructions.count + 1);

    struct ks_instruction *instruction = &listing->instructions.at[listing->instructions.count++];
    *instruction = (struct ks_instruction){
        .text = text,
        .line = r->line,
        .source = r->source,
        .traits = opcode->traits,
        .first_operand = (uint32_t)listing->operands.count,
        .kind = opcode->kind,
        .bytes = opcode->bytes,
    };
    return instruction;
}

static inline struct ks_isa_operand *ks_reader_operands(const struct ks_reader *r,
                                                        const struct ks_instruction *instruction)
{
    return r->listing->operands.at + instruction->first_operand;
}

static inline void ks_reader_operand(struct ks_reader *r, struct ks_instruction *instruction,
                                     unsigned first, unsigned count, unsigned role)
{
    while (count && instruction->operand_count < KS_OPERAND_LIMIT) {
        unsigned part = KS_MIN(count, 64 - first % 64);

        ks_reader_operands(r, instruction)[instruction->operand_count++] =
            (struct ks_isa_operand){(uint16_t)first, (uint8_t)part, (uint8_t)role};
        first += part;
        count -= part;
    }
}

static inline void ks_reader_end(struct ks_reader *r, struct ks_instruction *instruction,
                                 const char *end)
{
    while (end > instruction->text && ks_is_space(end[-1]))
        end--;
    instruction->size = (uint16_t)KS_MIN(end - instruction->text, UINT16_MAX);
    r->listing->operands.count += instruction->operand_count;
    if (!(instruction->traits & KS_TRAIT(PADDING)))
        r->reachable = ks_falls_through(instruction);
}

/* A guard that no instruction has had, and whose complement none has had. */
static inline uint32_t ks_reader_new_guard(struct ks_reader *r)
{
    return r->guards += 2;
}

/* Scanning. */

extern const bool ks_symbol_chars[256];

static inline bool ks_is_symbol_char(char c)
{
    return ks_symbol_chars[(unsigned char)c];
}

static inline const char *ks_skip_blanks(const char *p)
{
    while (*p == ' ' || *p == '\t' || *p == '\r')
        p++;
    return p;
}

/* The letters, digits, `_`, `.` and `$` at `p`. */
static inline struct ks_str ks_word_at(const char *p)
{
    const char *end = p;

    while (ks_is_symbol_char(*end))
        end++;
    return (struct ks_str){p, (size_t)(end - p)};
}

static inline const char *ks_end_of(struct ks_str s)
{
    return s.at + s.size;
}

static inline struct ks_str ks_between(const char *p, const char *end)
{
    return (struct ks_str){p, (size_t)(end - p)};
}

/* What follows the first `needle` in `text`, or NULL. */
static inline const char *ks_after(struct ks_str text, const char *needle)
{
    const char *found = memmem(text.at, text.size, needle, strlen(needle));

    return found ? found + strlen(needle) : NULL;
}

/* Reads decimal digits at `*p`, and moves past them. Far too large a number comes out as large. */
static inline unsigned ks_scan_decimal(const char **p)
{
    unsigned value = 0;

    for (; ks_is_digit(**p); ++*p)
        value = KS_MIN(value, 1U << 24) * 10 + (unsigned)(**p - '0');
    return value;
}

/* The same, but faster for one or two digits, between which no branch could predict. */
static inline unsigned ks_scan_register_number(const char **p)
{
    const char *digits = *p;

    if (!ks_is_digit(digits[0]))
        return 0;

    unsigned two = ks_is_digit(digits[1]);
    if (ks_is_digit(digits[1 + two]))
        return ks_scan_decimal(p);
    *p += 1 + two;
    return two * 10 * (unsigned)(digits[0] - '0') + (unsigned)(digits[two] - '0');
}

/* The same for hexadecimal digits, and for an integer as C writes it, with a sign or `0x`. */
uint64_t ks_scan_hex(const char **p);
int64_t ks_scan_integer(const char **p);

#endif
