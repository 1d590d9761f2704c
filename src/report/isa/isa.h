/* The views of `kernscope isa`. Each writes as it goes, and leaves `out` to be committed. */
#ifndef KS_REPORT_ISA_ISA_H
#define KS_REPORT_ISA_ISA_H

#include "analysis/isa/files.h"
#include "analysis/isa/pairs.h"
#include "report/text/term.h"

struct ks_isa_view {
    struct ks_term_info term;
    bool listing; /* every instruction, annotated */
};

typedef void ks_isa_report_fn(struct ks_output *out, const struct ks_isa_files *files,
                              const struct ks_isa_view *view);

ks_isa_report_fn ks_isa_write_text, ks_isa_write_json, ks_isa_write_csv, ks_isa_write_html,
    ks_isa_write_dot;

/* For the views to call between lines. A failure to write is kept for the commit to report. */
static inline void ks_isa_flush(struct ks_output *out)
{
    struct ks_error reported_later;

    (void)ks_output_flush(out, &reported_later);
}

/* The annotated listing of the text view. */
void ks_isa_write_listing(struct ks_output *out, const struct ks_isa_group *group,
                          const struct ks_term_info *term);

/* A corpus is written as it is read. The writer's context is the view. */
struct ks_pairs_report {
    void (*begin)(struct ks_buf *out, const struct ks_isa_view *view);
    ks_pair_writer *write;
    void (*end)(struct ks_buf *out, const struct ks_pairs_summary *summary,
                const struct ks_isa_view *view);
};

extern const struct ks_pairs_report ks_pairs_text, ks_pairs_json, ks_pairs_csv;

#endif
