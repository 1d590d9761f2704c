/* The listings' target. It avoids the command, which would start an assembler for some inputs. */
#include "report/isa/isa.h"
#include "targets.h"

static void write_isa_reports(struct ks_isa_files *files, size_t choice)
{
    static ks_isa_report_fn *const reports[] = {
        ks_isa_write_text, ks_isa_write_json, ks_isa_write_csv, ks_isa_write_html, ks_isa_write_dot,
    };
    const struct ks_isa_result *results = files->results.at;
    struct ks_isa_view view = {.term = ks_term_detect(-1), .listing = true};
    struct ks_output out;
    struct ks_error error;

    if (ks_output_open(&out, "/dev/null", &error))
        abort();
    KS_PUSH(files->groups, {{results, results + 1}, KS_MIN(files->results.count, 2)});
    reports[choice % KS_COUNT(reports)](&out, files, &view);
    ks_output_abandon(&out);
}

void ks_fuzz_listing(const struct ks_catalog *catalog, struct ks_str input)
{
    static struct ks_opcodes opcodes[KS_ISA_COUNT];
    static struct ks_listing listing = {.opcodes = opcodes};
    struct ks_isa_options options = {.dynamic_shared = KS_UNSTATED};
    struct ks_isa_files files = {.analyser = {.catalog = catalog, .options = &options}};
    static bool ready;
    struct ks_error error;

    if (!ready && ks_opcodes_load(opcodes, catalog, &error))
        abort();
    ready = true;
    ks_listing_parse(&listing, input, KS_ISA_COUNT);
    KS_EACH (function, listing.functions) {
        struct ks_isa_result result;

        if (ks_isa_analyse(&files.analyser, &listing, function, &result, &error))
            break;
        result.path = "in";
        KS_PUSH(files.results, result);
    }
    if (files.results.count && input.size % 4 == 0)
        write_isa_reports(&files, input.size / 4);
    ks_isa_files_free(&files);
    ks_listing_clear(&listing);
}
