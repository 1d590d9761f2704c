/* Gathers what a reader reports into functions, and is the entry point of isa/listing.h. */
#include "isa/reader.h"

/* A listing keeps its arrays for the next text, unless they have grown past this. */
enum { KEPT_INSTRUCTIONS = 1 << 15 };

const bool ks_symbol_chars[256] = {
    ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true,
    ['_'] = true,         ['.'] = true,         ['$'] = true,
};

uint64_t ks_scan_hex(const char **p)
{
    for (uint64_t value = 0;; ++*p) {
        char letter = (char)(**p | 0x20);

        if (ks_is_digit(**p))
            value = value << 4 | (uint64_t)(**p - '0');
        else if (letter >= 'a' && letter <= 'f')
            value = value << 4 | (uint64_t)(letter - 'a' + 10);
        else
            return value;
    }
}

int64_t ks_scan_integer(const char **p)
{
    bool negative = **p == '-';
    bool hex = (*p)[negative] == '0' && (*p)[negative + 1] == 'x';

    *p += negative + 2 * hex;

    uint64_t value = hex ? ks_scan_hex(p) : ks_scan_decimal(p);
    return (int64_t)(negative ? -value : value);
}

static uint32_t intern(struct ks_reader *r, struct ks_str name)
{
    uint32_t id = ks_strset_add(&r->listing->names, name);

    if (id == r->symbols.count)
        KS_PUSH(r->symbols, {.function = KS_NO_ID, .facts = KS_NO_ID});
    return id;
}

struct ks_symbol *ks_reader_symbol(struct ks_reader *r, struct ks_str name)
{
    uint32_t id = intern(r, name);

    return &r->symbols.at[id];
}

static void unstate(int32_t facts[KS_FACT_COUNT])
{
    for (size_t i = 0; i < KS_FACT_COUNT; i++)
        facts[i] = KS_UNSTATED;
}

struct ks_facts *ks_reader_facts(struct ks_reader *r, struct ks_str name)
{
    struct ks_symbol *symbol = ks_reader_symbol(r, name);

    if (symbol->facts == KS_NO_ID) {
        symbol->facts = (uint32_t)r->facts.count;
        KS_PUSH(r->facts, {0});
        unstate(r->facts.at[symbol->facts].of);
    }
    return &r->facts.at[symbol->facts];
}

void ks_facts_set(struct ks_facts *facts, enum ks_fact fact, const char *value)
{
    value = ks_skip_blanks(value);
    if (ks_is_digit(*value)) {
        uint64_t number = (uint64_t)ks_scan_integer(&value);

        facts->of[fact] = (int32_t)KS_MIN(number, (uint64_t)1 << 30);
    }
}

/* Gives the finished functions their facts, which the next ones of the same name do not inherit. */
static void bind_facts(struct ks_reader *r)
{
    struct ks_listing *listing = r->listing;
    struct ks_instruction *instructions = listing->instructions.at + listing->instructions.count;

    for (size_t i = listing->functions.count; i-- > r->first_unbound;) {
        struct ks_function *function = &listing->functions.at[i];
        const struct ks_facts *facts = ks_reader_facts(r, ks_str_of(function->name));

        function->instructions = instructions -= function->count;
        function->arch = r->arch;
        memcpy(function->facts, facts->of, sizeof function->facts);
        for (uint32_t k = 0; k < facts->spill_count && k < function->count; k++) {
            uint32_t spill =
                ks_function_find_address(function, r->spill_addresses.at[facts->first_spill + k]);

            if (spill != KS_NO_ID)
                instructions[spill].traits |= KS_TRAIT(MARKED);
        }
    }
    for (; r->first_unbound < listing->functions.count; r->first_unbound++)
        ks_reader_symbol(r, ks_str_of(listing->functions.at[r->first_unbound].name))->facts =
            KS_NO_ID;
}

void ks_reader_set_arch(struct ks_reader *r, struct ks_str arch)
{
    if (!arch.size || (r->arch && ks_str_is(arch, r->arch)))
        return;
    if (r->arch) {
        ks_reader_close(r);
        bind_facts(r);
    }
    r->arch = ks_arena_copy(&r->listing->arena, arch.at, arch.size);
}

