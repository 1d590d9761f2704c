#include "analysis/details.h"

#include "base/pack.h"

/* Equal blocks differ by about a tenth, from the order in which they start and meet in memory. */
static const double underloaded_share = 0.8;

bool ks_block_is_underloaded(const struct ks_kernel_details *details, const struct ks_block *block)
{
    return block->duration_ns < underloaded_share * details->longest_ns;
}

static void add_block(struct ks_kernel_details *details, size_t id, struct ks_block_sum more)
{
    while (details->sums.count <= id)
        KS_PUSH(details->sums, {0});
    details->sums.at[id].ns += more.ns;
    details->sums.at[id].launches += more.launches;
}

static void add_advice(struct ks_kernel_details *details, struct ks_advice advice)
{
    if (ks_strset_add(&details->said, ks_str_of(advice.text)) == details->advice.count)
        KS_PUSH(details->advice, advice);
}

void ks_kernel_details_finish(struct ks_kernel_details *details)
{
    KS_EACH (sum, details->sums)
        if (sum->launches)
            KS_PUSH(details->blocks,
                    {(uint32_t)(sum - details->sums.at), sum->ns / (double)sum->launches});
    KS_EACH (block, details->blocks)
        details->longest_ns = fmax(details->longest_ns, block->duration_ns);
    KS_EACH (block, details->blocks)
        if (ks_block_is_underloaded(details, block))
            KS_PUSH(details->underloaded, block->id);
}

struct ks_kernel_details *ks_kernel_details_new(const struct ks_profile *profile,
                                                const uint32_t *launches, size_t count,
                                                double median_ns)
{
    if (!profile->details.count)
        return NULL;

    struct ks_kernel_details *details = KS_NEW(struct ks_kernel_details, 1);
    double nearest = KS_ABSENT;

    details->typical_rank = KS_NO_ID;
    for (size_t i = 0; i < count; i++) {
        const struct ks_details *launch = ks_profile_details(profile, launches[i]);
        double distance = fabs(ks_profile_launch(profile, launches[i])->duration_ns - median_ns);

        if (!launch)
            continue;
        KS_EACH (block, launch->blocks)
            add_block(details, block->id, (struct ks_block_sum){block->duration_ns, 1});
        KS_EACH (advice, launch->advice)
            add_advice(details, *advice);
        if (launch->roofs.count && (isnan(nearest) || distance < nearest)) {
            details->typical = launch;
            details->typical_launch = launches[i];
            nearest = distance;
        }
    }
    ks_kernel_details_finish(details);
    return details;
}

void ks_kernel_details_free(struct ks_kernel_details *details)
{
    if (!details)
        return;
    free(details->blocks.at);
    free(details->underloaded.at);
    free(details->advice.at);
    free(details->sums.at);
    ks_strset_free(&details->said);
    ks_strset_free(&details->strings);
    ks_details_free(&details->kept);
    free(details);
}

void ks_kernel_details_pack(struct ks_buf *out, const struct ks_kernel_details *details)
{
    ks_pack_size(out, details != NULL);
    if (!details)
        return;
    ks_pack_size(out, details->sums.count);
    ks_buf_add(out, details->sums.at, details->sums.count * sizeof *details->sums.at);
    ks_pack_size(out, details->advice.count);
    KS_EACH (advice, details->advice) {
        ks_pack_text(out, advice->topic);
        ks_pack_text(out, advice->text);
    }
    ks_pack_size(out, details->typical_launch);
    ks_pack_size(out, details->typical ? details->typical->roofs.count : 0);
    for (size_t i = 0; details->typical && i < details->typical->roofs.count; i++) {
        const struct ks_roof *roof = &details->typical->roofs.at[i];

        KS_PACK(out, *roof);
        ks_pack_text(out, roof->chart);
        ks_pack_text(out, roof->path);
        ks_pack_text(out, roof->work);
    }
}

static const char *keep_text(struct ks_kernel_details *details, struct ks_str *from)
{
    const char *text = ks_unpack_text(from);

    return text ? ks_strset_text(&details->strings,
                                 ks_strset_add(&details->strings, ks_str_of(text)))
                : NULL;
}

static void merge_roofs(struct ks_kernel_details *details, uint32_t rank, struct ks_str *from)
{
    uint32_t launch = (uint32_t)ks_unpack_size(from);
    bool is_first = !details->typical;

    for (size_t count = ks_unpack_size(from); count; count--) {
        struct ks_roof roof;

        KS_UNPACK(from, roof);
        roof.chart = keep_text(details, from);
        roof.path = keep_text(details, from);
        roof.work = keep_text(details, from);
        if (!is_first)
            continue;
        KS_PUSH(details->kept.roofs, roof);
        details->typical = &details->kept;
        details->typical_launch = launch;
        details->typical_rank = rank;
    }
}

void ks_kernel_details_merge(struct ks_kernel_details **into, uint32_t rank, struct ks_str *from)
{
    if (!ks_unpack_size(from))
        return;
    if (!*into)
        *into = KS_NEW(struct ks_kernel_details, 1);
    for (size_t id = 0, count = ks_unpack_size(from); id < count; id++) {
        struct ks_block_sum sum;

        KS_UNPACK(from, sum);
        add_block(*into, id, sum);
    }
    for (size_t count = ks_unpack_size(from); count; count--) {
        const char *topic = keep_text(*into, from);
        uint32_t text = ks_strset_add(&(*into)->strings, ks_unpack_str(from));

        add_advice(*into, (struct ks_advice){topic, ks_strset_text(&(*into)->strings, text)});
    }
    merge_roofs(*into, rank, from);
}
