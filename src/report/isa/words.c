#include "report/isa/words.h"

#include <stdio.h>

#include "base/number.h"
#include "base/path.h"
#include "isa/counts.h"
#include "isa/waits.h"

enum { WAIT_REACH = 256, UNKNOWN_SHOWN = 16 };

struct tabulation {
    const struct ks_isa_group *group;
    ks_isa_lines *lines;
    struct ks_isa_line line; /* the next; its `section` stays set until a line is kept */
};

/* Keeps the line if it has a value above 0. `bytes`, if not 0, follows the name. */
static void keep_line(struct tabulation *t, const char *name, unsigned bytes)
{
    struct ks_isa_line *line = &t->line;

    if (!(line->values[0] > 0 || line->values[t->group->count - 1] > 0))
        return;
    if (bytes)
        snprintf(line->label, sizeof line->label, "%s, %u B", name, bytes);
    else
        memcpy(line->label, name, strnlen(name, sizeof line->label - 1));
    for (char *c = line->label; (c = strchr(c, '_'));)
        *c = ' ';
    KS_PUSH(*t->lines, *line);
    *line = (struct ks_isa_line){0};
}

static double if_whole(const struct ks_isa_result *result, uint32_t count)
{
    return ks_isa_is_whole(result) ? count : KS_ABSENT;
}

static void tabulate_accesses(struct tabulation *t)
{
    const struct ks_isa_group *group = t->group;
    struct ks_accesses accesses[KS_COUNT(group->of)];

    for (size_t k = 0; k < group->count; k++)
        accesses[k] = ks_function_accesses(group->of[k]->code);
    t->line.section = "Memory accesses";
    for (size_t kind = 0; kind < KS_ACCESS_KINDS; kind++) {
        for (size_t w = 0; w < KS_WIDTHS; w++) {
            for (size_t k = 0; k < group->count; k++)
                t->line.values[k] = if_whole(group->of[k], accesses[k].of[kind][w]);
            keep_line(t, ks_access_names[kind], ks_widths[w]);
        }
    }
}

void ks_isa_tabulate(const struct ks_isa_group *group, ks_isa_lines *lines)
{
    struct tabulation t = {group, lines, {.section = "Size and resources"}};

    for (size_t i = 0; i < KS_FIGURE_WAVES; i++) {
        for (size_t k = 0; k < group->count; k++)
            t.line.values[k] = group->of[k]->figures[i];
        keep_line(&t, ks_figure_names[i].label, 0);
    }
    for (unsigned i = 0; i < KS_TALLY_SIZE; i++) {
        if (!i || i == KS_CLASS_COUNT)
            t.line.section = i ? "Among them" : "Instruction mix";
        for (size_t k = 0; k < group->count; k++)
            t.line.values[k] = if_whole(group->of[k], group->of[k]->code->mix.of[i]);
        if (i != KS_TALLY(LOAD) && i != KS_TALLY(STORE))
            keep_line(&t, ks_tally_name(i), 0);
    }
    tabulate_accesses(&t);
}

void ks_isa_put_place(struct ks_buf *out, const struct ks_isa_result *result, uint32_t instruction,
                      bool bare)
{
    const struct ks_instruction *at = &result->code->instructions[instruction];

    if (result->disassembled) {
        ks_buf_printf(out, "0x%llx", (unsigned long long)at->address);
    } else {
        ks_buf_puts(out, bare ? "" : "line ");
        ks_buf_uint(out, at->line);
    }
}

void ks_isa_put_block(struct ks_buf *out, const struct ks_function *code, uint32_t block)
{
    if (code->blocks[block].label)
        ks_buf_puts(out, code->blocks[block].label);
    else
        ks_buf_printf(out, "block %u", block);
}

void ks_isa_put_mix(struct ks_buf *out, const struct ks_mix *mix)
{
    const char *separator = "";

    for (unsigned i = 0; i < KS_CLASS_COUNT; i++) {
        if (mix->of[i]) {
            ks_buf_printf(out, "%s%u %s", separator, mix->of[i], ks_class_names[i]);
            separator = ", ";
        }
    }
}

void ks_isa_put_mismatches(struct ks_buf *out, unsigned mismatches)
{
    for (unsigned rest = mismatches; rest; rest &= rest - 1) {
        ks_buf_puts(out, rest == mismatches ? "" : " ");
        ks_buf_puts(out, ks_mismatch_names[__builtin_ctz(rest)]);
    }
}

void ks_isa_put_occupancy(struct ks_buf *out, const struct ks_isa_result *result)
{
    const struct ks_occupancy *occupancy = &result->occupancy;
    enum ks_isa isa = result->code->isa;

    if (isnan(result->figures[KS_FIGURE_WAVES]))
        return;
    ks_buf_printf(out, "Occupancy is %u of %u %s%s", occupancy->waves, occupancy->max_waves,
                  isa == KS_ISA_SASS ? "warps per SM" : "waves per SIMD",
                  occupancy->upper_bound ? " (an upper bound)" : "");
    if (occupancy->limiter != KS_LIMIT_HARDWARE)
        ks_buf_printf(out, ", limited by %s", ks_limiter_name(isa, occupancy->limiter));
    if (!occupancy->upper_bound && occupancy->resident < occupancy->waves) {
        ks_buf_puts(out, "; whole groups fill ");
        ks_buf_double(out, occupancy->resident);
    }
    ks_buf_printf(out, "%s%s.", result->next_step ? "; " : "",
                  result->next_step ? result->next_step : "");
}

