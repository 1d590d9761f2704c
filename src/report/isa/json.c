/* `kernscope isa --format json`, for files and for corpora. docs/isa.md lists the fields. */
#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "isa/counts.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"

static void put_figure(struct ks_json *json, const struct ks_isa_result *result,
                       enum ks_figure figure)
{
    ks_json_number(json, ks_figure_names[figure].key, result->figures[figure]);
}

static void put_text(struct ks_json *json, const char *key, struct ks_buf *text)
{
    ks_json_string(json, key, ks_buf_text(text));
    ks_buf_free(text);
}

static void put_place(struct ks_json *json, const struct ks_isa_result *result,
                      uint32_t instruction)
{
    const struct ks_instruction *at = &result->code->instructions[instruction];

    ks_json_uint(json, "index", instruction);
    if (!result->disassembled)
        ks_json_uint(json, "line", at->line);
    if (result->code->has_addresses)
        ks_json_uint(json, "address", at->address);
}

static void put_instruction(struct ks_json *json, const struct ks_isa_result *result,
                            uint32_t index)
{
    const struct ks_instruction *at = &result->code->instructions[index];
    struct ks_buf text = {0};

    put_place(json, result, index);
    ks_buf_add(&text, at->text, at->size);
    put_text(json, "text", &text);
}

/* Every class is given; of the other counts, only those above zero. */
static void put_mix(struct ks_json *json, const struct ks_mix *mix)
{
    ks_json_open_flat(json, "mix", '{');
    for (unsigned i = 0; i < KS_CLASS_COUNT; i++)
        ks_json_uint(json, ks_class_names[i], mix->of[i]);
    ks_json_close(json, '}');
    ks_json_open_flat(json, "counts", '{');
    for (unsigned i = KS_CLASS_COUNT; i < KS_TALLY_SIZE; i++)
        if (mix->of[i])
            ks_json_uint(json, ks_tally_name(i), mix->of[i]);
    ks_json_close(json, '}');
}

static void put_accesses(struct ks_json *json, const struct ks_function *code)
{
    struct ks_accesses accesses = ks_function_accesses(code);

    ks_json_open_flat(json, "accesses", '[');
    for (size_t kind = 0; kind < KS_ACCESS_KINDS; kind++) {
        for (size_t w = 0; w < KS_WIDTHS; w++) {
            if (!accesses.of[kind][w])
                continue;
            ks_json_open(json, NULL, '{');
            ks_json_string(json, "kind", ks_access_names[kind]);
            ks_json_uint(json, "bytes", ks_widths[w]);
            ks_json_uint(json, "count", accesses.of[kind][w]);
            ks_json_close(json, '}');
        }
    }
    ks_json_close(json, ']');
}

static double index_or_absent(uint32_t index)
{
    return index == KS_NO_ID ? KS_ABSENT : index;
}

static void put_loops(struct ks_json *json, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;

    ks_json_open(json, "loop_details", '[');
    for (const struct ks_loop *loop = code->loops; loop < code->loops + code->loop_count; loop++) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "label", code->blocks[loop->header].label);
        put_place(json, result, code->blocks[loop->header].first);
        ks_json_uint(json, "depth", loop->depth);
        ks_json_number(json, "parent", index_or_absent(loop->parent));
        ks_json_uint(json, "blocks", loop->blocks);
        ks_json_uint(json, "instructions", loop->mix.instructions);
        ks_json_uint(json, "peak_live_vector", loop->peak_live_vector);
        put_mix(json, &loop->mix);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

/* `output`, if not NULL, is what `json` writes to. */
static void put_listing(struct ks_json *json, const struct ks_isa_result *result,
                        struct ks_output *output)
{
    const struct ks_function *code = result->code;
    struct ks_buf remark = {0};

