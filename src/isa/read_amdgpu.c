/*
 * AMDGPU listings: the output of clang, hipcc and Triton, with its kernel descriptors, trailing
 * comments and YAML metadata; and that of llvm-objdump, which llvm-readelf's notes may precede.
 */
#include "isa/read_amdgpu.h"

enum { SOURCE_FILES = 256 };

enum region { CODE, DATA, METADATA, MACRO, COMMENT };

struct amdgpu {
    struct ks_reader *r;
    struct ks_amdgpu_state state;
    enum region region, around; /* where the line is, and where the last three return to */
    struct ks_str descriptor;   /* the kernel whose descriptor is open */

    /* The metadata of one kernel, which gives its name midway. */
    size_t kernel_indent;
    struct ks_str kernel_name;
    struct ks_stated_facts kernel;
    bool in_group_size;

    const char *files[SOURCE_FILES];
};

struct key {
    const char *name;
    enum ks_stated fact;
};

static const struct key comment_keys[] = {
    {"NumVgprs", KS_STATED_VECTOR},
    {"NumAgprs", KS_STATED_ACCUM},
    {"TotalNumSgprs", KS_STATED_SCALAR},
    {"NumSgprs", KS_STATED_SCALAR},
    {"ScratchSize", KS_STATED_SCRATCH_BYTES},
    {"LDSByteSize", KS_STATED_SHARED_BYTES},
    {0},
};

static const struct key descriptor_keys[] = {
    {".amdhsa_group_segment_fixed_size", KS_STATED_SHARED_BYTES},
    {".amdhsa_private_segment_fixed_size", KS_STATED_SCRATCH_BYTES},
    {".amdhsa_next_free_vgpr", KS_STATED_VECTOR_ALLOCATED},
    {".amdhsa_accum_offset", KS_STATED_ACCUM_OFFSET},
    {".amdhsa_workgroup_processor_mode", KS_STATED_WGP_MODE},
    {0},
};

static const struct key metadata_keys[] = {
    {".vgpr_count", KS_STATED_VECTOR_TOTAL},
    {".agpr_count", KS_STATED_ACCUM},
    {".sgpr_count", KS_STATED_SCALAR},
    {".group_segment_fixed_size", KS_STATED_SHARED_BYTES},
    {".private_segment_fixed_size", KS_STATED_SCRATCH_BYTES},
    {".max_flat_workgroup_size", KS_STATED_MAX_GROUP_SIZE},
    {".wavefront_size", KS_STATED_WAVE_SIZE},
    {".workgroup_processor_mode", KS_STATED_WGP_MODE},
    {".vgpr_spill_count", KS_STATED_SPILLED_VECTOR},
    {".sgpr_spill_count", KS_STATED_SPILLED_SCALAR},
    {0},
};

static const struct key *find_key(const struct key *keys, struct ks_str name)
{
    for (; keys->name; keys++)
        if (ks_str_is(name, keys->name))
            return keys;
    return NULL;
}

static struct ks_str name_at(const char *p)
{
    p = ks_skip_blanks(p);
    return ks_word_at(p + (*p == '"' || *p == '\''));
}

static void read_arch(struct ks_reader *r, struct ks_str line)
{
    const char *number = ks_after(line, "gfx");

    if (number)
        ks_reader_set_arch(r, ks_word_at(number - 3));
}

static void enter(struct amdgpu *a, enum region region)
{
    a->around = a->region;
    a->region = region;
}

static void end_kernel(struct amdgpu *a)
{
    struct ks_stated_facts *facts =
        a->kernel_name.size ? ks_reader_facts(a->r, a->kernel_name) : NULL;

    for (size_t i = 0; i < KS_STATED_COUNT; i++) {
        if (facts && a->kernel.of[i] != KS_UNSTATED)
            facts->of[i] = a->kernel.of[i];
        a->kernel.of[i] = KS_UNSTATED;
    }
    a->kernel_name.size = 0;
}

/* The three sizes stand on this line or the next ones. */
static void multiply_group_size(struct amdgpu *a, const char *p, const char *end)
{
    int32_t *size = &a->kernel.of[KS_STATED_GROUP_SIZE];

    for (; p < end; p++) {
        if (ks_is_digit(*p)) {
            uint64_t product = (uint64_t)KS_MAX(*size, 1) * ks_scan_decimal(&p);

            *size = (int32_t)KS_MIN(product, INT32_MAX);
        }
    }
}

