/* Tells which instruction set a text holds, and whether it is whole, and runs its reader. */
#include "base/text.h"
#include "isa/reader.h"

/* A listing keeps its arrays for the next text, unless they have grown past this. */
enum { KEPT_INSTRUCTIONS = 1 << 15 };
enum { DETECTED_LINES = 50000 };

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
    listing->needs_assembler = listing->truncated = false;
    ks_strset_free(&listing->names);
    ks_arena_free(&listing->arena);
}

void ks_listing_free(struct ks_listing *listing)
{
    ks_listing_clear(listing);
    free(listing->functions.at);
    free(listing->sources.at);
    free(listing->instructions.at);
    free(listing->operands.at);
    *listing = (struct ks_listing){0};
}

struct ks_str ks_listing_clean(char *text, size_t size)
{
    size = ks_text_unstyle(text, size);
    text[size] = '\0';

    struct ks_str trimmed = ks_str_trim((struct ks_str){text, size});
    if (!memchr(trimmed.at, '\n', trimmed.size))
        for (char *c = text; (c = memchr(c, '\r', (size_t)(text + size - c)));)
            *c = '\n';
    return (struct ks_str){text, size};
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

/* KS_ISA_COUNT if the text is neither. */
static enum ks_isa isa_of_text(struct ks_listing *listing, struct ks_str text)
{
    enum ks_isa isa = KS_ISA_COUNT;

    for (size_t lines = 0; text.size && isa == KS_ISA_COUNT && lines < DETECTED_LINES; lines++)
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

void ks_listing_parse(struct ks_listing *listing, struct ks_str text, enum ks_isa isa)
{
    struct ks_reader r = {.listing = listing, .source = KS_NO_ID};
    bool truncated = cut_off(&text);

    ks_listing_clear(listing);
    text = ks_str_without_bom(text);
    r.isa = isa_of_text(listing, text);

    bool is_foreign = r.isa == KS_ISA_COUNT && ks_str_trim(text).size;
    r.isa = r.isa == KS_ISA_COUNT ? isa : r.isa;
    if (r.isa == KS_ISA_COUNT)
        return;
    r.opcodes = &listing->opcodes[r.isa];
    KS_RESERVE(listing->instructions, 1);
    KS_RESERVE(listing->operands, 1);
    (r.isa == KS_ISA_SASS ? ks_read_sass : ks_read_amdgpu)(&r, text);
    listing->truncated = truncated;
    truncated &= r.function || !listing->functions.count;
    ks_reader_finish(&r);

    struct ks_function *last = &listing->functions.at[listing->functions.count - 1];
    if (truncated)
        last->reading = KS_READ_TRUNCATED;
    else if (is_foreign && last->reading == KS_READ_EMPTY)
        last->reading = KS_READ_NOT_UNDERSTOOD;
}