void ks_isa_put_finding(struct ks_buf *out, const struct ks_isa_result *result,
                        const struct ks_isa_finding *finding)
{
    ks_buf_puts(out, finding->message);
    if (finding->instruction != KS_NO_ID) {
        ks_buf_puts(out, " The first is at ");
        ks_isa_put_place(out, result, finding->instruction, false);
        ks_buf_putc(out, '.');
    }
}

void ks_isa_put_peak(struct ks_buf *out, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;

    if (!ks_isa_is_whole(result) || !code->peak_vector)
        return;
    ks_buf_printf(out, "Live vector registers peak at %u, first at ", code->peak_vector);
    ks_isa_put_place(out, result, code->peak_at, false);
    ks_buf_printf(out, ": %.*s",
                  KS_STR_ARGS(ks_instruction_text(&code->instructions[code->peak_at])));
}

static void put_item(struct ks_buf *out, size_t start, const char *text)
{
    ks_buf_puts(out, out->count > start ? "; " : "");
    ks_buf_puts(out, text);
}

static bool is_same_line(const struct ks_source_line *a, const struct ks_source_line *b)
{
    return a->line == b->line && !strcmp(a->file, b->file);
}

/* Only where it changes. */
static void put_source(struct ks_buf *out, size_t start, const struct ks_isa_result *result,
                       uint32_t instruction)
{
    const struct ks_instruction *at = &result->code->instructions[instruction];
    const struct ks_source_line *sources = result->listing->sources.at;

    if (at->source == KS_NO_ID || (instruction && at[-1].source != KS_NO_ID &&
                                   is_same_line(&sources[at[-1].source], &sources[at->source])))
        return;
    put_item(out, start, ks_path_name(sources[at->source].file));
    ks_buf_printf(out, ":%u", sources[at->source].line);
}

enum ks_style ks_isa_put_remark(struct ks_buf *out, const struct ks_isa_result *result,
                                uint32_t instruction)
{
    static const struct {
        uint32_t trait;
        const char *text;
    } remarks[] = {
        {KS_TRAIT(SPILL_STORE), "spill"},
        {KS_TRAIT(SPILL_LOAD), "reload"},
        {KS_TRAIT(STACK_ACCESS), "stack array"},
        {KS_TRAIT(NARROW_LOAD), "could be wider"},
        {KS_TRAIT(DIVIDE), "divide"},
        {KS_TRAIT(EAGER_WAIT), "straight after its load"},
    };
    const struct ks_function *code = result->code;
    const struct ks_instruction *at = &code->instructions[instruction];
    uint32_t cause = ks_wait_cause(code, instruction, WAIT_REACH);
    size_t start = out->count;
    enum ks_style style = KS_DIM;

    if (instruction == code->peak_at && code->peak_vector) {
        put_item(out, start, "peak");
        style = KS_BOLD;
    }
    if (cause != KS_NO_ID &&
        (code->isa != KS_ISA_SASS || code->instructions[cause].kind != KS_CLASS_CONSTANT)) {
        put_item(out, start, "waits for ");
        ks_isa_put_place(out, result, cause, false);
    }
    for (size_t i = 0; i < KS_COUNT(remarks); i++) {
        if (at->traits & remarks[i].trait) {
            put_item(out, start, remarks[i].text);
            style = KS_YELLOW;
        }
    }
    if (at->kind == KS_CLASS_UNKNOWN) {
        put_item(out, start, "unknown opcode");
        style = KS_RED;
    }
    put_source(out, start, result, instruction);
    return style;
}

enum ks_style ks_isa_style_of(const struct ks_instruction *instruction)
{
    static const enum ks_style styles[KS_CLASS_COUNT] = {
        [KS_CLASS_MATRIX] = KS_MAGENTA, [KS_CLASS_GLOBAL] = KS_BLUE, [KS_CLASS_TEXTURE] = KS_BLUE,
        [KS_CLASS_SHARED] = KS_GREEN,   [KS_CLASS_SCRATCH] = KS_RED, [KS_CLASS_WAIT] = KS_YELLOW,
        [KS_CLASS_BARRIER] = KS_YELLOW, [KS_CLASS_BRANCH] = KS_CYAN, [KS_CLASS_HINT] = KS_DIM,
    };

    return styles[instruction->kind];
}

bool ks_isa_starts_block(const struct ks_isa_group *group, const struct ks_isa_row *row)
{
    for (size_t k = 0; k < group->count; k++) {
        const struct ks_function *code = group->of[k]->code;

        if (row->of[k] != KS_NO_ID &&
            code->blocks[ks_function_find_block(code, row->of[k])].first == row->of[k])
            return true;
    }
    return false;
}

void ks_isa_unknown_opcodes(const struct ks_function *code, struct ks_strset *found)
{
    for (uint32_t i = ks_function_first_of(code, KS_CLASS_UNKNOWN, false);
         i < code->count && found->count < UNKNOWN_SHOWN; i++)
        if (code->instructions[i].kind == KS_CLASS_UNKNOWN)
            ks_strset_add(found, ks_instruction_mnemonic(&code->instructions[i]));
}
