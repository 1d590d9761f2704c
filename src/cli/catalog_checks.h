/* The parts of `catalog check` that belong to later stages: each compiles its own sections. */
#ifndef KS_CLI_CATALOG_CHECKS_H
#define KS_CLI_CATALOG_CHECKS_H

#include "catalog/check.h"

ks_chip_check_fn ks_check_analysis_sections;
void ks_check_isa_sections(const struct ks_catalog *catalog, struct ks_problems *problems);

#endif