    ks_json_open(json, "listing", '[');
    for (uint32_t b = 0; b < code->block_count; b++) {
        for (uint32_t i = code->blocks[b].first; i < code->blocks[b].end; i++) {
            ks_json_open_flat(json, NULL, '{');
            put_instruction(json, result, i);
            ks_json_string(json, "class", ks_class_names[code->instructions[i].kind]);
            ks_json_uint(json, "block", b);
            ks_json_number(json, "loop", index_or_absent(code->blocks[b].loop));
            ks_json_uint(json, "live_vector", code->instructions[i].live_vector);
            ks_json_uint(json, "live_scalar", code->instructions[i].live_scalar);
            remark.count = 0;
            ks_isa_put_remark(&remark, result, i);
            ks_json_string(json, "remark", ks_buf_text(&remark));
            ks_json_close(json, '}');
            if (output)
                ks_isa_flush(output);
        }
    }
    ks_json_close(json, ']');
    ks_buf_free(&remark);
}

static void put_occupancy(struct ks_json *json, const struct ks_isa_result *result)
{
    const struct ks_occupancy *occupancy = &result->occupancy;
    bool known = !isnan(result->figures[KS_FIGURE_WAVES]);

    ks_json_open_flat(json, "occupancy", '{');
    ks_json_number(json, result->code->isa == KS_ISA_SASS ? "warps_per_sm" : "waves_per_simd",
                   result->figures[KS_FIGURE_WAVES]);
    ks_json_string(json, "limiter", known ? ks_limiter_key(occupancy->limiter) : NULL);
    if (known) {
        ks_json_uint(json, "max", occupancy->max_waves);
        ks_json_number(json, "pct", result->figures[KS_FIGURE_OCCUPANCY_PCT]);
        ks_json_number(json, "in_whole_groups", occupancy->resident);
        ks_json_bool(json, "upper_bound", occupancy->upper_bound);
        ks_json_string(json, "next_step", result->next_step);
    }
    ks_json_close(json, '}');
}

static void put_findings(struct ks_json *json, const struct ks_isa_result *result)
{
    ks_json_open(json, "findings", '[');
    for (size_t i = 0; i < result->finding_count; i++) {
        const struct ks_isa_finding *finding = &result->findings[i];

        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "rule", finding->rule);
        ks_json_string(json, "message", finding->message);
        ks_json_string(json, "advice", finding->advice);
        if (finding->instruction != KS_NO_ID)
            put_place(json, result, finding->instruction);
        ks_json_open(json, "evidence", '[');
        for (size_t k = 0; k < finding->evidence_count; k++)
            ks_json_string(json, NULL, finding->evidence[k]);
        ks_json_close(json, ']');
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_open_flat(json, "notes", '[');
    for (size_t i = 0; i < KS_NOTE_COUNT; i++)
        if (result->notes >> i & 1)
            ks_json_string(json, NULL, ks_isa_notes[i]);
    ks_json_close(json, ']');
}

static void put_identity(struct ks_json *json, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;

    ks_json_string(json, "name", code->name);
    if (result->path) {
        struct ks_buf readable = {0};

        ks_buf_demangled(&readable, ks_str_of(code->name));
        put_text(json, "demangled", &readable);
        ks_json_string(json, "file", result->path);
    }
    ks_json_string(json, "isa", ks_isa_names[code->isa]);
    ks_json_string(json, "arch", result->arch);
    ks_json_bool(json, "arch_assumed", result->notes >> KS_NOTE_ARCH_ASSUMED & 1);
    ks_json_string(json, "status", ks_reading_name(code->reading));
}

static void put_unknown(struct ks_json *json, const struct ks_function *code)
{
    struct ks_strset unknown = {0};

    ks_isa_unknown_opcodes(code, &unknown);
    ks_json_uint(json, "unknown_instructions", code->mix.of[KS_CLASS_UNKNOWN]);
    ks_json_open_flat(json, "unknown_opcodes", '[');
    KS_EACH (mnemonic, unknown)
        ks_json_string(json, NULL, mnemonic->at);
    ks_json_close(json, ']');
    ks_strset_free(&unknown);
}

