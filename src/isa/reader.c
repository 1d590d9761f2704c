/* Gathers what a reader reports into functions. */
#include "isa/reader.h"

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

static void unstate(int32_t facts[KS_STATED_COUNT])
{
    for (size_t i = 0; i < KS_STATED_COUNT; i++)
        facts[i] = KS_UNSTATED;
}

struct ks_stated_facts *ks_reader_facts(struct ks_reader *r, struct ks_str name)
{
    struct ks_symbol *symbol = ks_reader_symbol(r, name);

    if (symbol->facts == KS_NO_ID) {
        symbol->facts = (uint32_t)r->facts.count;
        KS_PUSH(r->facts, {0});
        unstate(r->facts.at[symbol->facts].of);
    }
    return &r->facts.at[symbol->facts];
}

void ks_facts_set(struct ks_stated_facts *facts, enum ks_stated fact, const char *value)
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
        const struct ks_stated_facts *facts = ks_reader_facts(r, ks_str_of(function->name));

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
    KS_PUSH(listing->functions, {.name = ks_strset_text(&listing->names, id), .isa = r->isa});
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

void ks_reader_branch(struct ks_reader *r, struct ks_str label, uint64_t address)
{
    uint32_t id = label.size ? intern(r, label) : KS_NO_ID;
    uint32_t traits = r->listing->instructions.at[r->listing->instructions.count - 1].traits;

    if (id != KS_NO_ID)
        r->symbols.at[id].is_target |= !(traits & KS_TRAIT(CALL));
    if (address != KS_NO_ADDRESS)
        r->furthest_target = KS_MAX(r->furthest_target, address);
    KS_PUSH(r->branches, {instructions_so_far(r) - 1, id, address});
}

static void link_branches(struct ks_reader *r)
{
    struct ks_function *function = r->function;

    function->links = KS_ARENA_NEW(&r->listing->arena, struct ks_link, r->branches.count);
    KS_EACH (branch, r->branches) {
        struct ks_link link = {branch->from, KS_NO_ID, NULL};

        if (branch->symbol != KS_NO_ID) {
            link.label = ks_strset_text(&r->listing->names, branch->symbol);
            if (r->symbols.at[branch->symbol].function == function_index(r))
                link.to = r->symbols.at[branch->symbol].instruction;
        }
        if (branch->address != KS_NO_ADDRESS)
            link.to = ks_function_find_address(function, branch->address);
        if (link.to != KS_NO_ID)
            function->links[function->link_count++] = link;
        else if (function->instructions[link.from].traits & KS_TRAIT(JUMP))
            function->lost_branches++;
    }
    r->branches.count = 0;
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

    const struct ks_instruction *last = function->instructions + KS_MAX(function->count, 1) - 1;
    /* A trap, or a call, need not come back. */
    function->has_end =
        function->count && (!r->reachable || ks_str_starts(ks_instruction_text(last), "s_trap") ||
                            last->traits & KS_TRAIT(CALL));
    link_branches(r);
    ks_function_tidy(function);
    function->reading = reading_of(r, function);
    r->listing->instructions.count = r->first_instruction + function->count;
    r->listing->needs_assembler |= r->uses_macros || function->has_opaque_operands;
    r->function = NULL;
}

void ks_reader_finish(struct ks_reader *r)
{
    struct ks_listing *listing = r->listing;

    if (!listing->functions.count)
        ks_reader_open(r, ks_str_of(KS_UNNAMED));
    ks_reader_close(r);
    bind_facts(r);

    struct ks_instruction *instructions = listing->instructions.at;
    KS_EACH (function, listing->functions) {
        function->instructions = instructions;
        function->operands = listing->operands.at;
        instructions += function->count;
    }
    free(r->symbols.at);
    free(r->facts.at);
    free(r->spill_addresses.at);
    free(r->branches.at);
}