void ks_reader_set_source(struct ks_reader *r, const char *file, uint64_t line)
{
    r->source = file && line ? (uint32_t)r->listing->sources.count : KS_NO_ID;
    if (r->source != KS_NO_ID)
        KS_PUSH(r->listing->sources, {file, (uint32_t)line});
}

static uint32_t function_index(const struct ks_reader *r)
{
    return (uint32_t)(r->listing->functions.count - 1);
}

static uint32_t instructions_so_far(const struct ks_reader *r)
{
    return (uint32_t)(r->listing->instructions.count - r->first_instruction);
}

void ks_reader_open(struct ks_reader *r, struct ks_str name)
{
    struct ks_listing *listing = r->listing;
    uint32_t id = intern(r, name);

    ks_reader_close(r);
    KS_PUSH(listing->functions,
            {.name = ks_strset_text(&listing->names, id), .isa = r->isa, .line = r->line});
    r->function = &listing->functions.at[function_index(r)];
    r->first_instruction = listing->instructions.count;
    r->symbols.at[id].function = function_index(r);
    r->symbols.at[id].instruction = 0;
    r->reachable = true;
    r->furthest_target = 0;
    r->source = KS_NO_ID;
}

static bool is_local(struct ks_str name)
{
    return name.at[0] == '.' || name.at[0] == '$' || ks_is_digit(name.at[0]) ||
           ks_str_starts(name, "BB") || ks_str_starts(name, "label_");
}

/* Where nothing says which labels are functions, one is if control cannot have reached it. */
static bool starts_function(const struct ks_reader *r, struct ks_str name,
                            const struct ks_symbol *symbol)
{
    if (r->function && !instructions_so_far(r) && ks_str_is(name, r->function->name))
        return false;
    if (symbol->is_function)
        return true;
    if (!r->function)
        return !is_local(name);
    return !r->has_function_symbols && !r->reachable && !symbol->is_target && !is_local(name) &&
           r->furthest_target <=
               r->listing->instructions.at[r->listing->instructions.count - 1].address;
}

void ks_reader_label(struct ks_reader *r, struct ks_str name)
{
    if (!r->function && is_local(name) && !ks_str_starts(name, ".LBB") &&
        !ks_str_starts(name, ".L_x_"))
        return;

    struct ks_symbol *symbol = ks_reader_symbol(r, name);
    if (starts_function(r, name, symbol)) {
        ks_reader_open(r, name);
        return;
    }
    /* With no function open, it belongs to the nameless one that the next instruction starts. */
    symbol->function = function_index(r) + !r->function;
    symbol->instruction = r->function ? instructions_so_far(r) : 0;
}

void ks_reader_branch(struct ks_reader *r, struct ks_str label)
{
    uint32_t id = intern(r, label);
    uint32_t traits = r->listing->instructions.at[r->listing->instructions.count - 1].traits;

    r->symbols.at[id].is_target |= !(traits & KS_TRAIT(CALL));
    KS_PUSH(r->branches, {instructions_so_far(r) - 1, id, 0});
}

void ks_reader_branch_to(struct ks_reader *r, uint64_t address)
{
    r->furthest_target = KS_MAX(r->furthest_target, address);
    KS_PUSH(r->branches, {instructions_so_far(r) - 1, KS_NO_ID, address});
}

static void link_branches(struct ks_reader *r)
{
    struct ks_function *function = r->function;

    function->links = KS_ARENA_NEW(&r->listing->arena, struct ks_link, r->branches.count);
    KS_EACH (branch, r->branches) {
        struct ks_link link = {branch->from, KS_NO_ID, NULL};

        if (branch->symbol == KS_NO_ID) {
            link.to = ks_function_find_address(function, branch->address);
        } else if (r->symbols.at[branch->symbol].function == function_index(r)) {
            link.to = r->symbols.at[branch->symbol].instruction;
            link.label = ks_strset_text(&r->listing->names, branch->symbol);
        }
        if (link.to != KS_NO_ID)
            function->links[function->link_count++] = link;
        else if (function->instructions[link.from].traits & KS_TRAIT(JUMP))
            function->lost_branches++;
    }
    r->branches.count = 0;
}

