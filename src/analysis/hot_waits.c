#include "analysis/hot_waits.h"

#include "base/buf.h"
#include "isa/listing.h"
#include "isa/study.h"
#include "isa/waits.h"

enum { REACH = 4096 }; /* instructions to search back */

/* Without stall reasons, as under host-trap sampling, any sample on a wait counts. */
static bool has_stalled(const struct ks_hotspots *hot, const struct ks_spot *spot)
{
    KS_EACH (value, spot->values)
        if (!strcmp(hot->columns.at[value->column].name, KS_SPOT_ISSUED))
            return value->sum < spot->weight;
    return true;
}

static int by_place(const void *a, const void *b, void *unused)
{
    const struct ks_site *x = &(*(struct ks_spot *const *)a)->place;
    const struct ks_site *y = &(*(struct ks_spot *const *)b)->place;

    (void)unused;
    return x->process != y->process           ? KS_ORDER(x->process, y->process)
           : x->code_object != y->code_object ? KS_ORDER(x->code_object, y->code_object)
                                              : KS_ORDER(x->address, y->address);
}

typedef KS_VEC(struct ks_spot *) spot_list;

/* The position of the first spot at or after an address of this function's code object. */
static size_t lower_bound(const spot_list *spots, const struct ks_disassembly *code,
                          uint64_t address)
{
    struct ks_spot probe = {
        .place = {.process = code->process, .code_object = code->code_object, .address = address}};
    const struct ks_spot *wanted = &probe;
    size_t low = 0;

    for (size_t high = spots->count; low < high;) {
        size_t middle = (low + high) / 2;

        if (by_place(&spots->at[middle], &wanted, NULL) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int by_address(const void *address, const void *line)
{
    return KS_ORDER(*(const uint64_t *)address, ((const struct ks_code_line *)line)->address);
}

static void find_cause(struct ks_spot *spot, const struct ks_function *function,
                       const struct ks_disassembly *code)
{
    uint32_t wait = ks_function_find_address(function, spot->place.address);

    if (wait == KS_NO_ID || function->instructions[wait].kind != KS_CLASS_WAIT)
        return;

    uint32_t cause = ks_wait_cause(function, wait, REACH);
    const struct ks_code_line *line =
        cause == KS_NO_ID ? NULL
                          : bsearch(&function->instructions[cause].address, code->at, code->count,
                                    sizeof *code->at, by_address);
    if (line)
        spot->cause = (struct ks_site){spot->place.kernel, line->text, line->source,
                                       .address = line->address, .has_address = true};
}

static void study(struct ks_listing *listing, const struct ks_disassembly *code, const char *arch,
                  struct ks_spot **spots, size_t count)
{
    struct ks_buf text = {0};

    ks_buf_printf(&text, ".amdgcn_target \"%s\"\nfunction:\n", arch);
    KS_EACH (line, *code)
        ks_buf_printf(&text, "\t%.*s // %012llX:\n", (int)strcspn(line->text, "\r\n"), line->text,
                      (unsigned long long)line->address);
    if (text.count < KS_LISTING_LIMIT) {
        ks_listing_parse(listing, ks_buf_view(&text), KS_ISA_AMDGPU);
        KS_EACH (function, listing->functions) {
            ks_function_study(function, &listing->arena);
            for (size_t i = 0; i < count && function->has_addresses; i++)
                find_cause(spots[i], function, code);
        }
        ks_listing_clear(listing);
    }
    ks_buf_free(&text);
}

int ks_hotspots_find_causes(struct ks_hotspots *hot, const struct ks_catalog *catalog,
                            const char *arch, struct ks_error *err)
{
    spot_list spots = {0};
    struct ks_opcodes opcodes[KS_ISA_COUNT];
    struct ks_listing listing = {.opcodes = opcodes};

    if (!hot->functions.count)
        return 0;
    KS_EACH (spot, hot->spots)
        if (spot->place.has_address && has_stalled(hot, spot))
            KS_PUSH(spots, spot);
    KS_SORT(spots, by_place, NULL);

    int status = ks_opcodes_load(opcodes, catalog, err);
    KS_EACH (code, hot->functions) {
        size_t first = lower_bound(&spots, code, code->at[0].address);
        size_t end = lower_bound(&spots, code, code->at[code->count - 1].address + 1);

        if (!status && first < end)
            study(&listing, code, arch, spots.at + first, end - first);
    }
    ks_listing_free(&listing);
    ks_opcodes_free(opcodes);
    free(spots.at);
    return status;
}
