/* One AMDGPU instruction: its registers, what it waits for, where it goes, and its comment. */
#include "isa/read_amdgpu.h"

enum { FAR_JUMP_LENGTH = 8, STACK_POINTER = KS_FIRST_SCALAR + 32, FRAME_POINTER };

struct scan {
    struct ks_reader *r;
    struct ks_instruction *instruction;
    unsigned banks;
    unsigned position; /* of the operand, counting commas */
    bool writes_exec;
};

static bool ends_text(const char *p)
{
    return *p == '\n' || !*p || *p == ';' || (*p == '/' && p[1] == '/');
}

/* Until roles are known, an operand's `role` holds its position, and whether it is half of one. */
enum { HALF = 0x80 };

static inline void add_registers(struct scan *s, char file, unsigned first, unsigned last,
                                 unsigned half)
{
    unsigned base = file == 'v' ? KS_FIRST_VECTOR : file == 'a' ? KS_FIRST_ACCUM : KS_FIRST_SCALAR;
    unsigned size = file == 'v' ? KS_FIRST_ACCUM : KS_FIRST_SCALAR - KS_FIRST_ACCUM;

    if (first <= last && last < size)
        ks_reader_operand(s->r, s->instruction, base + first, last - first + 1,
                          KS_MIN(s->position, HALF - 1) | half);
}

/* `v3`, `v3.h` or `s[4:7]`. Returns what follows, or NULL if it is some other word. */
static const char *scan_register(struct scan *s, const char *p)
{
    char file = *p++;

    if (ks_is_digit(*p)) {
        unsigned number = ks_scan_register_number(&p);

        if (*p != '.' && ks_is_symbol_char(*p))
            return NULL;
        add_registers(s, file, number, number, *p == '.' ? HALF : 0);
        return p;
    }
    if (*p++ != '[')
        return NULL;

    unsigned first = ks_scan_register_number(&p), last = first;
    if (*p == ':') {
        p++;
        last = ks_scan_register_number(&p);
    }
    if (*p == ']')
        add_registers(s, file, first, last, 0);
    else if (*p && *p != '\n') /* or else the listing was cut here */
        s->r->function->has_opaque_operands = true;
    return p;
}

static const char *scan_word(struct scan *s, const char *p)
{
    struct ks_str word = ks_word_at(p);
    struct ks_function *function = s->r->function;

    p = ks_end_of(word);
    if (ks_str_starts(word, "vcc")) {
        function->uses_vcc = true;
        function->uses_wave64 |= word.size == 3;
    } else if (ks_str_starts(word, "exec")) {
        s->writes_exec |= !s->position;
        function->uses_wave64 |= word.size == 4;
    } else if (*p == ':' && ks_str_is(word, "offset")) {
        p++;
        s->instruction->offset = (int32_t)ks_scan_integer(&p);
    }
    return p;
}

static const char *skip_comment(const char *p)
{
    for (p += 2; *p && *p != '\n'; p++)
        if (p[0] == '*' && p[1] == '/')
            return p + 2;
    return p;
}

/* Stops at the end of the text, or at the `::` between the halves of a dual instruction. */
static const char *scan_operands(struct scan *s, const char *p)
{
    for (;;) {
        const char *after;

        while (*p == ' ' || *p == ',')
            s->position += *p++ == ',';
        if ((*p == 'v' || *p == 's' || *p == 'a') && (after = scan_register(s, p)))
            p = after;
        else if (ks_is_symbol_char(*p))
            p = scan_word(s, p);
        else if (ends_text(p) || (p[0] == ':' && p[1] == ':'))
            return p;
        else if (p[0] == '/' && p[1] == '*')
            p = skip_comment(p);
        else
            p++;
    }
}

/* gfx1250 names 256 VGPRs, and keeps two more bits for each of src0, src1, src2 and the result. */
static void apply_bank(struct ks_isa_operand *operand, unsigned banks, unsigned position,
                       unsigned writes)
{
    unsigned field = position < writes ? 3 : position - writes;

    if (operand->first < 256 && (position < writes || field < 3))
        operand->first += 256 * (banks >> 2 * field & 3);
}

static void assign_roles(struct scan *s, const struct ks_opcode *opcode, unsigned first)
{
    struct ks_instruction *instruction = s->instruction;
    struct ks_isa_operand *operands = ks_reader_operands(s->r, instruction);
    unsigned written = opcode->traits & KS_TRAIT(ACCUMULATES) ? KS_READ | KS_WRITE : KS_WRITE;
    unsigned read = opcode->traits & KS_TRAIT(LOAD) ? KS_READ | KS_ADDRESS : KS_READ;
    unsigned writes = opcode->sources != KS_OPCODE_UNSET  ? s->position >= opcode->sources
                      : opcode->writes != KS_OPCODE_UNSET ? opcode->writes
                                                          : 1;

    s->writes_exec &= writes > 0;
    for (struct ks_isa_operand *o = operands + first; o < operands + instruction->operand_count;
         o++) {
        unsigned position = o->role & (HALF - 1);

        if (s->banks)
            apply_bank(o, s->banks, position, writes);
        /* scratch_store takes its data second; buffer_store takes it first. */
        if (opcode->traits & KS_TRAIT(STORE))
            read =
                position == !(opcode->traits & KS_TRAIT(BUFFER)) ? KS_READ : KS_READ | KS_ADDRESS;
        o->role = position >= writes ? read : o->role & HALF ? KS_READ | KS_WRITE : written;
        if (o->role & KS_ADDRESS && o->count < 4 && o->first != STACK_POINTER &&
            o->first != FRAME_POINTER)
            instruction->traits |= KS_TRAIT(INDEXED);
    }
}