/* Drops the no-ops after the end, and the jump to itself that SASS has before them. */
static void drop_padding(struct ks_function *function)
{
    const struct ks_link *last = function->links + function->link_count - !!function->link_count;
    uint32_t count = function->count;
    uint32_t kept = 0;

    while (count && function->instructions[count - 1].traits & KS_TRAIT(PADDING))
        count--;
    if (!count || ks_falls_through(&function->instructions[count - 1]))
        return;
    if (function->isa == KS_ISA_SASS && count > 1 && function->link_count &&
        last->from == count - 1 && last->to == count - 1)
        count--;
    function->count = count;
    for (uint32_t i = 0; i < function->link_count; i++)
        if (function->links[i].from < count)
            function->links[kept++] = function->links[i];
    function->link_count = kept;
}

/* SASS also writes a long jump as a call. Subroutines lie after the kernel's last exit. */
static void find_jumps_among_calls(struct ks_function *function)
{
    uint32_t last_exit = function->count;

    while (last_exit && !(function->instructions[last_exit - 1].traits & KS_TRAIT(END)))
        last_exit--;
    for (uint32_t i = 0; i < function->link_count; i++) {
        const struct ks_link *link = &function->links[i];
        struct ks_instruction *from = &function->instructions[link->from];

        if (from->traits & KS_TRAIT(CALL) && link->to &&
            (link->label ? link->label[0] == '.' : link->to < last_exit))
            from->traits ^= KS_TRAIT(CALL) | KS_TRAIT(JUMP);
    }
}

static enum ks_reading reading_of(const struct ks_reader *r, const struct ks_function *function)
{
    uint32_t unknown = 0;

    for (uint32_t i = 0; i < function->count; i++)
        unknown += function->instructions[i].kind == KS_CLASS_UNKNOWN;
    if (r->uses_macros || function->has_opaque_operands || 2 * unknown > function->count)
        return KS_READ_NOT_UNDERSTOOD;
    return function->count ? KS_READ_WHOLE : KS_READ_EMPTY;
}

void ks_reader_close(struct ks_reader *r)
{
    struct ks_function *function = r->function;

    if (!function)
        return;
    function->instructions = r->listing->instructions.at + r->first_instruction;
    function->count = instructions_so_far(r);
    link_branches(r);
    drop_padding(function);
    if (r->isa == KS_ISA_SASS)
        find_jumps_among_calls(function);
    function->reading = reading_of(r, function);
    r->listing->instructions.count = r->first_instruction + function->count;
    r->listing->needs_assembler |= r->uses_macros || function->has_opaque_operands;
    r->function = NULL;
}

int ks_listing_init(struct ks_listing *listing, const struct ks_catalog *catalog,
                    struct ks_error *err)
{
    *listing = (struct ks_listing){0};
    for (enum ks_isa isa = 0; isa < KS_ISA_COUNT; isa++)
        if (ks_opcodes_load(&listing->opcodes[isa], catalog, isa, err))
            return -1;
    return 0;
}

void ks_listing_clear(struct ks_listing *listing)
{
    if (listing->instructions.capacity > KEPT_INSTRUCTIONS) {
        free(listing->instructions.at);
        free(listing->operands.at);
        memset(&listing->instructions, 0, sizeof listing->instructions);
        memset(&listing->operands, 0, sizeof listing->operands);
    }
    listing->functions.count = listing->sources.count = 0;
    listing->instructions.count = listing->operands.count = 0;
    listing->needs_assembler = false;
    ks_strset_free(&listing->names);
    ks_arena_free(&listing->arena);
}

void ks_listing_free(struct ks_listing *listing)
{
    ks_listing_clear(listing);
    for (enum ks_isa isa = 0; isa < KS_ISA_COUNT; isa++)
        ks_opcodes_free(&listing->opcodes[isa]);
    free(listing->functions.at);
    free(listing->sources.at);
    free(listing->instructions.at);
    free(listing->operands.at);
    *listing = (struct ks_listing){0};
}

