/* SASS listings: the output of nvdisasm, with its attribute sections, cuobjdump and CuAssembler. */
#include "isa/read_sass.h"

enum attribute { IGNORED, REGISTERS, FRAME, MAX_THREADS, THREADS, BARRIERS, ANNOTATIONS };

static const char *const attribute_names[] = {
    [REGISTERS] = "REGCOUNT", [FRAME] = "FRAME_SIZE",      [MAX_THREADS] = "MAX_THREADS",
    [THREADS] = "REQNTID",    [BARRIERS] = "NUM_BARRIERS", [ANNOTATIONS] = "ANNOTATIONS",
};

struct sass {
    struct ks_reader *r;
    struct ks_sass_state state;
    enum { CODE, INFO, SHARED, DATA } section;
    struct ks_str subject; /* the function that the section or the attribute speaks of */

    /* An attribute is a format, a number and a size or value of two bytes; then words. */
    enum attribute attribute;
    KS_VEC(uint8_t) bytes;
};

static uint32_t word_of(const struct sass *s, size_t index)
{
    const uint8_t *b = s->bytes.at + 4 + 4 * index;

    return s->bytes.count < 8 + 4 * index ? 0
                                          : b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24;
}

static int32_t amount(uint64_t value)
{
    return (int32_t)KS_MIN(value, INT32_MAX);
}

static void note_spills(struct sass *s, struct ks_stated_facts *facts)
{
    enum { SPILL_OR_REFILL = 1 };

    facts->first_spill = (uint32_t)s->r->spill_addresses.count;
    facts->spill_count = 0;
    for (size_t i = 0; word_of(s, i) == SPILL_OR_REFILL; i += 2, facts->spill_count++)
        KS_PUSH(s->r->spill_addresses, word_of(s, i + 1));
    if (facts->spill_count)
        facts->of[KS_STATED_SPILLS_MARKED] = 1;
}

static void end_attribute(struct sass *s)
{
    if (s->attribute && s->subject.size && s->bytes.count > 2) {
        struct ks_stated_facts *facts = ks_reader_facts(s->r, s->subject);

        if (s->attribute == REGISTERS || s->attribute == FRAME)
            facts->of[s->attribute == FRAME ? KS_STATED_SCRATCH_BYTES : KS_STATED_VECTOR] =
                amount(word_of(s, 1));
        else if (s->attribute == BARRIERS)
            facts->of[KS_STATED_BARRIERS] = s->bytes.at[2];
        else if (s->attribute == ANNOTATIONS)
            note_spills(s, facts);
        else
            facts->of[s->attribute == THREADS ? KS_STATED_GROUP_SIZE : KS_STATED_MAX_GROUP_SIZE] =
                amount((uint64_t)word_of(s, 0) * word_of(s, 1) * word_of(s, 2));
    }
    s->attribute = IGNORED;
    s->bytes.count = 0;
}

static void read_values(struct sass *s, struct ks_str values, unsigned size)
{
    const char *index = ks_after(values, "index@");

    if (index)
        s->subject = ks_word_at(index + (*index == '('));
    while (values.size) {
        const char *p = ks_skip_blanks(ks_str_cut(&values, ',').at);
        uint64_t value = (uint64_t)ks_scan_integer(&p);

        for (unsigned i = 0; i < size; i++)
            KS_PUSH(s->bytes, (uint8_t)(value >> 8 * i));
    }
}

static void open_function(struct sass *s, struct ks_str name)
{
    ks_reader_open(s->r, name);
    s->r->has_function_symbols = true;
    s->state = (struct ks_sass_state){0};
    s->section = CODE;
    s->subject = name;
}

static bool take_prefix(struct ks_str *name, const char *prefix)
{
    if (!ks_str_starts(*name, prefix))
        return false;
    *name = ks_str_skip(*name, strlen(prefix));
    return true;
}

static void read_section(struct sass *s, const char *p)
{
    struct ks_str name = ks_word_at(p + (*p == '"'));

    end_attribute(s);
    ks_reader_close(s->r);
    if (take_prefix(&name, ".text.")) {
        open_function(s, name);
        return;
    }
    s->section = take_prefix(&name, ".nv.info")     ? INFO
                 : take_prefix(&name, ".nv.shared") ? SHARED
                                                    : DATA;
    s->subject = take_prefix(&name, ".") ? name : (struct ks_str){0};
    /* A listing that has attributes has every section, so with no .nv.shared the size is 0. */
    if (s->section == INFO && s->subject.size) {
        int32_t *shared = &ks_reader_facts(s->r, s->subject)->of[KS_STATED_SHARED_BYTES];

        *shared = KS_MAX(*shared, 0);
    }
}

static void read_fact(struct sass *s, struct ks_str line, const char *key, enum ks_stated fact)
{
    const char *value = ks_after(line, key);

    if (value && s->subject.size)
        ks_facts_set(ks_reader_facts(s->r, s->subject), fact, value);
}

static void read_arch(struct sass *s, struct ks_str line)
{
    const char *name = ks_after(line, "sm_"), *flag = ks_after(line, "EF_CUDA_SM");
    char arch[16] = "sm_";

    if (name) {
        ks_reader_set_arch(s->r, ks_word_at(name - 3));
    } else if (flag && !s->r->arch) {
        memcpy(arch + 3, flag, KS_MIN(strspn(flag, "0123456789"), sizeof arch - 4));
        ks_reader_set_arch(s->r, ks_str_of(arch));
    }
}

