/*
 * usage: embed_catalog OUTPUT.c FILE.yaml...
 *
 * Parses the catalog at build time and writes its trees as C arrays.
 */
#include <stdio.h>

#include "base/number.h"
#include "base/output.h"
#include "base/stream.h"
#include "base/yaml.h"

enum { FILE_LIMIT = 16 << 20, WORDS_PER_LINE = 16 };

static int embed(struct ks_buf *out, const char *path, int number, struct ks_error *err)
{
    struct ks_buf text = {0};
    uint32_t *words = NULL;
    size_t size = 0;

    if (!ks_file_read(path, FILE_LIMIT, &text, err))
        words = (void *)ks_yaml_parse(ks_buf_view(&text), path, &size, err);
    ks_buf_free(&text);
    if (!words)
        return -1;

    ks_buf_printf(out, "static const uint32_t tree%d[] = {", number);
    for (size_t i = 0; i < size / sizeof *words; i++) {
        ks_buf_puts(out, i % WORDS_PER_LINE ? "" : "\n");
        ks_buf_uint(out, words[i]);
        ks_buf_putc(out, ',');
    }
    ks_buf_puts(out, "};\n");
    free(words);
    return 0;
}

int main(int argc, char **argv)
{
    struct ks_buf out = {0};
    struct ks_error err;
    int status = argc < 2 ? ks_fail(&err, "usage: embed_catalog OUTPUT.c FILE.yaml...") : 0;

    ks_buf_puts(&out, "#include <stdint.h>\n");
    for (int i = 2; i < argc && !status; i++)
        status = embed(&out, argv[i], i, &err);
    ks_buf_puts(&out, "const void *const ks_builtin_catalog[] = {");
    for (int i = 2; i < argc; i++)
        ks_buf_printf(&out, "tree%d, ", i);
    ks_buf_puts(&out, "0};\n");
    if (!status)
        status = ks_file_write(argv[1], ks_buf_view(&out), &err);
    if (status)
        fprintf(stderr, "%s\n", err.text);
    ks_buf_free(&out);
    return status != 0;
}
