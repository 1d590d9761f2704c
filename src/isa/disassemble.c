#include "isa/disassemble.h"

#include <elf.h>

#include "base/filter.h"
#include "base/stream.h"
#include "isa/corpus.h"

enum { MACHINE_CUDA = 190, MACHINE_AMDGPU = 224, SNIFFED_BYTES = 4096 };

#define GET_LLVM                                                                                 \
    "it takes llvm-objdump, llvm-readelf and llvm-mc on PATH, from an LLVM that knows the chip " \
    "(the llvm package, or /opt/rocm/llvm/bin)"

static bool contains(struct ks_str text, const char *needle)
{
    return memmem(text.at, text.size, needle, strlen(needle)) != NULL;
}

static int advise(struct ks_error *err, const char *what, const char *remedy)
{
    struct ks_error cause = *err;

    return ks_fail(err, "%s, and %s; %s", what, cause.text, remedy);
}

/* The code, with the symbols that say which labels are functions; descriptors; and metadata. */
static int dump_code_object(struct ks_str object, struct ks_buf *text, struct ks_error *err)
{
    static const char *const commands[][5] = {
        {"llvm-objdump", "--syms", "--disassemble", "-"},
        {"llvm-objdump", "--disassemble-all", "--section=.rodata", "-"},
        {"llvm-readelf", "--notes", "-"},
    };

    for (size_t i = 0; i < KS_COUNT(commands); i++)
        if (ks_filter_run(commands[i], object, KS_LISTING_LIMIT - text->count, text, err))
            return -1;
    return 0;
}

static int disassemble(struct ks_str elf, struct ks_buf *text, struct ks_error *err)
{
    static const char *const nvdisasm[] = {"nvdisasm", "/dev/stdin", NULL};
    Elf64_Ehdr header = {0};

    memcpy(&header, elf.at, KS_MIN(elf.size, sizeof header));
    if (header.e_machine == MACHINE_AMDGPU)
        return dump_code_object(elf, text, err) ? advise(err, "it is a code object", GET_LLVM) : 0;
    if (header.e_machine != MACHINE_CUDA)
        return ks_fail(err, "it is not GPU code; take that out first, with `cuobjdump -sass FILE` "
                            "or `llvm-objdump --offloading FILE`");
    if (ks_filter_run(nvdisasm, elf, KS_LISTING_LIMIT, text, err))
        return advise(err, "it is a cubin",
                      "it takes nvdisasm on PATH (the CUDA toolkit, or the cuda-nvdisasm package)");
    return 0;
}

/* llvm-mc insists that its features agree with the text's target, such as gfx90a:xnack-. */
static char *features_of(const struct ks_function *function, struct ks_str text)
{
    bool wave64 = function->facts[KS_STATED_WAVE_SIZE] == KS_UNSTATED
                      ? function->uses_wave64
                      : function->facts[KS_STATED_WAVE_SIZE] == 64;

    return ks_format("-mattr=%s%s%s", wave64 ? "+wavefrontsize64," : "",
                     contains(text, ":xnack-")   ? "-xnack,"
                     : contains(text, ":xnack+") ? "+xnack,"
                                                 : "",
                     contains(text, ":sramecc-")   ? "-sramecc"
                     : contains(text, ":sramecc+") ? "+sramecc"
                                                   : "");
}

static int assemble(const struct ks_listing *listing, struct ks_str source, const char *arch,
                    struct ks_buf *text, struct ks_error *err)
{
    static const char *const what = "it is made of macros, symbolic registers or raw words";
    const struct ks_function *first = &listing->functions.at[0];

    arch = first->arch ? first->arch : arch;
    if (!arch)
        return ks_fail(err, "%s, and names no chip to assemble it for; give --arch", what);

    char *cpu = ks_format("-mcpu=%s", arch), *features = features_of(first, source);
    const char *const argv[] = {
        "llvm-mc", "-triple=amdgcn-amd-amdhsa", cpu, features, "-filetype=obj", "-o", "-", NULL};
    struct ks_buf object = {0};
    int status = ks_filter_run(argv, source, KS_LISTING_LIMIT, &object, err);

    ks_buf_printf(text, ".amdgcn_target \"%s\"\n", arch);
    if (!status)
        status = dump_code_object(ks_buf_view(&object), text, err);
    ks_buf_free(&object);
    free(cpu);
    free(features);
    return status ? advise(err, what, GET_LLVM) : 0;
}

