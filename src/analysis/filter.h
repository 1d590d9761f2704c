/* What -k, -d and --gpu-id ask for, and which launches the last two take in. */
#ifndef KS_ANALYSIS_FILTER_H
#define KS_ANALYSIS_FILTER_H

#include "profile/profile.h"

/* The words that follow each option. An empty list takes in everything. */
struct ks_filter {
    ks_words kernels;  /* an index in the list by time, or part of a name */
    ks_words launches; /* N, N-M, N:M or >N, perhaps several with commas */
    ks_words devices;
    const struct ks_strset *names; /* if not NULL, just these kernels, whatever `kernels` says */
    bool of_rank; /* other ranks may have what this profile lacks, so that is no error */
};

/* N, N-M, N:M or >N. */
bool ks_parse_range(struct ks_str text, uint64_t *first, uint64_t *last);

bool ks_filter_takes_device(const struct ks_filter *filter, uint32_t device);
/* By launch: whether -d and --gpu-id take it in. Release it with free(). */
bool *ks_filter_launches(const struct ks_filter *filter, const struct ks_profile *profile);

/* Adds the numbers of a profile's devices to a set, if the filter names any. */
void ks_filter_list_devices(const struct ks_filter *filter, const struct ks_profile *profile,
                            struct ks_strset *devices);
/* Fails on a word of -d or --gpu-id that matches none of so many launches, or of these devices. */
int ks_filter_check(const struct ks_filter *filter, size_t launches,
                    const struct ks_strset *devices, struct ks_error *err);

#endif
