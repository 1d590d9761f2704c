#include "analysis/details.h"

/* Equal blocks differ by about a tenth, from the order in which they start and meet in memory. */
static const double underloaded_share = 0.8;

struct block_sum {
    double ns;
    size_t launches;
};

typedef KS_VEC(struct block_sum) block_sums; /* by id */

bool ks_block_is_underloaded(const struct ks_kernel_details *details, const struct ks_block *block)
{
    return block->duration_ns < underloaded_share * details->longest_ns;
}

static void add_blocks(block_sums *sums, const struct ks_details *launch)
{
    KS_EACH (block, launch->blocks) {
        while (sums->count <= block->id)
            KS_PUSH(*sums, {0});
        sums->at[block->id].ns += block->duration_ns;
        sums->at[block->id].launches++;
    }
}

static void list_blocks(struct ks_kernel_details *details, const block_sums *sums)
{
    for (uint32_t id = 0; id < sums->count; id++)
        if (sums->at[id].launches)
            KS_PUSH(details->blocks, {id, sums->at[id].ns / (double)sums->at[id].launches});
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
    struct ks_strset said = {0};
    block_sums sums = {0};
    double nearest = KS_ABSENT;

    for (size_t i = 0; i < count; i++) {
        const struct ks_details *launch = ks_profile_details(profile, launches[i]);
        double distance = fabs(ks_profile_launch(profile, launches[i])->duration_ns - median_ns);

        if (!launch)
            continue;
        add_blocks(&sums, launch);
        KS_EACH (advice, launch->advice)
            if (ks_strset_add(&said, ks_str_of(advice->text)) == details->advice.count)
                KS_PUSH(details->advice, *advice);
        if (launch->roofs.count && (isnan(nearest) || distance < nearest)) {
            details->typical = launch;
            details->typical_launch = launches[i];
            nearest = distance;
        }
    }
    list_blocks(details, &sums);
    free(sums.at);
    ks_strset_free(&said);
    return details;
}

void ks_kernel_details_free(struct ks_kernel_details *details)
{
    if (!details)
        return;
    free(details->blocks.at);
    free(details->underloaded.at);
    free(details->advice.at);
    free(details);
}