static void put_function(struct ks_json *json, const char *key, const struct ks_isa_result *result,
                         const struct ks_isa_view *view, struct ks_output *output)
{
    const struct ks_function *code = result->code;

    ks_json_open(json, key, '{');
    put_identity(json, result);
    for (enum ks_figure f = 0; f < KS_FIGURE_VECTOR; f++)
        put_figure(json, result, f);
    if (code->reading == KS_READ_TRUNCATED)
        ks_json_uint(json, "instructions_seen", code->count);
    put_unknown(json, code);
    ks_json_open_flat(json, "registers", '{');
    ks_json_number(json, "vector", result->figures[KS_FIGURE_VECTOR]);
    ks_json_number(json, "accum", result->figures[KS_FIGURE_ACCUM]);
    ks_json_number(json, "scalar", result->figures[KS_FIGURE_SCALAR]);
    ks_json_close(json, '}');
    ks_json_bool(json, "registers_declared", result->registers_declared);
    for (enum ks_figure f = KS_FIGURE_PEAK_VECTOR; f < KS_FIGURE_WAVES; f++)
        put_figure(json, result, f);
    put_occupancy(json, result);
    if (ks_isa_is_whole(result)) {
        ks_json_open_flat(json, "peak_at", '{');
        put_instruction(json, result, code->peak_at);
        ks_json_close(json, '}');
        put_mix(json, &code->mix);
        put_accesses(json, code);
        put_loops(json, result);
    } else {
        ks_json_string(json, "mix", NULL);
    }
    put_findings(json, result);
    if (view->listing && ks_isa_is_whole(result))
        put_listing(json, result, output);
    ks_json_close(json, '}');
}