/* The two halves of a dual instruction both read before either writes. */
static void put_writes_first(struct ks_isa_operand *operands, unsigned count)
{
    for (unsigned i = 0, writes = 0; i < count; i++) {
        struct ks_isa_operand operand = operands[i];

        if (operand.role & KS_WRITE) {
            operands[i] = operands[writes];
            operands[writes++] = operand;
        }
    }
}

static const char *read_operands(struct scan *s, const struct ks_opcode *opcode, const char *p)
{
    for (;;) {
        unsigned first = s->instruction->operand_count;

        s->position = 0;
        p = scan_operands(s, p);
        assign_roles(s, opcode, first);
        if (first)
            put_writes_first(ks_reader_operands(s->r, s->instruction),
                             s->instruction->operand_count);
        if (*p != ':')
            return p;

        struct ks_str second = ks_word_at(ks_skip_blanks(p + 2));
        opcode = ks_opcodes_find(s->r->opcodes, second);
        s->instruction->traits |= KS_TRAIT(DUAL_ISSUE);
        p = ks_end_of(second);
    }
}

static void add_wait(struct ks_instruction *instruction, struct ks_str counter, uint64_t count)
{
    static const struct {
        const char *name;
        uint8_t queues;
    } counters[] = {
        {"vmcnt", KS_QUEUE_LOAD},     {"lgkmcnt", KS_QUEUE_SHARED | KS_QUEUE_CONSTANT},
        {"loadcnt", KS_QUEUE_LOAD},   {"dscnt", KS_QUEUE_SHARED},
        {"kmcnt", KS_QUEUE_CONSTANT}, {"storecnt", KS_QUEUE_STORE},
        {"vscnt", KS_QUEUE_STORE},    {"samplecnt", KS_QUEUE_LOAD},
    };
    unsigned slot = instruction->waits[0].queues != 0;

    for (size_t i = 0; i < KS_COUNT(counters); i++) {
        if (ks_str_is(counter, counters[i].name)) {
            instruction->waits[slot].queues = counters[i].queues;
            instruction->waits[slot].count = (uint8_t)KS_MIN(count, UINT8_MAX);
            return;
        }
    }
}

/* `s_waitcnt vmcnt(1) lgkmcnt(0)`, `s_waitcnt_vscnt null, 0x0` or `s_wait_loadcnt_dscnt 0x100`. */
static const char *read_wait(struct ks_instruction *instruction, struct ks_str mnemonic)
{
    const char *p = ks_end_of(mnemonic);
    uint64_t number = 1;

    while (!ends_text(p)) {
        struct ks_str word = ks_word_at(p);

        if (ks_is_digit(*p)) {
            number = (uint64_t)ks_scan_integer(&p);
        } else if (word.size && *ks_end_of(word) == '(') {
            p = ks_end_of(word) + 1;
            add_wait(instruction, word, ks_scan_decimal(&p));
        } else {
            p += KS_MAX(word.size, 1);
        }
    }
    ks_str_cut(&mnemonic, '_');
    ks_str_cut(&mnemonic, '_');

    struct ks_str first = ks_str_cut(&mnemonic, '_');
    if (first.size) {
        add_wait(instruction, first, mnemonic.size ? number >> 8 : number);
        add_wait(instruction, mnemonic, number & 0xff);
    } else if (!number) {
        add_wait(instruction, ks_str_of("vmcnt"), 0);
        add_wait(instruction, ks_str_of("lgkmcnt"), 0);
    }
    return p;
}

static void read_comment(struct ks_reader *r, struct ks_amdgpu_state *state,
                         struct ks_instruction *instruction, struct ks_str mnemonic,
                         struct ks_str comment)
{
    if (comment.at[0] == '/') { /* llvm-objdump's address */
        const char *digits = ks_skip_blanks(comment.at + 2), *p = digits;
        uint64_t address = ks_scan_hex(&p);

        if (*p == ':' && p > digits) {
            instruction->address = address;
            r->function->has_addresses = true;
        }
    } else if (ks_after(comment, "Folded ")) {
        const char *p = ks_skip_blanks(ks_end_of(mnemonic));

        state->marked = instruction->traits & KS_TRAIT(CLAUSE) ? (ks_scan_integer(&p) & 63) + 2 : 1;
    }
}

/*
 * The operand is a label, or a signed 16-bit count of words from the next instruction. llvm-objdump
 * may name a label that it never shows, but the count is also the low half of the encoding.
 */
