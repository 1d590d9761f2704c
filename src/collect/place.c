#include "collect/place.h"

#include <limits.h>
#include <sys/utsname.h>

#include "base/number.h"

/*
 * MPI's own variables come before a scheduler's: when mpirun runs inside a Slurm job, all the ranks
 * on a node inherit one SLURM_PROCID.
 */
static const char *const launchers[][2] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"PALS_RANKID", "PALS_WORLD_SIZE"},
    {"MPI_RANKID", "MPI_NRANKS"},
    {"MPI_RANK", "MPI_SIZE"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
    {"SLURM_PROCID", "SLURM_NTASKS"},
    {"PMIX_RANK", "PMIX_SIZE"},
    {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
    {"PBS_NODENUM", "PBS_O_TASKNUM"},
};

static long number_in(const char *variable)
{
    const char *text = getenv(variable);
    uint64_t number;

    return text && ks_parse_uint(ks_str_of(text), &number) && number < INT_MAX ? (long)number : -1;
}

void ks_place_find_rank(struct ks_place *place)
{
    place->rank = KS_NO_RANK;
    for (size_t i = 0; i < KS_COUNT(launchers) && place->rank == KS_NO_RANK; i++) {
        place->rank = number_in(launchers[i][0]);
        place->ranks = KS_MAX(number_in(launchers[i][1]), 0);
    }
    if (place->ranks == 1 && !place->rank) /* as in an ordinary batch script */
        place->rank = KS_NO_RANK;
    /* Open MPI gives even a lone process a terminal of its own making. */
    place->relayed = place->rank != KS_NO_RANK || getenv("OMPI_COMM_WORLD_RANK");
}

/* Appends the value of a placeholder. Returns 1, or 0 if `name` is none, or -1. */
static int expand(struct ks_buf *out, struct ks_str name, const struct ks_place *place, long rank,
                  struct ks_error *err)
{
    struct utsname host;

    if (ks_str_is(name, "hostname") && !uname(&host)) {
        ks_buf_puts(out, host.nodename);
    } else if (ks_str_is(name, "gpumodel")) {
        ks_buf_puts(out, place->model);
    } else if (ks_str_is(name, "rank")) {
        ks_buf_printf(out, "%ld", KS_MAX(rank, 0));
    } else if (ks_str_starts(name, "env{") && ks_str_ends(name, "}")) {
        char *variable = ks_format("%.*s", (int)name.size - 5, name.at + 4);
        const char *value = getenv(variable);

        free(variable);
        if (!value || !*value)
            return ks_fail(err, "-d %s: %%%.*s%% is not set", place->directory, KS_STR_ARGS(name));
        ks_buf_puts(out, value);
    } else {
        return 0;
    }
    return 1;
}

static int expand_all(struct ks_buf *out, const struct ks_place *place, long rank,
                      struct ks_error *err)
{
    for (const char *at = place->directory; *at; at++) {
        const char *end = *at == '%' ? strchr(at + 1, '%') : NULL;
        int expanded =
            end ? expand(out, (struct ks_str){at + 1, (size_t)(end - at - 1)}, place, rank, err)
                : 0;

        if (expanded < 0)
            return -1;
        if (expanded)
            at = end;
        else
            ks_buf_putc(out, *at);
    }
    return out->count ? 0 : ks_fail(err, "-d needs a folder's name");
}

char *ks_place_folder(const struct ks_place *place, long rank, struct ks_error *err)
{
    struct ks_buf path = {0};

    if (!place->directory) {
        ks_buf_printf(&path, "workloads/%s", place->name);
        if (rank == KS_NO_RANK)
            ks_buf_printf(&path, "/%s", place->model);
    } else if (expand_all(&path, place, rank, err)) {
        ks_buf_free(&path);
        return NULL;
    }
    while (path.count > 1 && path.at[path.count - 1] == '/')
        path.count--;
    if (rank != KS_NO_RANK && !(place->directory && strstr(place->directory, "%rank%")))
        ks_buf_printf(&path, "/%ld", rank);
    return ks_buf_text(&path);
}
