#include "analysis/isa/result.h"

#include "analysis/isa/findings.h"
#include "base/number.h"
#include "isa/study.h"

/* For SASS that names no target. The report says that it is assumed. */
#define USUAL_SASS_ARCH "sm_80"

/* The compiler keeps this many above those that SASS names; VCC takes two SGPRs. */
enum { SASS_RESERVED = 2, SASS_MOST = 255, VCC_REGISTERS = 2 };

struct ks_isa_chip {
    const char *name;
    bool has_limits;
    struct ks_limits limits;
    struct ks_isa_rules *rules;
};

const struct ks_figure_name ks_figure_names[KS_FIGURE_COUNT] = {
    [KS_FIGURE_INSTRUCTIONS] = {"instructions", "Instructions"},
    [KS_FIGURE_BLOCKS] = {"blocks", "Basic blocks"},
    [KS_FIGURE_LOOPS] = {"loops", "Loops"},
    [KS_FIGURE_LOOP_DEPTH] = {"loop_depth", "Deepest nesting"},
    [KS_FIGURE_VECTOR] = {"vector_regs", "Vector registers"},
    [KS_FIGURE_ACCUM] = {"accum_regs", "Accumulation registers"},
    [KS_FIGURE_SCALAR] = {"scalar_regs", "Scalar registers"},
    [KS_FIGURE_PEAK_VECTOR] = {"peak_live_vector", "Peak live vector"},
    [KS_FIGURE_PEAK_SCALAR] = {"peak_live_scalar", "Peak live scalar"},
    [KS_FIGURE_SPILLED_VECTOR] = {"spilled_vector", "Vector registers spilled"},
    [KS_FIGURE_SPILLED_SCALAR] = {"spilled_scalar", "Scalar registers spilled"},
    [KS_FIGURE_SPILL_STORE_BYTES] = {"spill_store_bytes", "Bytes spilled"},
    [KS_FIGURE_SPILL_LOAD_BYTES] = {"spill_load_bytes", "Bytes reloaded"},
    [KS_FIGURE_SHARED_BYTES] = {"shared_bytes", "Static shared bytes"},
    [KS_FIGURE_SCRATCH_BYTES] = {"scratch_bytes", "Scratch bytes"},
    [KS_FIGURE_NAMED_BARRIERS] = {"named_barriers", "Named barriers"},
    [KS_FIGURE_WAVES] = {"waves", "Waves"},
    [KS_FIGURE_OCCUPANCY_PCT] = {"occupancy_pct", "Occupancy %"},
};

const char *const ks_isa_notes[KS_NOTE_COUNT] = {
    [KS_NOTE_TRUNCATED] = "The text is cut off, so only what it states is reported.",
    [KS_NOTE_EMPTY] = "There is no code under this name.",
    [KS_NOTE_NOT_UNDERSTOOD] = "The code is macros, raw words or unknown opcodes, and was not "
                               "analysed. As a file of its own, it can go through llvm-mc.",
    [KS_NOTE_UNKNOWN_OPCODES] =
        "Some opcodes are unknown; each is taken to write its first operand.",
    [KS_NOTE_LOST_BRANCHES] = "The targets of some branches are not in the listing, so loops and "
                              "live registers may be missed.",
    [KS_NOTE_NO_END] = "The code does not end with an exit or a return; it may be only a part.",
    [KS_NOTE_ARCH_ASSUMED] =
        "The listing names no chip; " USUAL_SASS_ARCH " is assumed. --arch changes that.",
    [KS_NOTE_ARCH_KEPT] = "The listing names its own chip, so --arch does not apply to it.",
    [KS_NOTE_NO_ARCH] = "The listing names no chip; give --arch for its occupancy.",
    [KS_NOTE_NO_LIMITS] = "The catalog has no limits for this chip, so there is no occupancy.",
    [KS_NOTE_SPILLS_INFERRED] =
        "The listing does not mark spills; they were told from stack arrays "
        "by how they are addressed.",
    [KS_NOTE_OVER_ALLOCATED] = "The descriptor's next_free_vgpr asks for more registers than the "
                               "code uses, and that sets the occupancy.",
    [KS_NOTE_CANNOT_LAUNCH] = "Not even one group fits: the kernel cannot launch like this.",
    [KS_NOTE_PAST_BOUNDS] =
        "It was compiled for smaller groups than --group-size, and cannot launch so.",
    [KS_NOTE_MORE_FUNCTIONS] = "The cell holds several functions; this is its first kernel.",
};