static void read_target(struct ks_reader *r, const struct ks_instruction *instruction,
                        const char *p, struct ks_str comment)
{
    const char *encoding = r->function->has_addresses ? ks_after(comment, ": ") : NULL;
    uint64_t address = KS_NO_ADDRESS, next = instruction->address + 4;
    struct ks_str label = {0};

    p = ks_skip_blanks(p);
    if (*p != '-' && !ks_is_digit(*p)) {
        label = ks_word_at(p + (*p == '('));
        if (encoding && ks_str_starts(ks_word_at(encoding), "BF"))
            address = next + 4 * (uint64_t)(int16_t)ks_scan_hex(&encoding);
    } else if (r->function->has_addresses) {
        address = next + 4 * (uint64_t)(int16_t)ks_scan_integer(&p);
    } else {
        r->listing->needs_assembler = true; /* which knows each instruction's size */
    }
    ks_reader_branch(r, label, address);
}

/* The first addition after the counter is read has the distance: `(LABEL-...)`, or numbers. */
static void read_far_target(struct ks_reader *r, struct ks_amdgpu_state *state,
                            const struct ks_instruction *instruction)
{
    uint64_t distance = 0;

    for (struct ks_str rest = ks_instruction_text(instruction); rest.size;) {
        const char *p = ks_skip_blanks(ks_str_cut(&rest, ',').at);

        if (*p == '(')
            state->far_label = ks_word_at(p + 1);
        else if (ks_is_digit(*p) || *p == '-')
            distance += (uint64_t)(int32_t)ks_scan_integer(&p);
    }
    if (distance && r->function->has_addresses)
        state->far_address = instruction->address + distance;
}

static void follow_far_jump(struct ks_reader *r, struct ks_amdgpu_state *state,
                            struct ks_instruction *instruction)
{
    bool has_target = state->far_label.size || state->far_address != KS_NO_ADDRESS;

    if (instruction->traits & KS_TRAIT(READS_PC)) {
        state->since_pc = 1;
        state->far_label = (struct ks_str){0};
        state->far_address = KS_NO_ADDRESS;
    } else if (instruction->traits & KS_TRAIT(RETURN) && has_target) {
        instruction->traits ^= KS_TRAIT(RETURN) | KS_TRAIT(JUMP);
        ks_reader_branch(r, state->far_label, state->far_address);
        state->since_pc = 0;
    } else if (++state->since_pc > FAR_JUMP_LENGTH || instruction->traits & KS_TRAIT(CALL)) {
        state->since_pc = 0;
    } else if (!has_target && ks_str_starts(ks_instruction_text(instruction), "s_add")) {
        read_far_target(r, state, instruction);
    }
}

/* Between a change to EXEC and the next, with no branch to skip them, only some lanes run. */
static void follow_mask(struct scan *s, struct ks_amdgpu_state *state)
{
    struct ks_instruction *instruction = s->instruction;

    if (instruction->kind != KS_CLASS_SCALAR && instruction->kind != KS_CLASS_CONSTANT)
        instruction->guard = state->guard;
    if (instruction->traits & KS_TRAIT(MASKS))
        state->guard = ks_reader_new_guard(s->r);
    else if (instruction->traits & KS_TRAIT(FLIPS_MASK))
        state->guard = state->guard ? state->guard ^ 1 : ks_reader_new_guard(s->r);
    else if (s->writes_exec || instruction->kind == KS_CLASS_BRANCH)
        state->guard = 0;
}

void ks_read_amdgpu_instruction(struct ks_reader *r, struct ks_amdgpu_state *state,
                                struct ks_str mnemonic, const struct ks_opcode *opcode,
                                const char *end)
{
    struct ks_instruction *instruction = ks_reader_begin(r, mnemonic.at, opcode);
    struct scan s = {.r = r, .instruction = instruction, .banks = state->banks};
    const char *p = ks_end_of(mnemonic);

    if (instruction->kind == KS_CLASS_WAIT) {
        p = read_wait(instruction, mnemonic);
    } else if (instruction->kind == KS_CLASS_HINT) {
        p += strcspn(p, ";/\n");
    } else {
        p = read_operands(&s, opcode, p);
        follow_mask(&s, state);
    }
    ks_reader_end(r, instruction, p);

    struct ks_str comment = ks_between(p, end);
    if (comment.size > 2)
        read_comment(r, state, instruction, mnemonic, comment);
    if (state->marked) {
        state->marked--;
        instruction->traits |= KS_TRAIT(MARKED);
    }
    if (instruction->traits & KS_TRAIT(JUMP))
        read_target(r, instruction, ks_end_of(mnemonic), comment);
    if (instruction->traits & KS_TRAIT(READS_PC) || state->since_pc)
        follow_far_jump(r, state, instruction);
    if (instruction->traits & KS_TRAIT(SETS_BANKS)) {
        p = ks_skip_blanks(ks_end_of(mnemonic));
        state->banks = ks_scan_integer(&p) & 0xff;
    }
}