static bool any_reads_as(const struct ks_listing *listing, enum ks_reading reading)
{
    KS_EACH (function, listing->functions)
        if (function->reading == reading)
            return true;
    return false;
}

/* Why a file holds no code. */
static int refuse(const struct ks_listing *listing, struct ks_str text, struct ks_error *err)
{
    static const struct {
        const char *sign, *message;
    } kinds[] = {
        {"__CLANG_OFFLOAD_BUNDLE__",
         "it is an offload bundle; compile with --no-gpu-bundle-output, "
         "or take the code object out with clang-offload-bundler"},
        {".address_size", "it is PTX, not machine code; compile it with `ptxas -arch=sm_80`"},
        {"target triple", "it is LLVM IR, not machine code; compile it with `llc`"},
    };
    struct ks_str head = {text.at, KS_MIN(text.size, SNIFFED_BYTES)};

    for (size_t i = 0; i < KS_COUNT(kinds); i++)
        if (contains(head, kinds[i].sign))
            return ks_fail(err, "%s", kinds[i].message);
    if (ks_str_starts(head, "\xff\xfe") || ks_str_starts(head, "\xfe\xff"))
        return ks_fail(err, "it is UTF-16; save it as UTF-8");
    if (memchr(head.at, '\0', head.size))
        return ks_fail(err,
                       "it holds NUL bytes, so it is not a listing, and it is not an ELF file");
    if (any_reads_as(listing, KS_READ_NOT_UNDERSTOOD))
        return ks_fail(err, "most of its opcodes are unknown, or could not be decoded; "
                            "disassemble it with a newer tool, or add them to the catalog");
    return ks_fail(err, "found no AMDGPU or SASS instructions; give the output of `hipcc -S`, "
                        "llvm-objdump, nvdisasm or `cuobjdump -sass`, or use --pairs for a corpus");
}

static void replace_text(struct ks_listing *listing, struct ks_code_file *file, struct ks_buf *text)
{
    ks_buf_free(&file->text);
    file->text = *text;
    file->disassembled = true;
    *text = (struct ks_buf){0};
    ks_listing_parse(listing, ks_buf_view(&file->text), KS_ISA_COUNT);
}

static int load(struct ks_listing *listing, struct ks_code_file *file, const char *amd_arch,
                struct ks_buf *dump, struct ks_error *err)
{
    struct ks_str bytes = ks_buf_view(&file->text);

    if (ks_corpus_recognise((struct ks_str){bytes.at, KS_MIN(bytes.size, SNIFFED_BYTES)}))
        return ks_fail(err, "it looks like a corpus; add --pairs");
    if (ks_str_starts(bytes, ELFMAG)) {
        if (disassemble(bytes, dump, err))
            return -1;
        replace_text(listing, file, dump);
    } else if (!memchr(bytes.at, '\0', KS_MIN(bytes.size, SNIFFED_BYTES))) {
        bytes = ks_listing_clean(file->text.at, bytes.size);
        file->text.count = bytes.size;
        ks_listing_parse(listing, bytes, KS_ISA_COUNT);
    }
    if (listing->needs_assembler && !file->disassembled) {
        /* A few raw words among plain instructions can simply count as unknown. */
        if (!assemble(listing, bytes, amd_arch, dump, err))
            replace_text(listing, file, dump);
        else if (any_reads_as(listing, KS_READ_NOT_UNDERSTOOD))
            return -1;
    }
    if (any_reads_as(listing, KS_READ_WHOLE) || any_reads_as(listing, KS_READ_TRUNCATED))
        return 0;
    return refuse(listing, ks_buf_view(&file->text), err);
}

int ks_listing_load(struct ks_listing *listing, struct ks_code_file *file, const char *amd_arch,
                    struct ks_error *err)
{
    struct ks_buf dump = {0};

    if (ks_file_read(file->path, KS_LISTING_LIMIT, &file->text, err))
        return -1;
    /* Thousands of files may be held at once, so none keeps the room that reading took. */
    file->text.capacity = file->text.count + 1;
    file->text.at = ks_realloc(file->text.at, file->text.capacity, 1);

    int status = load(listing, file, amd_arch, &dump, err);
    ks_buf_free(&dump);
    return status ? ks_fail_within(err, "%s", file->path) : 0;
}