const char *ks_reading_name(enum ks_reading reading)
{
    static const char *const names[] = {"complete", "truncated", "empty", "not_understood"};

    return names[reading];
}

void ks_isa_analyser_free(struct ks_isa_analyser *analyser)
{
    KS_EACH (chip, analyser->chips)
        ks_isa_rules_free(chip->rules);
    free(analyser->chips.at);
    ks_strset_free(&analyser->spellings);
    free(analyser->chip_indexes.at);
}

/* Finds or adds its entry. Chips that the catalog lacks share one for each instruction set. */
static int load_chip(struct ks_isa_analyser *analyser, enum ks_isa isa, const char *arch,
                     size_t *index, struct ks_error *err)
{
    struct ks_isa_chip chip = {.has_limits = ks_limits_are_listed(analyser->catalog, arch)};

    if (chip.has_limits && ks_limits_load(&chip.limits, analyser->catalog, arch, err))
        return -1;
    chip.name = chip.has_limits ? chip.limits.arch : ks_isa_names[isa];
    for (*index = 0; *index < analyser->chips.count; ++*index)
        if (!strcmp(analyser->chips.at[*index].name, chip.name))
            return 0;
    if (!(chip.rules = ks_isa_rules_load(analyser->catalog, isa, chip.name, err)))
        return -1;
    KS_PUSH(analyser->chips, chip);
    return 0;
}

static struct ks_isa_chip *find_chip(struct ks_isa_analyser *analyser, enum ks_isa isa,
                                     const char *arch, struct ks_error *err)
{
    const char *spelling = arch ? arch : ks_isa_names[isa];
    uint32_t id = ks_strset_find(&analyser->spellings, ks_str_of(spelling));
    size_t index;

    if (id != KS_NO_ID)
        return &analyser->chips.at[analyser->chip_indexes.at[id]];
    if (load_chip(analyser, isa, spelling, &index, err))
        return NULL;
    ks_strset_add(&analyser->spellings, ks_str_of(spelling));
    KS_PUSH(analyser->chip_indexes, index);
    return &analyser->chips.at[index];
}

static void note_if(struct ks_isa_result *result, enum ks_isa_note note, bool applies)
{
    result->notes |= (unsigned)applies << note;
}

static void choose_arch(struct ks_isa_result *result, const struct ks_isa_options *options)
{
    const struct ks_function *code = result->code;
    const char *given = options->arch[code->isa];

    result->arch = code->arch ? code->arch : given;
    note_if(result, KS_NOTE_ARCH_KEPT, given && strncmp(given, result->arch, strlen(given)) != 0);
    if (result->arch)
        return;
    result->arch = code->isa == KS_ISA_SASS ? USUAL_SASS_ARCH : NULL;
    note_if(result, result->arch ? KS_NOTE_ARCH_ASSUMED : KS_NOTE_NO_ARCH, true);
}

static double fact(const struct ks_function *code, enum ks_stated which)
{
    return code->facts[which] == KS_UNSTATED ? KS_ABSENT : code->facts[which];
}

static double either(double first, double second)
{
    return isnan(first) ? second : first;
}

/* AMD's metadata gives one total, which takes in the AGPRs. */
static void split_total(const struct ks_function *code, const struct ks_limits *limits,
                        double *vector, double *accum)
{
    double total = fact(code, KS_STATED_VECTOR_TOTAL), offset = fact(code, KS_STATED_ACCUM_OFFSET);

    if (isnan(*accum) && offset < total)
        *accum = total - offset;
    *accum = either(*accum, code->named_accum);
    if (*accum == 0 || (!limits->accum_granule && total > *accum))
        *vector = total;
    else if (limits->accum_granule && total - *accum >= code->named_vector + limits->accum_granule)
        *vector = total - *accum;
    else
        *vector = code->named_vector;
}