static bool knows(struct ks_listing *listing, enum ks_isa isa, struct ks_str word)
{
    return ks_opcodes_find(&listing->opcodes[isa], word)->kind != KS_CLASS_UNKNOWN;
}

static enum ks_isa isa_of_line(struct ks_listing *listing, struct ks_str line)
{
    struct ks_str word = ks_word_at(ks_skip_blanks(line.at));

    if (ks_after(line, "amdgcn") || ks_after(line, "amdgpu") || ks_after(line, "amdhsa"))
        return KS_ISA_AMDGPU;
    if (ks_after(line, "SHI_REGISTERS") || ks_after(line, "_CUDA_") ||
        ks_after(line, "code for sm"))
        return KS_ISA_SASS;
    if (*word.at == '/' && ks_after(line, "*/"))
        word = ks_word_at(ks_skip_blanks(ks_after(line, "*/")));
    if (!word.size || *word.at == '.' || *ks_end_of(word) == ':')
        return KS_ISA_COUNT;
    if (memchr(word.at, '_', word.size) && knows(listing, KS_ISA_AMDGPU, word))
        return KS_ISA_AMDGPU;
    return knows(listing, KS_ISA_SASS, word) ? KS_ISA_SASS : KS_ISA_COUNT;
}

enum ks_isa ks_listing_detect(struct ks_listing *listing, struct ks_str text)
{
    enum ks_isa isa = KS_ISA_COUNT;

    while (text.size && isa == KS_ISA_COUNT)
        isa = isa_of_line(listing, ks_str_cut(&text, '\n'));
    return isa;
}

/* Removes the last line if an ellipsis ends it. Alone on a line, one may end YAML or skip zeros. */
static bool cut_off(struct ks_str *text)
{
    struct ks_str trimmed = ks_str_trim(*text);

    if (!ks_str_ends(trimmed, "\xe2\x80\xa6") &&
        (!ks_str_ends(trimmed, "...") || ks_str_ends(trimmed, "......") ||
         ks_str_ends(trimmed, "\t...")))
        return false;

    const char *line_end = memrchr(text->at, '\n', (size_t)(ks_end_of(trimmed) - text->at));
    text->size = line_end ? (size_t)(line_end + 1 - text->at) : 0;
    return true;
}

static void finish(struct ks_reader *r, bool truncated)
{
    struct ks_listing *listing = r->listing;

    if (truncated && !listing->functions.count)
        ks_reader_open(r, ks_str_of("(unnamed)"));

    struct ks_function *last = r->function;
    ks_reader_close(r);
    if (truncated && last)
        last->reading = KS_READ_TRUNCATED;
    bind_facts(r);

    struct ks_instruction *instructions = listing->instructions.at;
    KS_EACH (function, listing->functions) {
        function->instructions = instructions;
        function->operands = listing->operands.at;
        instructions += function->count;
    }
}

void ks_listing_parse(struct ks_listing *listing, struct ks_str text, enum ks_isa isa)
{
    struct ks_reader r = {.listing = listing, .source = KS_NO_ID};
    bool truncated = cut_off(&text);

    ks_listing_clear(listing);
    if (ks_str_starts(text, "\xef\xbb\xbf"))
        text = ks_str_skip(text, 3);
    r.isa = ks_listing_detect(listing, text);
    r.isa = r.isa == KS_ISA_COUNT ? isa : r.isa;
    if (r.isa == KS_ISA_COUNT)
        return;
    r.opcodes = &listing->opcodes[r.isa];
    KS_RESERVE(listing->instructions, 1);
    KS_RESERVE(listing->operands, 1);
    (r.isa == KS_ISA_SASS ? ks_read_sass : ks_read_amdgpu)(&r, text);
    finish(&r, truncated);
    free(r.symbols.at);
    free(r.facts.at);
    free(r.spill_addresses.at);
    free(r.branches.at);
}
