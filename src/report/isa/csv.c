/* `kernscope isa --format csv`: a row for each function, pair or instruction. */
#include "base/number.h"
#include "base/text.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"

static void put_text(struct ks_buf *out, const char *text)
{
    ks_buf_putc(out, ',');
    ks_buf_csv_cell(out, ks_str_of(text ? text : ""));
}

static void put_number(struct ks_buf *out, double value)
{
    ks_buf_putc(out, ',');
    if (isfinite(value))
        ks_buf_double(out, value);
}

static void put_headings(struct ks_buf *out, const char *prefix, const char *joint)
{
    static const char *const first[] = {"name",    "isa",         "arch",    "status",
                                        "limiter", "upper_bound", "findings"};

    for (size_t i = 0; i < KS_COUNT(first); i++)
        ks_buf_printf(out, ",%s%s%s", prefix, joint, first[i]);
    for (size_t i = 0; i < KS_FIGURE_COUNT; i++)
        ks_buf_printf(out, ",%s%s%s", prefix, joint, ks_figure_names[i].key);
    for (unsigned i = 0; i < KS_TALLY_SIZE; i++)
        ks_buf_printf(out, ",%s%s%s_%s", prefix, joint, i < KS_CLASS_COUNT ? "mix" : "count",
                      ks_tally_name(i));
}

static void put_function(struct ks_buf *out, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;
    bool has_occupancy = !isnan(result->figures[KS_FIGURE_WAVES]);
    struct ks_buf rules = {0};

    for (size_t i = 0; i < result->finding_count; i++)
        ks_buf_printf(&rules, "%s%s", i ? " " : "", result->findings[i].rule);
    put_text(out, code->name);
    put_text(out, ks_isa_names[code->isa]);
    put_text(out, result->arch);
    put_text(out, ks_reading_name(code->reading));
    put_text(out, has_occupancy ? ks_limiter_key(result->occupancy.limiter) : NULL);
    put_text(out, !has_occupancy ? NULL : result->occupancy.upper_bound ? "true" : "false");
    put_text(out, ks_buf_text(&rules));
    for (size_t i = 0; i < KS_FIGURE_COUNT; i++)
        put_number(out, result->figures[i]);
    for (size_t i = 0; i < KS_TALLY_SIZE; i++)
        put_number(out, ks_isa_is_whole(result) ? code->mix.of[i] : KS_ABSENT);
    ks_buf_free(&rules);
}

static void put_listing(struct ks_output *output, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;
    struct ks_buf *out = &output->buf, names = {0}, remark = {0};

    ks_buf_csv_cell(&names, ks_str_of(result->path));
    put_text(&names, code->name);
    ks_buf_putc(&names, ',');
    for (uint32_t b = 0; b < code->block_count && ks_isa_is_whole(result); b++) {
        for (uint32_t i = code->blocks[b].first; i < code->blocks[b].end; i++) {
            const struct ks_instruction *at = &code->instructions[i];

            ks_buf_add(out, names.at, names.count);
            ks_isa_put_place(out, result, i, true);
            put_number(out, b);
            put_number(out, ks_isa_depth_of(code, b));
            put_text(out, ks_class_names[at->kind]);
            put_number(out, at->live_vector);
            put_number(out, at->live_scalar);
            ks_buf_putc(out, ',');
            ks_buf_csv_cell(out, ks_instruction_text(at));
            remark.count = 0;
            ks_isa_put_remark(&remark, result, i);
            put_text(out, ks_buf_text(&remark));
            ks_buf_putc(out, '\n');
            ks_isa_flush(output);
        }
    }
    ks_buf_free(&names);
    ks_buf_free(&remark);
}

void ks_isa_write_csv(struct ks_output *output, const struct ks_isa_files *files,
                      const struct ks_isa_view *view)
{
    struct ks_buf *out = &output->buf;

    if (view->listing) {
        ks_buf_puts(out,
                    "file,name,place,block,loop_depth,class,live_vector,live_scalar,text,remark\n");
        KS_EACH (result, files->results)
            put_listing(output, result);
        return;
    }
    ks_buf_puts(out, "file");
    put_headings(out, "", "");
    ks_buf_putc(out, '\n');
    KS_EACH (result, files->results) {
        ks_buf_csv_cell(out, ks_str_of(result->path));
        put_function(out, result);
        ks_buf_putc(out, '\n');
        ks_isa_flush(output);
    }
}

static void begin_pairs(struct ks_buf *out, const struct ks_isa_view *view)
{
    (void)view;
    ks_buf_puts(out, "row,function_hash,file_hash,truncated,mismatches");
    for (size_t i = 0; i < KS_RATIOS; i++)
        put_text(out, ks_ratio_names[i]);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        put_headings(out, ks_side_names[ks_side_order[i]], "_");
    ks_buf_putc(out, '\n');
}

static void write_pair(struct ks_buf *out, const struct ks_pair *pair, const void *view)
{
    (void)view;
    ks_buf_uint(out, pair->row);
    put_text(out, pair->function_hash);
    put_text(out, pair->file_hash);
    ks_buf_puts(out, pair->truncated ? ",true," : ",false,");
    ks_isa_put_mismatches(out, pair->mismatches);
    for (size_t i = 0; i < KS_RATIOS; i++)
        put_number(out, pair->ratios[i]);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        put_function(out, &pair->sides[ks_side_order[i]]);
    ks_buf_putc(out, '\n');
}

const struct ks_pairs_report ks_pairs_csv = {begin_pairs, write_pair, NULL};