static void find_registers(struct ks_isa_result *result, const struct ks_limits *limits)
{
    const struct ks_function *code = result->code;
    double *figures = result->figures;
    double vector = fact(code, KS_STATED_VECTOR), accum = fact(code, KS_STATED_ACCUM);
    unsigned named = code->named_vector, reserved = 0;

    if (isnan(vector) && code->facts[KS_STATED_VECTOR_TOTAL] != KS_UNSTATED)
        split_total(code, limits, &vector, &accum);
    result->registers_declared = !isnan(vector);
    figures[KS_FIGURE_VECTOR] = vector;
    figures[KS_FIGURE_ACCUM] = accum;
    figures[KS_FIGURE_SCALAR] = fact(code, KS_STATED_SCALAR);
    if (!ks_isa_is_whole(result))
        return;
    if (code->isa == KS_ISA_SASS)
        named = KS_MIN(named + SASS_RESERVED, SASS_MOST);
    else
        reserved = KS_MAX(limits->scalar_reserved, code->uses_vcc ? VCC_REGISTERS : 0U);
    figures[KS_FIGURE_VECTOR] = either(vector, named);
    figures[KS_FIGURE_ACCUM] = either(accum, code->named_accum);
    figures[KS_FIGURE_SCALAR] = either(figures[KS_FIGURE_SCALAR], code->named_scalar + reserved);
}

static void find_figures(struct ks_isa_result *result, const struct ks_limits *limits)
{
    const struct ks_function *code = result->code;
    double *figures = result->figures, shared = fact(code, KS_STATED_SHARED_BYTES);
    unsigned depth = 0;

    for (size_t i = 0; i < KS_FIGURE_COUNT; i++)
        figures[i] = KS_ABSENT;
    find_registers(result, limits);
    if (limits->listed_with_reserved && shared >= limits->shared_reserved)
        shared -= limits->shared_reserved;
    figures[KS_FIGURE_SHARED_BYTES] = shared;
    figures[KS_FIGURE_NAMED_BARRIERS] = fact(code, KS_STATED_BARRIERS);
    figures[KS_FIGURE_SCRATCH_BYTES] = fact(code, KS_STATED_SCRATCH_BYTES);
    figures[KS_FIGURE_SPILLED_VECTOR] = fact(code, KS_STATED_SPILLED_VECTOR);
    figures[KS_FIGURE_SPILLED_SCALAR] = fact(code, KS_STATED_SPILLED_SCALAR);
    if (!ks_isa_is_whole(result))
        return;
    for (uint32_t i = 0; i < code->loop_count; i++)
        depth = KS_MAX(depth, code->loops[i].depth);
    figures[KS_FIGURE_INSTRUCTIONS] = code->count;
    figures[KS_FIGURE_BLOCKS] = code->block_count;
    if (code->loop_count || !code->lost_branches) {
        figures[KS_FIGURE_LOOPS] = code->loop_count;
        figures[KS_FIGURE_LOOP_DEPTH] = depth;
    }
    figures[KS_FIGURE_PEAK_VECTOR] = code->peak_vector;
    figures[KS_FIGURE_PEAK_SCALAR] = code->peak_scalar;
    figures[KS_FIGURE_SPILL_STORE_BYTES] = code->spill_store_bytes;
    figures[KS_FIGURE_SPILL_LOAD_BYTES] = code->spill_load_bytes;
    figures[KS_FIGURE_SPILLED_VECTOR] =
        either(figures[KS_FIGURE_SPILLED_VECTOR], ceil(code->spill_store_bytes / 4.0));
}

static unsigned amount(double figure)
{
    return isnan(figure) ? 0 : (unsigned)figure;
}

/* The hardware goes by the registers allocated, not used; they count if they cost a wave. */
static void heed_allocation(struct ks_isa_result *result, const struct ks_limits *limits,
                            struct ks_demand *demand)
{
    struct ks_demand allocated = *demand;

    allocated.vector = amount(fact(result->code, KS_STATED_VECTOR_ALLOCATED));
    allocated.accum = 0;
    if (allocated.vector <= demand->vector)
        return;

    struct ks_occupancy occupancy = ks_occupancy_of(limits, &allocated);
    if (occupancy.waves < result->occupancy.waves) {
        result->occupancy = occupancy;
        *demand = allocated;
        note_if(result, KS_NOTE_OVER_ALLOCATED, true);
    }
}