/* Only the keys at the depth of a kernel matter: those of its arguments lie deeper. */
static void read_metadata(struct amdgpu *a, struct ks_str line)
{
    const char *p = ks_skip_blanks(line.at);
    bool is_item = p[0] == '-' && p[1] == ' ';
    struct ks_str key = ks_word_at(is_item ? ks_skip_blanks(p + 1) : p);
    size_t indent = (size_t)(key.at - line.at);

    if (ks_str_is(key, ".end_amdgpu_metadata") || ks_str_is(key, "...")) {
        end_kernel(a);
        a->region = a->around;
    } else if (ks_str_is(key, "amdhsa.target")) {
        read_arch(a->r, line);
    } else if (*key.at == '.' && *ks_end_of(key) == ':') {
        const struct key *known = find_key(metadata_keys, key);

        a->kernel_indent = a->kernel_indent ? a->kernel_indent : indent;
        if (indent != a->kernel_indent)
            return;
        if (is_item)
            end_kernel(a);
        if (known)
            ks_facts_set(&a->kernel, known->fact, ks_end_of(key) + 1);
        if (ks_str_is(key, ".name"))
            a->kernel_name = name_at(ks_end_of(key) + 1);
        a->in_group_size = ks_str_is(key, ".reqd_workgroup_size");
    } else if (!is_item) {
        a->in_group_size = false;
    }
    if (a->in_group_size)
        multiply_group_size(a, p, ks_end_of(line));
}

static void begin_metadata(struct amdgpu *a)
{
    ks_reader_close(a->r);
    enter(a, METADATA);
    end_kernel(a);
    a->kernel_indent = 0;
}

/* The comments that follow a function speak of it, and show that its spills have theirs too. */
static void read_trailer(struct ks_reader *r, const char *p)
{
    struct ks_str word = ks_word_at(ks_skip_blanks(p));
    const struct key *key = *ks_end_of(word) == ':' ? find_key(comment_keys, word) : NULL;
    size_t count = r->listing->functions.count;

    if (key && count) {
        struct ks_stated_facts *facts =
            ks_reader_facts(r, ks_str_of(r->listing->functions.at[count - 1].name));

        ks_facts_set(facts, key->fact, ks_end_of(word) + 1);
        facts->of[KS_STATED_SPILLS_MARKED] = 1;
    }
}

static void read_descriptor(struct amdgpu *a, struct ks_str word)
{
    const struct key *key = find_key(descriptor_keys, word);
    const char *value = ks_skip_blanks(ks_end_of(word));

    if (ks_str_is(word, ".amdhsa_kernel"))
        a->descriptor = name_at(value);
    else if (a->descriptor.size && key)
        ks_facts_set(ks_reader_facts(a->r, a->descriptor), key->fact, value);
    else if (a->descriptor.size && ks_str_is(word, ".amdhsa_wavefront_size32"))
        ks_reader_facts(a->r, a->descriptor)->of[KS_STATED_WAVE_SIZE] = *value == '0' ? 64 : 32;
}

/* `.file 1 "folder" "name"` and `.loc 1 214 67`. */
static void read_source(struct amdgpu *a, bool is_file, const char *p, const char *end)
{
    unsigned file = ks_scan_decimal(&p);
    const char *close = is_file ? memrchr(p, '"', (size_t)(end - p)) : NULL;
    const char *open = close ? memrchr(p, '"', (size_t)(close - p)) : NULL;

    p = ks_skip_blanks(p);
    if (!is_file)
        ks_reader_set_source(a->r, file < SOURCE_FILES ? a->files[file] : NULL,
                             ks_scan_decimal(&p));
    else if (open && file < SOURCE_FILES)
        a->files[file] = ks_arena_copy(&a->r->listing->arena, open + 1, (size_t)(close - open - 1));
}

static bool is_among(struct ks_str word, const char *const *words)
{
    for (; *words; words++)
        if (ks_str_is(word, *words))
            return true;
    return false;
}

static void mark_function(struct ks_reader *r, struct ks_str name)
{
    ks_reader_symbol(r, name)->is_function = true;
    r->has_function_symbols = true;
}

static void read_instruction(struct amdgpu *a, struct ks_str mnemonic, const char *end)
{
    const struct ks_opcode *opcode = ks_opcodes_find(a->r->opcodes, mnemonic);

    if (opcode->kind == KS_CLASS_UNKNOWN &&
        (!a->r->function || *ks_skip_blanks(ks_end_of(mnemonic)) == '='))
        return; /* prose above the code, or a symbol being set */
    ks_read_amdgpu_instruction(a->r, &a->state, mnemonic, opcode, end);
}