static void read_directive(struct sass *s, struct ks_str word, struct ks_str line)
{
    const char *p = ks_skip_blanks(ks_end_of(word));

    if (ks_str_is(word, ".section")) {
        read_section(s, p);
    } else if (ks_str_starts(word, ".section") && s->section == CODE) {
        read_fact(s, line, "SHI_REGISTERS=", KS_STATED_VECTOR);
        read_fact(s, line, "SHF_BARRIERS=", KS_STATED_BARRIERS);
    } else if (ks_str_is(word, ".target") || ks_str_is(word, ".headerflags")) {
        read_arch(s, line);
    } else if (ks_str_starts(word, "....")) { /* cuobjdump's end of a function */
        ks_reader_close(s->r);
    } else if (s->section == SHARED && s->subject.size && ks_str_is(word, ".zero")) {
        int32_t *shared = &ks_reader_facts(s->r, s->subject)->of[KS_STATED_SHARED_BYTES];

        *shared = amount((uint64_t)KS_MAX(*shared, 0) + (uint64_t)ks_scan_integer(&p));
    } else if (s->attribute) {
        unsigned size = ks_str_is(word, ".word")    ? 4
                        : ks_str_is(word, ".short") ? 2
                                                    : ks_str_is(word, ".byte");

        read_values(s, ks_between(p, ks_end_of(line)), size);
    }
}

/* An attribute's name, the flags that CuAssembler keeps, or `//## File "a.cu", line 7`. */
static void read_comment(struct sass *s, struct ks_str comment)
{
    const char *attribute = ks_after(comment, "nvinfo : EIATTR_");
    const char *file = ks_after(comment, "## File \""), *line = ks_after(comment, "\", line ");

    if (attribute) {
        end_attribute(s);
        for (enum attribute a = REGISTERS; a < KS_COUNT(attribute_names); a++)
            if (ks_str_is(ks_word_at(attribute), attribute_names[a]))
                s->attribute = a;
    } else if (file && line > file + strlen("\", line ")) {
        size_t size = (size_t)(line - file) - strlen("\", line ");

        ks_reader_set_source(s->r, ks_arena_copy(&s->r->listing->arena, file, size),
                             ks_scan_decimal(&line));
    } else if (ks_after(comment, ".headerflags")) {
        read_arch(s, comment);
    }
}

/* cuobjdump's own lines. Returns whether this is one. */
static bool read_heading(struct sass *s, struct ks_str word, struct ks_str line)
{
    const char *p = ks_skip_blanks(ks_end_of(word));

    if (ks_str_is(word, "Function")) {
        if (*p == ':')
            open_function(s, ks_str_trim(ks_between(p + 1, ks_end_of(line))));
        else
            s->subject = ks_word_at(p);
    } else if (ks_str_is(word, "Fatbin")) {
        ks_reader_close(s->r);
        s->section = DATA;
    } else if (ks_str_is(word, "code") || ks_str_is(word, "arch")) {
        read_arch(s, line);
    } else if (ks_str_is(word, "REG")) {
        read_fact(s, line, "REG:", KS_STATED_VECTOR);
        read_fact(s, line, "STACK:", KS_STATED_SCRATCH_BYTES);
        read_fact(s, line, "SHARED:", KS_STATED_SHARED_BYTES);
    } else if (ks_str_is(word, "Resource")) {
        s->section = DATA;
    } else {
        return false;
    }
    return true;
}

/* Skips CuAssembler's control codes and any address, and returns what follows. */
static const char *read_prefix(struct sass *s, const char *p, const char *end)
{
    const char *close = *p == '[' ? memchr(p, ']', (size_t)(end - p)) : NULL;

    if (close)
        p = ks_skip_blanks(close + 1);
    if (p[0] != '/' || p[1] != '*')
        return p;
    p += 2;

    uint64_t address = ks_scan_hex(&p);
    if (p[0] != '*' || p[1] != '/')
        return end;
    s->state.address = address;
    if (s->r->function)
        s->r->function->has_addresses = true;
    return ks_skip_blanks(p + 2);
}

static void read_line(struct sass *s, struct ks_str line)
{
    const char *end = ks_end_of(line);
    const char *p = read_prefix(s, ks_skip_blanks(line.at), end);

    if (p >= end)
        return;
    if (*p == '@' && s->section == CODE) {
        ks_read_sass_instruction(s->r, &s->state, p, end);
        return;
    }

    struct ks_str word = ks_word_at(p);
    size_t functions = s->r->listing->functions.count;
    if (p[0] == '/' && p[1] == '/') {
        read_comment(s, line);
    } else if (!word.size ||
               ((*p >= 'a' || p[1] >= 'a' || *p == 'R') && read_heading(s, word, line))) {
        return;
    } else if (*ks_end_of(word) == ':') {
        if (s->section == CODE && take_prefix(&word, ".text.")) /* all that a static kernel has */
            ks_reader_symbol(s->r, word)->is_function = true;
        if (s->section == CODE && word.size)
            ks_reader_label(s->r, word);
        if (functions != s->r->listing->functions.count)
            s->state = (struct ks_sass_state){0};
    } else if (*p == '.') {
        read_directive(s, word, line);
    } else if (s->section == CODE) {
        ks_read_sass_instruction(s->r, &s->state, p, end);
    }
}

void ks_read_sass(struct ks_reader *r, struct ks_str text)
{
    struct sass s = {.r = r};

    while (text.size) {
        r->line++;
        read_line(&s, ks_str_cut(&text, '\n'));
    }
    end_attribute(&s);
    free(s.bytes.at);
}
