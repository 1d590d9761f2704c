/* Picks the command. This is the only place that ends the process. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parallel.h"
#include "cli/cli.h"

static const struct command {
    const char *name;
    ks_command_fn *run;
    const char *summary;
} commands[] = {
    {"analyze", ks_command_analyze, "say what limits each kernel of a profile"},
    {"compare", ks_command_compare, "show what changed between two runs or kernels, and check it"},
    {"explain", ks_command_explain, "say what a metric means, and how it is worked out"},
    {"plan", ks_command_plan, "work out which counters to collect in each pass"},
    {"isa", ks_command_isa, "show what the compiler made of a kernel, on AMD or NVIDIA"},
    {"profile", ks_command_profile, "run a command and collect its kernels' counters"},
    {"catalog", ks_command_catalog, "export, verify or check the definitions of the metrics"},
};

static void print_usage(FILE *to)
{
    fputs("usage: kernscope COMMAND [OPTION...]\n\n", to);
    for (size_t i = 0; i < KS_COUNT(commands); i++)
        fprintf(to, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs("\n`kernscope COMMAND --help` lists a command's options.\n", to);
}

static void out_of_memory(void)
{
    fputs("kernscope: out of memory; raise the limit (`ulimit -v`), or select less with -b\n",
          stderr);
    ks_output_remove_temporaries();
    _exit(KS_EXIT_BAD_INPUT);
}

static void clean_up_and_die(int number)
{
    ks_output_remove_temporaries();
    raise(number);
}

static void do_nothing(int number)
{
    (void)number;
}

static void catch_signals(void)
{
    /* Batch schedulers warn of a job's end with the last four. */
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    struct sigaction action = {.sa_handler = clean_up_and_die, .sa_flags = SA_RESETHAND};

    for (size_t i = 0; i < KS_COUNT(fatal); i++) {
        struct sigaction old;

        if (!sigaction(fatal[i], NULL, &old) && old.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(fatal[i], &action, NULL);
    }
    /* A limit on file sizes then fails a write, as a full disk does. Children get the default. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

/* Help goes through stdio, which keeps its errors to itself. */
static int check_help_written(enum ks_exit status)
{
    if (!fflush(stdout) && !ferror(stdout))
        return (int)status;
    ks_say("standard output: %s", strerror(errno));
    return KS_EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";

    ks_out_of_memory = out_of_memory;
    ks_threads_fit_address_space();
    catch_signals();
    for (size_t i = 0; i < KS_COUNT(commands); i++) {
        struct ks_error err;

        if (strcmp(name, commands[i].name) != 0)
            continue;

        enum ks_exit status = commands[i].run(argc - 1, argv + 1, &err);
        if (status == KS_EXIT_BAD_INPUT)
            ks_say("%s", err.text);
        return check_help_written(status);
    }
    if (!strcmp(name, "--version") || !strcmp(name, "-v")) {
        puts("kernscope " KS_VERSION);
        return check_help_written(KS_EXIT_DONE);
    }
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_usage(stdout);
        return check_help_written(KS_EXIT_DONE);
    }
    if (*name)
        ks_say("there is no command '%s'", name);
    print_usage(stderr);
    return KS_EXIT_BAD_INPUT;
}
