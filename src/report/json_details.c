/* A kernel's type, blocks, and the vendor's advice and roofline, as members of its JSON object. */
#include "report/json_diagnosis.h"

static void write_roofs(struct ks_json *json, const struct ks_kernel_details *details)
{
    ks_json_open(json, "vendor_roofline", '{');
    ks_json_uint(json, "dispatch", details->typical_launch);
    if (details->typical_rank != KS_NO_ID)
        ks_json_uint(json, "rank", details->typical_rank);
    ks_json_open(json, "points", '[');
    KS_EACH (roof, details->typical->roofs) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "chart", roof->chart);
        ks_json_string(json, "path", roof->path);
        ks_json_string(json, "work", roof->work);
        ks_json_number(json, "intensity", roof->intensity);
        ks_json_number(json, "gops", roof->gops);
        ks_json_number(json, "peak_gbs", roof->peak_gbs);
        ks_json_number(json, "peak_gops", roof->peak_gops);
        ks_json_number(json, "pct_of_roof", roof->pct);
        ks_json_number(json, "vendor_pct_of_roof", roof->vendor_pct);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_close(json, '}');
}

void ks_json_details(struct ks_json *json, const struct ks_run *run, const struct ks_kernel *kernel)
{
    static const struct ks_kernel_details none;
    const struct ks_kernel_details *details = kernel->details ? kernel->details : &none;

    if (!run->profile->has_blocks)
        return;
    ks_json_string(json, "op_type", kernel->labels.op_type);
    ks_json_string(json, "operator", kernel->labels.operator_name);
    ks_json_open(json, "blocks", '[');
    KS_EACH (block, details->blocks) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_uint(json, "id", block->id);
        ks_json_number(json, "duration_ns", block->duration_ns);
        ks_json_bool(json, "underloaded", ks_block_is_underloaded(details, block));
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_open(json, "vendor_advice", '[');
    KS_EACH (advice, details->advice) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "topic", advice->topic);
        ks_json_string(json, "text", advice->text);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    if (details->typical)
        write_roofs(json, details);
}
