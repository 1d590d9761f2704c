#include "collect/rocprof.h"

#include "base/number.h"
#include "base/path.h"
#include "collect/definitions.h"

enum { RANGE_LIMIT = 10000000 /* rocprofv3 makes a set of every number in a range */ };

void ks_rocprof_free(struct ks_rocprof *rocprof)
{
    ks_buf_free(&rocprof->kernels);
    ks_buf_free(&rocprof->range);
    ks_strset_free(&rocprof->installed);
    free(rocprof->program);
}

int ks_rocprof_add_range(struct ks_rocprof *rocprof, const char *text, struct ks_error *err)
{
    struct ks_str rest = ks_str_of(text);

    if (ks_str_starts(rest, "[") && ks_str_ends(rest, "]")) /* as rocprofv3 has it */
        rest = (struct ks_str){rest.at + 1, rest.size - 2};
    do {
        struct ks_str whole = ks_str_trim(ks_str_cut(&rest, ','));
        struct ks_str to = whole;
        struct ks_str from = ks_str_cut(&to, memchr(to.at, ':', to.size) ? ':' : '-');
        uint64_t first;
        uint64_t last;

        if (!ks_parse_uint(from, &first) ||
            !ks_parse_uint(from.size < whole.size ? to : from, &last) || !first || last < first ||
            last - first >= RANGE_LIMIT)
            return ks_fail(err,
                           "--kernel-iteration-range takes launches counted from 1, such as `1 "
                           "3-5`, and at most %d in a range; not '%s'",
                           RANGE_LIMIT, text);
        ks_buf_printf(&rocprof->range, "%s%llu", rocprof->range.count ? "," : "",
                      (unsigned long long)first);
        if (last > first)
            ks_buf_printf(&rocprof->range, "-%llu", (unsigned long long)last);
    } while (rest.size);
    return 0;
}

static uint64_t number_of(const struct ks_chip *chip, const struct ks_yaml *method, const char *key)
{
    const char *text = ks_chip_text(chip, method, key);
    uint64_t number;

    return text && ks_parse_uint(ks_str_of(text), &number) ? number : 1;
}

static int adopt_method(struct ks_sampling *sampling, const struct ks_chip *chip,
                        const struct ks_yaml *method, struct ks_error *err)
{
    bool power_of_two = ks_chip_flag(chip, method, "power_of_two");
    uint64_t least = number_of(chip, method, "least");
    uint64_t interval =
        sampling->interval ? sampling->interval : number_of(chip, method, "interval");
    const char *unit = ks_chip_text(chip, method, "unit");

    *sampling = (struct ks_sampling){ks_yaml_key(method), unit ? unit : "cycles", interval};
    if (interval < least || (power_of_two && interval & (interval - 1)))
        return ks_fail(err, "--pc-sampling-interval must be %sat least %llu for %s sampling",
                       power_of_two ? "a power of two and " : "", (unsigned long long)least,
                       sampling->method);
    return 0;
}

int ks_rocprof_choose_sampling(struct ks_rocprof *rocprof, struct ks_error *err)
{
    const struct ks_chip *chip = rocprof->plan->counters.chip;
    const char *wanted = rocprof->sampling.method;
    const struct ks_yaml *chosen = NULL;
    const char *offered = NULL;
    ks_yaml_list methods = {0};

    ks_chip_section(chip, "pc_sampling", &methods);
    KS_EACH (method, methods) {
        offered = ks_yaml_key(*method);
        if (!chosen && (!wanted || !strcmp(wanted, offered)))
            chosen = *method;
    }
    free(methods.at);
    if (chosen)
        return adopt_method(&rocprof->sampling, chip, chosen, err);
    if (!offered)
        return ks_fail(err, "%s cannot sample its program counter", chip->arch);
    return ks_fail(err, "%s has no %s sampling; use --pc-sampling-method %s", chip->arch, wanted,
                   offered);
}

static void read_installed(struct ks_rocprof *rocprof)
{
    const char *replaced = getenv("ROCPROFILER_METRICS_PATH");
    char *program = realpath(rocprof->program, NULL);
    char *folder = ks_format("%.*s/../share/rocprofiler-sdk",
                             KS_STR_ARGS(ks_path_dir(program ? program : rocprof->program)));

    ks_definitions_installed(&rocprof->installed, replaced ? replaced : folder,
                             rocprof->plan->counters.chip->arch);
    free(folder);
    free(program);
}