static void find_occupancy(struct ks_isa_result *result, const struct ks_limits *limits,
                           const struct ks_isa_options *options, struct ks_arena *arena)
{
    const struct ks_function *code = result->code;
    double *figures = result->figures;
    struct ks_buf step = {0};
    struct ks_demand demand = {
        .vector = amount(figures[KS_FIGURE_VECTOR]),
        .accum = amount(figures[KS_FIGURE_ACCUM]),
        .scalar = amount(figures[KS_FIGURE_SCALAR]),
        .shared_bytes =
            amount(figures[KS_FIGURE_SHARED_BYTES]) + (unsigned)KS_MAX(options->dynamic_shared, 0),
        .barriers =
            amount(either(fact(code, KS_STATED_BARRIERS), code->mix.of[KS_CLASS_BARRIER] > 0)),
        .group_size =
            options->group_size ? options->group_size : amount(fact(code, KS_STATED_GROUP_SIZE)),
        .max_group_size = amount(fact(code, KS_STATED_MAX_GROUP_SIZE)),
        .wave_size = amount(either(fact(code, KS_STATED_WAVE_SIZE), code->uses_wave64 ? 64 : 0)),
        .cu_mode = !code->facts[KS_STATED_WGP_MODE],
    };
    bool may_use_shared = !ks_isa_is_whole(result) || code->mix.of[KS_CLASS_SHARED];

    result->occupancy = ks_occupancy_of(limits, &demand);
    heed_allocation(result, limits, &demand);
    result->occupancy.upper_bound |= may_use_shared && (options->dynamic_shared == KS_UNSTATED ||
                                                        isnan(figures[KS_FIGURE_SHARED_BYTES]));
    figures[KS_FIGURE_WAVES] = result->occupancy.waves;
    figures[KS_FIGURE_OCCUPANCY_PCT] =
        100.0 * result->occupancy.waves / result->occupancy.max_waves;
    note_if(result, KS_NOTE_CANNOT_LAUNCH, !result->occupancy.groups);
    note_if(result, KS_NOTE_PAST_BOUNDS,
            demand.max_group_size && demand.group_size > demand.max_group_size);
    if (result->occupancy.limiter != KS_LIMIT_HARDWARE &&
        ks_buf_occupancy_step(&step, limits, &demand))
        result->next_step = ks_arena_copy(arena, step.at, step.count);
    ks_buf_free(&step);
}

static void find_notes(struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;

    note_if(result, KS_NOTE_TRUNCATED, code->reading == KS_READ_TRUNCATED);
    note_if(result, KS_NOTE_EMPTY, code->reading == KS_READ_EMPTY);
    note_if(result, KS_NOTE_NOT_UNDERSTOOD, code->reading == KS_READ_NOT_UNDERSTOOD);
    if (!ks_isa_is_whole(result))
        return;
    note_if(result, KS_NOTE_UNKNOWN_OPCODES, code->mix.of[KS_CLASS_UNKNOWN]);
    note_if(result, KS_NOTE_LOST_BRANCHES, code->lost_branches);
    note_if(result, KS_NOTE_NO_END, !code->has_end);
    note_if(result, KS_NOTE_SPILLS_INFERRED,
            code->spill_store_bytes && code->facts[KS_STATED_SPILLS_MARKED] != 1);
}

int ks_isa_analyse(struct ks_isa_analyser *analyser, struct ks_listing *listing,
                   struct ks_function *function, struct ks_isa_result *result, struct ks_error *err)
{
    *result = (struct ks_isa_result){.code = function, .listing = listing};
    choose_arch(result, analyser->options);

    struct ks_isa_chip *chip = find_chip(analyser, function->isa, result->arch, err);
    if (!chip)
        return -1;
    function->arch = result->arch;
    ks_function_study(function, &listing->arena);
    find_figures(result, &chip->limits);
    find_notes(result);
    note_if(result, KS_NOTE_NO_LIMITS, result->arch && !chip->has_limits);
    if (chip->has_limits && !isnan(result->figures[KS_FIGURE_VECTOR]))
        find_occupancy(result, &chip->limits, analyser->options, &listing->arena);
    if (ks_isa_is_whole(result))
        ks_isa_rules_apply(chip->rules, result, &listing->arena);
    return 0;
}
