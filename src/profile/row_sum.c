#include "profile/row_sum.h"

bool ks_row_sum_overlaps(const struct ks_row_sum *sum, const struct ks_record *record)
{
    struct ks_layout layout = ks_layout_in(&sum->profile->layouts, record->layout);

    KS_EACH (counter, layout)
        if (sum->positions && sum->positions[*counter])
            return true;
    return false;
}

int ks_row_sum_add(struct ks_row_sum *sum, const struct ks_record *record, struct ks_error *err)
{
    struct ks_layout layout = ks_layout_in(&sum->profile->layouts, record->layout);
    const double *values = ks_record_values(sum->profile, record, &sum->reader, err);

    if (!values)
        return -1;
    if (!sum->positions)
        sum->positions = KS_NEW(uint32_t, sum->profile->counters.count);
    for (size_t i = 0; i < layout.count; i++) {
        uint32_t *position = &sum->positions[layout.at[i]];

        if (!*position) {
            KS_PUSH(sum->counters, layout.at[i]);
            KS_PUSH(sum->sums, 0);
            KS_PUSH(sum->counts, 0);
            *position = (uint32_t)sum->counters.count;
        }
        if (!isnan(values[i]) && !(sum->keeps_first && sum->counts.at[*position - 1])) {
            sum->sums.at[*position - 1] += values[i];
            sum->counts.at[*position - 1]++;
        }
    }
    return 0;
}

void ks_row_sum_store(struct ks_row_sum *sum, bool means, struct ks_record *record)
{
    size_t count = sum->counters.count;

    for (size_t i = 0; i < count; i++) {
        double values = sum->counts.at[i];

        sum->sums.at[i] = values ? sum->sums.at[i] / (means ? values : 1) : KS_ABSENT;
        sum->positions[sum->counters.at[i]] = 0;
    }
    while (sum->sums.count % KS_ROW_GROUP)
        KS_PUSH(sum->sums, 0);
    sum->writer.store = &sum->profile->store;
    ks_profile_store_row(sum->profile, &sum->writer, (struct ks_layout){sum->counters.at, count},
                         sum->sums.at, record);
    sum->counters.count = sum->sums.count = sum->counts.count = 0;
}

void ks_row_sum_finish(struct ks_row_sum *sum)
{
    ks_store_flush(&sum->writer);
    ks_store_reader_free(&sum->reader);
    free(sum->counters.at);
    free(sum->sums.at);
    free(sum->counts.at);
    free(sum->positions);
    *sum = (struct ks_row_sum){.profile = sum->profile};
}