int ks_rocprof_find(struct ks_rocprof *rocprof, struct ks_error *err)
{
    const char *root = getenv("ROCM_PATH");
    char *in_rocm = ks_format("%s/bin/rocprofv3", root ? root : "/opt/rocm");

    rocprof->program = ks_program_find("rocprofv3");
    if (!rocprof->program)
        rocprof->program = ks_program_find(in_rocm);
    if (rocprof->program)
        read_installed(rocprof);
    else
        ks_error_set(err,
                     "rocprofv3 is not on $PATH, nor at %s. It comes with ROCm 7.0 and later: "
                     "install the package rocprofiler-sdk from AMD's repository "
                     "(https://rocm.docs.amd.com), load your cluster's rocm module, or set "
                     "$ROCM_PATH",
                     in_rocm);
    free(in_rocm);
    return rocprof->program ? 0 : -1;
}

size_t ks_rocprof_counter_runs(const struct ks_rocprof *rocprof)
{
    return rocprof->multiplexing ? 1 : rocprof->plan->passes.count;
}

size_t ks_rocprof_runs(const struct ks_rocprof *rocprof)
{
    return ks_rocprof_counter_runs(rocprof) + !!rocprof->sampling.method;
}

void ks_rocprof_definitions(const struct ks_rocprof *rocprof, size_t run, struct ks_buf *text)
{
    const struct ks_plan *plan = rocprof->plan;

    if (plan->counters.all_numbered)
        return;

    ks_counter_list all = rocprof->multiplexing ? ks_plan_all_counters(plan) : (ks_counter_list){0};
    ks_definitions_write(text, &plan->counters,
                         rocprof->multiplexing ? &all : &plan->passes.at[run].counters,
                         &rocprof->installed);
    free(all.at);
}

#define ADD(command, ...) ks_command_add_all(command, (const char *const[]){__VA_ARGS__, NULL})

static void add_definitions(const struct ks_rocprof *rocprof, size_t run, const char *workload,
                            struct ks_command *command)
{
    struct ks_buf definitions = {0};

    if (rocprof->plan->counters.all_numbered) {
        command->variable = ks_strdup("ROCPROFILER_METRICS_PATH");
        command->value = ks_format("%s/" KS_PERFMON, workload);
    }
    ks_rocprof_definitions(rocprof, run, &definitions);
    if (definitions.count) {
        ADD(command, "-E");
        if (rocprof->multiplexing)
            ks_command_add(command, "%s/" KS_ROTATION_DEFINITIONS, workload);
        else
            ks_command_add(command, "%s/" KS_PERFMON "/counter_def_%zu.yaml", workload, run);
    }
    ks_buf_free(&definitions);
}

static void add_counters(const struct ks_rocprof *rocprof, size_t run, const char *workload,
                         struct ks_command *command)
{
    if (rocprof->multiplexing) {
        ADD(command, "-i");
        ks_command_add(command, "%s/" KS_ROTATION_JOB, workload);
    } else {
        ADD(command, "--pmc");
        KS_EACH (counter, rocprof->plan->passes.at[run].counters)
            ADD(command, (*counter)->name);
    }
    add_definitions(rocprof, run, workload, command);
    if (rocprof->kernels.count) {
        ADD(command, "--kernel-include-regex");
        /* A leading dash would be taken for an option. */
        ks_command_add(command, *rocprof->kernels.at == '-' ? "(?:)%.*s" : "%.*s",
                       (int)rocprof->kernels.count, rocprof->kernels.at);
    }
    if (rocprof->range.count) {
        ADD(command, "--kernel-iteration-range");
        ks_command_add(command, "[%.*s]", (int)rocprof->range.count, rocprof->range.at);
    }
    ADD(command, "-A", "absolute", "--output-format", "csv");
}

static void add_sampling(const struct ks_sampling *sampling, struct ks_command *command)
{
    ADD(command, "--pc-sampling-beta-enabled", "--pc-sampling-method", sampling->method,
        "--pc-sampling-unit", sampling->unit, "--pc-sampling-interval");
    ks_command_add(command, "%llu", (unsigned long long)sampling->interval);
    ADD(command, "--output-format", "json", "-o", "%pid%_ps_file");
}

void ks_rocprof_command(const struct ks_rocprof *rocprof, size_t run, const char *workload,
                        const char *output, struct ks_command *command)
{
    ADD(command, rocprof->program ? rocprof->program : "rocprofv3");
    if (run < ks_rocprof_counter_runs(rocprof))
        add_counters(rocprof, run, workload, command);
    else
        add_sampling(&rocprof->sampling, command);
    ADD(command, "--kernel-trace", "-d", output, "--");
    ks_command_add_all(command, rocprof->application);
}
