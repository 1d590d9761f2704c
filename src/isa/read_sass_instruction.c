/*
 * One SASS instruction. The text names only the first register of a wide operand, and does not say
 * which operands are written: both come from the opcode's entry in the catalog.
 */
#include "isa/read_sass.h"

enum { INSTRUCTION_BYTES = 16, STACK_POINTER = 1, TRUE_PREDICATE = 7, HIGHEST_REGISTER = 254 };

struct scan {
    struct ks_reader *r;
    struct ks_sass_state *state;
    struct ks_instruction *instruction;
    const struct ks_opcode *opcode;
    unsigned position; /* of the operand, counting commas */
    unsigned values;   /* how many operands so far were neither predicates nor addresses */
    unsigned tile, accumulator;
};

static bool ends_text(char c)
{
    return c == ';' || c == '\n' || !c || c == '/';
}

/* The number of the predicate at `*p`, which moves past it; or -1. */
static inline int scan_predicate(const char **p)
{
    const char *q = *p + (**p == 'U');

    if (q[0] != 'P' || (q[1] != 'T' && (q[1] < '0' || q[1] > '6')) || ks_is_symbol_char(q[2]))
        return -1;

    int number = (q > *p) * (TRUE_PREDICATE + 1) + (q[1] == 'T' ? TRUE_PREDICATE : q[1] - '0');
    *p = q + 2;
    return number;
}

/* The register at `*p`, which moves past its number; or -1. */
static inline int scan_register(const char **p)
{
    const char *q = *p + (**p == 'U');
    int base = q > *p ? KS_FIRST_SCALAR : KS_FIRST_VECTOR;

    if (*q++ != 'R' || !ks_is_digit(*q))
        return -1;

    unsigned number = ks_scan_register_number(&q);
    *p = q;
    return number <= HIGHEST_REGISTER ? base + (int)number : -1;
}

static inline void add_registers(struct scan *s, int first, unsigned count, unsigned role)
{
    unsigned room = HIGHEST_REGISTER + 1 - (unsigned)first % 256;

    ks_reader_operand(s->r, s->instruction, (unsigned)first, KS_MIN(count, room), role);
}

/* `[R2.64+UR4+0x10]`, or the brackets of a descriptor or a constant. `p` is after the `[`. */
static const char *scan_address(struct scan *s, const char *p, unsigned uniform_width)
{
    struct ks_instruction *instruction = s->instruction;
    bool wide = instruction->traits & KS_TRAIT(WIDE_ADDRESS);

    while (*p != ']' && !ends_text(*p)) {
        int first = scan_register(&p);

        if (first >= 0) {
            unsigned count = first >= KS_FIRST_SCALAR ? KS_MAX(uniform_width, 1U + wide)
                             : *p == '.'              ? 1U + (p[1] == '6')
                                                      : 1U + wide;

            add_registers(s, first, count, KS_READ | KS_ADDRESS);
            instruction->traits |= first != STACK_POINTER ? KS_TRAIT(INDEXED) : 0;
            p = ks_end_of(ks_word_at(p));
        } else if (*p == '0' || *p == '-') {
            instruction->offset = (int32_t)ks_scan_integer(&p);
        } else {
            p += !ends_text(*p);
        }
    }
    return p;
}

static unsigned width_of(struct scan *s, int first)
{
    const struct ks_opcode *opcode = s->opcode;

    if (!s->values)
        s->accumulator = (unsigned)first;
    if (s->tile && (unsigned)first == s->accumulator)
        return s->tile;
    if (opcode->widths[0])
        return opcode->widths[KS_MIN(s->values, KS_OPCODE_WIDTHS - 1)];
    return KS_MAX(opcode->bytes / 4, 1);
}

static void take_predicate(struct scan *s, int number, bool is_last)
{
    unsigned writes = s->opcode->writes;

    if (s->instruction->traits & KS_TRAIT(JUMP) && number % 8 != TRUE_PREDICATE)
        s->instruction->traits |= KS_TRAIT(CONDITIONAL);
    if (writes != KS_OPCODE_UNSET ? s->position < writes : s->values <= 1 && !is_last)
        s->state->guards[number] = 0;
}