void ks_isa_write_json(struct ks_output *out, const struct ks_isa_files *files,
                       const struct ks_isa_view *view)
{
    struct ks_json json = ks_json_begin(&out->buf);

    ks_json_open(&json, "functions", '[');
    KS_EACH (result, files->results) {
        put_function(&json, NULL, result, view, out);
        ks_isa_flush(out);
    }
    ks_json_close(&json, ']');
    ks_json_open(&json, "compared", '[');
    KS_EACH (group, files->groups) {
        if (group->count < 2)
            continue;
        ks_json_open_flat(&json, NULL, '[');
        for (size_t k = 0; k < group->count; k++)
            ks_json_uint(&json, NULL, (uint64_t)(group->of[k] - files->results.at));
        ks_json_close(&json, ']');
    }
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

static void begin_pairs(struct ks_buf *out, const struct ks_isa_view *view)
{
    struct ks_json json = ks_json_begin(out);

    (void)view;
    ks_json_open(&json, "pairs", '[');
}

static void put_mismatches(struct ks_json *json, const char *key, unsigned mismatches)
{
    ks_json_open(json, key, '[');
    for (size_t i = 0; i < KS_MISMATCH_COUNT; i++)
        if (mismatches >> i & 1)
            ks_json_string(json, NULL, ks_mismatch_names[i]);
    ks_json_close(json, ']');
}

/* Each pair takes one line. */
static void write_pair(struct ks_buf *out, const struct ks_pair *pair, const void *view)
{
    struct ks_json json = {.out = out, .depth = 2, .needs_comma = pair->row > 0};

    ks_json_open_flat(&json, NULL, '{');
    ks_json_uint(&json, "row", pair->row);
    ks_json_string(&json, "function_hash", pair->function_hash);
    ks_json_string(&json, "file_hash", pair->file_hash);
    ks_json_bool(&json, "truncated", pair->truncated);
    for (size_t i = 0; i < KS_RATIOS; i++)
        ks_json_number(&json, ks_ratio_names[i], pair->ratios[i]);
    put_mismatches(&json, "mismatches", pair->mismatches);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        put_function(&json, ks_side_names[ks_side_order[i]], &pair->sides[ks_side_order[i]], view,
                     NULL);
    ks_json_close(&json, '}');
}

static void put_spread(struct ks_json *json, const char *key, const struct ks_distribution *spread)
{
    ks_json_open_flat(json, key, '{');
    ks_json_uint(json, "pairs", spread->count);
    ks_json_number(json, "pooled", spread->pooled);
    ks_json_number(json, "min", spread->min);
    ks_json_number(json, "q1", spread->q1);
    ks_json_number(json, "median", spread->median);
    ks_json_number(json, "q3", spread->q3);
    ks_json_number(json, "max", spread->max);
    ks_json_close(json, '}');
}

static void put_side(struct ks_json *json, const char *key, const struct ks_side_summary *side)
{
    double scale = side->instructions ? 1 : KS_ABSENT;

    ks_json_open(json, key, '{');
    ks_json_number(json, "instructions", scale * (double)side->instructions);
    ks_json_open_flat(json, "mix", '{');
    for (unsigned i = 0; i < KS_CLASS_COUNT; i++)
        ks_json_number(json, ks_class_names[i], scale * (double)side->mix[i]);
    ks_json_close(json, '}');
    ks_json_number(json, "spilling", scale * (double)side->spilling);
    ks_json_number(json, "mean_vector_registers", side->mean_registers);
    ks_json_open_flat(json, "occupancy", '{');
    ks_json_uint(json, "functions", side->with_occupancy);
    ks_json_number(json, "mean_pct", side->mean_occupancy_pct);
    ks_json_bool(json, "upper_bound", side->upper_bound);
    ks_json_bool(json, "arch_assumed", side->arch_assumed);
    ks_json_open(json, "limiters", '{');
    for (enum ks_limiter i = 0; i < KS_LIMITER_COUNT; i++)
        ks_json_uint(json, ks_limiter_key(i), side->limiters[i]);
    ks_json_close(json, '}');
    ks_json_close(json, '}');
    ks_json_close(json, '}');
}

static void open_row(struct ks_json *json, const struct ks_pairs_summary *summary,
                     const struct ks_pair_note *row)
{
    ks_json_open_flat(json, NULL, '{');
    ks_json_uint(json, "row", (uint64_t)(row - summary->rows.at));
    ks_json_string(json, "function_hash", row->function_hash);
}

static void put_notable_rows(struct ks_json *json, const struct ks_pairs_summary *summary)
{
    ks_json_open(json, "duplicates", '[');
    KS_EACH (row, summary->rows) {
        if (row->same_hash_as == KS_NO_ID && row->same_code_as == KS_NO_ID)
            continue;
        open_row(json, summary, row);
        ks_json_number(json, "same_hash_as", index_or_absent(row->same_hash_as));
        ks_json_number(json, "same_code_as", index_or_absent(row->same_code_as));
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_open(json, "outliers", '[');
    KS_EACH (row, summary->rows) {
        if (!row->is_outlier)
            continue;
        open_row(json, summary, row);
        for (size_t i = 0; i < KS_RATIOS; i++)
            ks_json_number(json, ks_ratio_names[i], row->ratios[i]);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_open(json, "mismatched", '[');
    KS_EACH (row, summary->rows) {
        if (!row->mismatches)
            continue;
        open_row(json, summary, row);
        put_mismatches(json, "reasons", row->mismatches);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

static void end_pairs(struct ks_buf *out, const struct ks_pairs_summary *summary,
                      const struct ks_isa_view *view)
{
    struct ks_json json = {.out = out, .depth = 2, .needs_comma = true};

    (void)view;
    ks_json_close(&json, ']');
    ks_json_open(&json, "summary", '{');
    ks_json_uint(&json, "pairs", summary->rows.count);
    ks_json_uint(&json, "files", summary->files);
    ks_json_uint(&json, "complete", summary->complete);
    ks_json_uint(&json, "truncated", summary->truncated);
    ks_json_uint(&json, "unread", summary->unread);
    ks_json_uint(&json, "duplicate_hashes", summary->duplicate_hashes);
    ks_json_uint(&json, "duplicate_code", summary->duplicate_code);
    for (size_t i = 0; i < KS_RATIOS; i++)
        put_spread(&json, ks_ratio_names[i], &summary->ratios[i]);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        put_side(&json, ks_side_names[ks_side_order[i]], &summary->sides[ks_side_order[i]]);
    put_notable_rows(&json, summary);
    ks_json_close(&json, '}');
    ks_json_finish(&json);
}

const struct ks_pairs_report ks_pairs_json = {begin_pairs, write_pair, end_pairs};
