#include "cli/cli.h"

enum ks_exit ks_command_analyze(int argc, char **argv, struct ks_error *err)
{
    (void)argc;
    ks_error_set(err, "%s has no readers yet", argv[0]);
    return KS_EXIT_BAD_INPUT;
}