/* ``(.L_x_2)`, the list in `(*"BRANCH_TARGETS .L_x_1,.L_x_2"*)`, or an address. */
static const char *scan_target(struct scan *s, const char *p)
{
    struct ks_instruction *instruction = s->instruction;
    bool goes = instruction->traits & (KS_TRAIT(JUMP) | KS_TRAIT(CALL) | KS_TRAIT(NAMES_LABEL));

    if (*p == '0') {
        uint64_t address = (uint64_t)ks_scan_integer(&p);

        if (goes && !(instruction->traits & KS_TRAIT(JUMP) && instruction->operand_count))
            ks_reader_branch(s->r, (struct ks_str){0}, address);
        return p;
    }
    for (p++; *p != ')' && !ends_text(*p);) {
        struct ks_str word = ks_word_at(p);

        if (goes && word.size && !ks_str_is(word, "BRANCH_TARGETS"))
            ks_reader_branch(s->r, word, KS_NO_ADDRESS);
        if (ks_after(word, "_div_s") || ks_after(word, "_div_u") || ks_after(word, "_rem_"))
            instruction->traits |= instruction->traits & KS_TRAIT(CALL) ? KS_TRAIT(DIVIDE) : 0;
        p += KS_MAX(word.size, 1);
    }
    return p;
}

/* The registers that a uniform register covers in the brackets at `p`: `desc[UR4]`, `gdesc[UR4]`.
 */
static unsigned descriptor_width(const char *operand, const char *p)
{
    if (p == operand || p[-1] != 'c')
        return 1;
    return *operand == 'd' ? 2 : *operand == 'g' ? 4 : 1;
}

/* What is left of an operand once any register or predicate at its start is read. */
static const char *scan_rest(struct scan *s, const char *p)
{
    for (const char *start = p; *p != ',' && !ends_text(*p);) {
        if (*p == '[')
            p = scan_address(s, p + 1, descriptor_width(start, p));
        else if (s->instruction->kind == KS_CLASS_BRANCH && (*p == '(' || *p == '0'))
            p = scan_target(s, p);
        else
            p++;
    }
    return p;
}

static const char *scan_operand(struct scan *s, const char *p)
{
    unsigned writes = s->opcode->writes;
    int number;

    p += *p == ' ';
    while (*p == ' ' || *p == '-' || *p == '|' || *p == '!' || *p == '~' || *p == '\t')
        p++;
    if ((number = scan_register(&p)) >= 0) {
        bool written = writes != KS_OPCODE_UNSET ? s->position < writes : !s->values;

        add_registers(s, number, width_of(s, number), written ? KS_WRITE : KS_READ);
    } else if ((number = scan_predicate(&p)) >= 0) {
        take_predicate(s, number, s->position && *p != ',');
        s->values--;
    } else if (p[0] == 'P' && p[1] == 'R' && !s->position) {
        memset(s->state->guards, 0, sizeof s->state->guards);
    }
    s->values++;
    return *p == ',' ? p : scan_rest(s, p);
}

/* The accumulator of `HGMMA.64x128x16` has 128 columns, spread over the threads' registers. */
static unsigned tile_registers(struct ks_str mnemonic, unsigned columns_per_register)
{
    const char *columns = ks_after(mnemonic, "x");

    return columns ? ks_scan_decimal(&columns) / columns_per_register : 0;
}

static uint32_t scan_guard(struct ks_reader *r, struct ks_sass_state *state, const char **p)
{
    bool negated = (*p)[1] == '!';

    *p += 1 + negated;

    int number = scan_predicate(p);
    *p = ks_skip_blanks(*p);
    if (number < 0 || (number % 8 == TRUE_PREDICATE && !negated))
        return 0;
    if (!state->guards[number])
        state->guards[number] = ks_reader_new_guard(r);
    return state->guards[number] ^ negated;
}

void ks_read_sass_instruction(struct ks_reader *r, struct ks_sass_state *state, const char *p,
                              const char *end)
{
    const char *text = p;
    uint32_t guard = *p == '@' ? scan_guard(r, state, &p) : 0;
    struct ks_str mnemonic = ks_word_at(p);
    const struct ks_opcode *opcode = ks_opcodes_find(r->opcodes, mnemonic);

    if (opcode->kind == KS_CLASS_UNKNOWN && (!r->function || !memchr(p, ';', (size_t)(end - p))))
        return;

    size_t branches = r->branches.count;
    struct scan s = {r, state, ks_reader_begin(r, text, opcode), opcode,
                     .tile = opcode->tile ? tile_registers(mnemonic, opcode->tile) : 0};

    s.instruction->guard = guard;
    s.instruction->traits |= guard ? KS_TRAIT(CONDITIONAL) : 0;
    s.instruction->address = state->address;
    state->address += INSTRUCTION_BYTES;
    for (p = scan_operand(&s, ks_end_of(mnemonic)); *p == ','; p = scan_operand(&s, p + 1))
        s.position++;
    ks_reader_end(r, s.instruction, p);
    if (s.instruction->traits & KS_TRAIT(JUMP) && branches == r->branches.count)
        r->function->lost_branches++;
}
