/*
 * The fuzz targets, one for each parser. libfuzzer.c drives them with clang's fuzzer, and replay.c
 * with the files of corpus/TARGET.
 *
 * Where a reader takes a folder, an input holds its files as `tail -n +1 *` prints them: each one
 * after a line `==> NAME <==`.
 */
#ifndef KS_FUZZ_TARGETS_H
#define KS_FUZZ_TARGETS_H

#include "base/str.h"

struct ks_fuzz_target;

/* Makes a scratch folder the working one, until exit. An unknown name ends the program. */
const struct ks_fuzz_target *ks_fuzz_start(const char *name);

/*
 * Aborts if an invariant fails. Whole commands cost far more than their parsers, so unless
 * `thorough` is set, the input's size picks one of them or none.
 */
void ks_fuzz_run(const struct ks_fuzz_target *target, struct ks_str input, bool thorough);

struct ks_catalog;
void ks_fuzz_listing(const struct ks_catalog *catalog, struct ks_str input);

#endif
