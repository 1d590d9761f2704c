/*
 * Reading the JSON blocks of one launch, in any dialect. A number may be a JSON number or a string.
 * The accessors never fail: they record the first fault in the reader and give "nothing", so a
 * block's reader runs to its end and the caller then checks `failed`.
 */
#ifndef KS_IMPORT_ASCEND_JSON_H
#define KS_IMPORT_ASCEND_JSON_H

#include "base/json_tree.h"
#include "import/ascend/ascend.h"

/* The source files that a container holds. All zero is none. */
struct ks_ascend_sources {
    struct ks_strset paths;
    KS_VEC(size_t) firsts; /* by path: where its `lines` start */
    ks_words lines;
};

struct ks_ascend_reader {
    struct ks_sheet *sheet;
    struct ks_error *err;
    bool failed;
    struct ks_ascend_sources sources;
};

struct ks_ascend_list {
    const struct ks_json_node *at;
    size_t count;
};

void ks_ascend_fault(struct ks_ascend_reader *r, const char *format, ...) KS_PRINTF(2, 3);

/* A member's items. One that is absent has none; if it is `required`, that is a fault. */
struct ks_ascend_list ks_ascend_list(struct ks_ascend_reader *r, const struct ks_json_node *object,
                                     const char *key, bool required);
/* `what` names the value in a fault. */
double ks_ascend_value(struct ks_ascend_reader *r, const struct ks_json_node *value,
                       const char *what);
double ks_ascend_number(struct ks_ascend_reader *r, const struct ks_json_node *object,
                        const char *key);
/* Empty for NULL. */
struct ks_str ks_ascend_string(const struct ks_json_node *value);
struct ks_str ks_ascend_text(const struct ks_json_node *object, const char *key);
/* A block's or core's id. The 310P's "NA" is 0. */
uint32_t ks_ascend_id(struct ks_ascend_reader *r, const struct ks_json_node *value,
                      const char *what);
/* An object's `advice`: a list, or one string of numbered lines. */
void ks_ascend_advice(struct ks_ascend_reader *r, const struct ks_json_node *object,
                      const char *topic, uint32_t block);

typedef void ks_ascend_block_fn(struct ks_ascend_reader *r, const struct ks_json_node *root);

/* compute.c */
ks_ascend_block_fn ks_ascend_read_base, ks_ascend_read_load_graph, ks_ascend_read_load_table,
    ks_ascend_read_cores, ks_ascend_read_roofline, ks_ascend_read_stalls;
/* hotspots.c */
ks_ascend_block_fn ks_ascend_read_lines, ks_ascend_read_instructions;
void ks_ascend_add_source(struct ks_ascend_sources *sources, struct ks_str path,
                          struct ks_str text);
void ks_ascend_sources_free(struct ks_ascend_sources *sources);
/* memory.c */
ks_ascend_block_fn ks_ascend_read_memory_graph, ks_ascend_read_memory_table;

#endif
