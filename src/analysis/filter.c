#include "analysis/filter.h"

static uint32_t device_of(const struct ks_profile *profile, size_t launch)
{
    return ks_record_shape(profile, ks_profile_launch(profile, launch))->device;
}

bool ks_parse_range(struct ks_str text, uint64_t *first, uint64_t *last)
{
    text = ks_str_trim(text);
    if (ks_str_starts(text, ">")) {
        *last = UINT64_MAX;
        return ks_parse_uint(ks_str_trim(ks_str_skip(text, 1)), first) && ++*first;
    }
    if (ks_parse_uint(text, first)) {
        *last = *first;
        return true;
    }
    return ks_parse_uint(ks_str_cut(&text, memchr(text.at, ':', text.size) ? ':' : '-'), first) &&
           ks_parse_uint(text, last) && *first <= *last;
}

static int check_launches(const ks_words *words, size_t count, struct ks_error *err)
{
    KS_EACH (word, *words) {
        for (struct ks_str rest = ks_str_of(*word); rest.size;) {
            uint64_t first;
            uint64_t last;

            if (!ks_parse_range(ks_str_cut(&rest, ','), &first, &last))
                return ks_fail(err, "-d takes launch numbers such as 3, 5-9 or '>20', not '%s'",
                               *word);
            if (first >= count)
                return ks_fail(err, "-d %s: the launches are numbered 0 to %zu", *word, count - 1);
        }
    }
    return 0;
}

bool *ks_filter_launches(const struct ks_filter *filter, const struct ks_profile *profile)
{
    size_t count = profile->launch_count;
    bool *chosen = memset(KS_NEW(bool, count), !filter->launches.count, count);
    uint64_t first;
    uint64_t last;

    KS_EACH (word, filter->launches)
        for (struct ks_str rest = ks_str_of(*word); rest.size;)
            if (ks_parse_range(ks_str_cut(&rest, ','), &first, &last) && first < count)
                memset(chosen + first, true, KS_MIN(last, count - 1) - first + 1);
    for (size_t i = 0; i < count && filter->devices.count; i++)
        chosen[i] &= ks_filter_takes_device(filter, device_of(profile, i));
    return chosen;
}

static bool names_device(const char *word, uint32_t device)
{
    for (struct ks_str rest = ks_str_of(word); rest.size;) {
        uint64_t id;

        if (ks_parse_uint(ks_str_cut(&rest, ','), &id) && id == device)
            return true;
    }
    return false;
}

bool ks_filter_takes_device(const struct ks_filter *filter, uint32_t device)
{
    KS_EACH (word, filter->devices)
        if (names_device(*word, device))
            return true;
    return !filter->devices.count;
}

void ks_filter_list_devices(const struct ks_filter *filter, const struct ks_profile *profile,
                            struct ks_strset *devices)
{
    for (size_t i = 0; i < profile->launch_count && filter->devices.count; i++) {
        uint32_t device = device_of(profile, i);

        ks_strset_add(devices, KS_KEY_OF(device));
    }
}

static uint32_t device_in(const struct ks_str *key)
{
    return *(const uint32_t *)(const void *)key->at;
}

static int check_device(const char *word, const struct ks_strset *devices, struct ks_error *err)
{
    struct ks_buf list = {0};

    KS_EACH (key, *devices)
        if (names_device(word, device_in(key)))
            return 0;
    KS_EACH (key, *devices)
        ks_buf_printf(&list, "%s%u", list.count ? ", " : "", device_in(key));
    ks_error_set(err, "--gpu-id %s: the launches ran on %s", word, ks_buf_text(&list));
    ks_buf_free(&list);
    return -1;
}

int ks_filter_check(const struct ks_filter *filter, size_t launches,
                    const struct ks_strset *devices, struct ks_error *err)
{
    if (check_launches(&filter->launches, launches, err))
        return -1;
    KS_EACH (word, filter->devices)
        if (check_device(*word, devices, err))
            return -1;
    return 0;
}
