/* usage: replay TARGET PATH. Runs a fuzz target on a file, or on each file of a folder. */
#include <stdio.h>

#include "base/path.h"
#include "base/stream.h"
#include "targets.h"

int main(int argc, char **argv)
{
    struct ks_error err = {.text = "usage: replay TARGET PATH"};
    struct ks_files files = {0};
    struct ks_buf input = {0};
    char *root = argc == 3 ? realpath(argv[2], NULL) : NULL;
    bool failed = !root || ks_files_list(&files, root, 0, &err) || !files.count;
    const struct ks_fuzz_target *target = failed ? NULL : ks_fuzz_start(argv[1]);

    for (size_t i = 0; i < files.count && !failed; i++) {
        fprintf(stderr, "%s\n", files.at[i].path);
        input.count = 0;
        failed = ks_file_read(files.at[i].path, files.at[i].size, &input, &err) != 0;
        if (!failed)
            ks_fuzz_run(target, ks_buf_view(&input), true);
    }
    if (failed)
        fprintf(stderr, "%s\n", err.text);
    ks_buf_free(&input);
    ks_files_free(&files);
    free(root);
    return failed;
}