static void read_directive(struct amdgpu *a, struct ks_str word, struct ks_str line)
{
    static const char *const raw[] = {".long", ".int", ".inst", ".quad", ".short", ".byte", NULL};
    static const char *const expanding[] = {".rept",  ".irp",    ".irpc",    ".if",
                                            ".ifdef", ".ifndef", ".include", NULL};
    struct ks_reader *r = a->r;
    const char *p = ks_skip_blanks(ks_end_of(word));

    if (ks_str_is(word, ".loc") || ks_str_is(word, ".file")) {
        read_source(a, word.size > 4, p, ks_end_of(line));
    } else if (ks_str_starts(word, ".amdhsa_")) {
        read_descriptor(a, word);
    } else if (ks_str_is(word, ".text") || ks_str_is(word, ".section")) {
        a->region = word.size == 5 || ks_str_starts(name_at(p), ".text") ? CODE : DATA;
    } else if (ks_str_is(word, ".rodata") || ks_str_is(word, ".data") || ks_str_is(word, ".bss")) {
        a->region = DATA;
    } else if (ks_str_is(word, ".type") && ks_after(line, "function")) {
        mark_function(r, name_at(p));
    } else if (ks_str_is(word, ".amdgcn_target")) {
        read_arch(r, line);
    } else if (ks_str_is(word, ".amdgpu_metadata")) {
        begin_metadata(a);
    } else if (ks_str_is(word, ".macro")) {
        r->uses_macros = true;
        enter(a, MACRO);
    } else if (is_among(word, expanding)) {
        r->uses_macros = true;
    } else if (a->region == CODE && r->function && is_among(word, raw)) {
        read_instruction(a, word, ks_end_of(line));
        r->listing->needs_assembler |= !r->function->has_addresses;
    }
}

static void read_label(struct amdgpu *a, struct ks_str name)
{
    size_t functions = a->r->listing->functions.count;

    if (ks_str_starts(name, ".Lfunc_end"))
        ks_reader_close(a->r);
    else if (a->region == CODE && name.size && !ks_str_starts(name, ".Ltmp"))
        ks_reader_label(a->r, name);
    if (functions != a->r->listing->functions.count)
        a->state = (struct ks_amdgpu_state){0};
}

/* llvm-objdump's `0000002d00 <saxpy>:`, `<L0>:`, or a row of its symbol table. */
static void read_symbol(struct amdgpu *a, struct ks_str line)
{
    const char *open = memchr(line.at, '<', line.size);

    line = ks_str_trim(line);
    if (open && ks_str_ends(line, ">:")) {
        read_label(a, ks_between(open + 1, ks_end_of(line) - 2));
    } else if (ks_after(line, " F .text")) {
        const char *space = memrchr(line.at, ' ', line.size);

        mark_function(a->r, ks_between(space + 1, ks_end_of(line)));
    }
}

static void read_statements(struct amdgpu *a, struct ks_str line)
{
    for (const char *p = line.at, *end = ks_end_of(line); p;) {
        struct ks_str word = ks_word_at(ks_skip_blanks(p));

        p = NULL;
        if (word.size && *ks_end_of(word) == ':') {
            if (ks_str_is(word, "amdhsa.kernels"))
                begin_metadata(a);
            else if (!ks_str_starts(ks_between(ks_end_of(word), end), ":\tfile format")) {
                read_label(a, word);
                p = ks_end_of(word) + 1;
            }
        } else if (*word.at == '.') {
            read_directive(a, word, line);
        } else if (ks_is_digit(*word.at) || *word.at == '<') {
            read_symbol(a, line);
        } else if (word.size) {
            if (*word.at == 'D' && ks_str_starts(line, "Disassembly of section")) {
                ks_reader_close(a->r);
                a->region = ks_after(line, " .text") ? CODE : DATA;
            } else if (a->region == CODE) {
                read_instruction(a, word, end);
            }
        } else if (*word.at == ';') {
            read_trailer(a->r, word.at + 1);
        } else if (word.at[0] == '/' && word.at[1] == '*') {
            if (!(p = ks_after(ks_between(word.at + 2, end), "*/")))
                enter(a, COMMENT);
        }
    }
}

void ks_read_amdgpu(struct ks_reader *r, struct ks_str text)
{
    struct amdgpu a = {.r = r};

    while (text.size) {
        struct ks_str line = ks_str_cut(&text, '\n');

        r->line++;
        if (a.region <= DATA)
            read_statements(&a, line);
        else if (a.region == METADATA)
            read_metadata(&a, line);
        else if (ks_after(line, a.region == MACRO ? ".endm" : "*/"))
            a.region = a.around;
    }
    end_kernel(&a);
}
