#include "base/yaml.h"

#include <yaml.h>

#include "base/buf.h"
#include "base/stream.h"
#include "base/strset.h"

enum { FILE_LIMIT = 16 << 20, TREE_LIMIT = 64 << 20, DEPTH_LIMIT = 64 };

struct anchored {
    size_t node;
    size_t bytes; /* that it would take with its aliases written out */
};

/* Nodes are named by their offset in `block`, which moves as it grows. */
struct builder {
    yaml_parser_t parser;
    const char *file;
    struct ks_buf block;
    struct ks_strset anchors;
    KS_VEC(struct anchored) anchored; /* by anchor */
    size_t aliased_bytes; /* what aliases have saved; readers of the tree still walk it all */
    struct ks_error *err;
};

static struct ks_yaml *node_at(struct builder *b, size_t at)
{
    return (struct ks_yaml *)(void *)(b->block.at + at);
}

static int32_t offset_between(size_t from, size_t to)
{
    return (int32_t)((ptrdiff_t)to - (ptrdiff_t)from);
}

static size_t add_text(struct builder *b, const void *text, size_t size)
{
    size_t at = b->block.count;

    ks_buf_add(&b->block, text, size);
    ks_buf_add(&b->block, "\0\0\0", sizeof(int32_t) - size % sizeof(int32_t));
    return at;
}

static size_t add_node(struct builder *b, size_t line)
{
    size_t at = b->block.count;
    struct ks_yaml node = {.line = (uint32_t)line, .file = offset_between(at, sizeof node)};

    ks_buf_add(&b->block, &node, sizeof node);
    return at;
}

static int fail_at(struct builder *b, yaml_mark_t mark, const char *problem)
{
    return ks_fail(b->err, "%s:%zu: %s", b->file, mark.line + 1, problem);
}

static int next_event(struct builder *b, yaml_event_t *event)
{
    if (!yaml_parser_parse(&b->parser, event))
        return fail_at(b, b->parser.problem_mark,
                       b->parser.problem ? b->parser.problem : "not YAML");
    return 0;
}

static bool is_null(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;

    return event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || !strcmp(text, "~") || !strcmp(text, "null"));
}

/* An anchor takes effect once its node is complete, so that a tree cannot contain itself. */
static void set_anchor(struct builder *b, const yaml_char_t *name, size_t at, size_t aliased_before)
{
    if (!name)
        return;

    uint32_t id = ks_strset_add(&b->anchors, ks_str_of((const char *)name));
    if (id == b->anchored.count)
        KS_PUSH(b->anchored, {0});
    b->anchored.at[id] =
        (struct anchored){at, b->block.count - at + b->aliased_bytes - aliased_before};
}

/* An alias shares the anchored node's text or children. */
static int fill_alias(struct builder *b, size_t at, const yaml_event_t *event)
{
    uint32_t id = ks_strset_find(&b->anchors, ks_str_of((const char *)event->data.alias.anchor));

    if (id >= b->anchored.count)
        return fail_at(b, event->start_mark, "this alias names no earlier anchor");

    const struct ks_yaml *original = node_at(b, b->anchored.at[id].node);
    struct ks_yaml *node = node_at(b, at);
    int32_t shift = offset_between(at, b->anchored.at[id].node);

    b->aliased_bytes += b->anchored.at[id].bytes;
    node->kind = original->kind;
    node->text = original->text ? original->text + shift : 0;
    node->first = original->first ? original->first + shift : 0;
    return 0;
}

static int fill(struct builder *b, size_t at, const yaml_event_t *event, unsigned depth);

/* Adds the child that `event` begins, which in a map is its key, and links it after `*previous`. */
static int add_child(struct builder *b, size_t parent, size_t *previous, yaml_event_t *event,
                     unsigned depth)
{
    size_t child = add_node(b, event->start_mark.line + 1);

    if (*previous == parent)
        node_at(b, parent)->first = offset_between(parent, child);
    else
        node_at(b, *previous)->next = offset_between(*previous, child);
    *previous = child;

    if (node_at(b, parent)->kind == KS_YAML_MAP) {
        if (event->type != YAML_SCALAR_EVENT)
            return fail_at(b, event->start_mark, "a key must be plain text");

        size_t key = add_text(b, event->data.scalar.value, event->data.scalar.length);
        node_at(b, child)->key = offset_between(child, key);
        yaml_event_delete(event);
        if (next_event(b, event))
            return -1;
    }
    return fill(b, child, event, depth + 1);
}

static int fill_children(struct builder *b, size_t at, enum ks_yaml_kind kind, unsigned depth)
{
    size_t previous = at;
    int status = 0;

    node_at(b, at)->kind = kind;
    for (bool ended = false; !ended && !status;) {
        yaml_event_t event;

        if (next_event(b, &event))
            return -1;
        ended = event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (!ended)
            status = add_child(b, at, &previous, &event, depth);
        yaml_event_delete(&event);
    }
    return status;
}

static int fill(struct builder *b, size_t at, const yaml_event_t *event, unsigned depth)
{
    size_t aliased = b->aliased_bytes;

    if (depth > DEPTH_LIMIT)
        return fail_at(b, event->start_mark, "past the limit of 64 levels of nesting");
    if (b->block.count + aliased > TREE_LIMIT)
        return fail_at(b, event->start_mark, "past the limit of 64 MiB, with aliases written out");

    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return fill_alias(b, at, event);
    case YAML_SCALAR_EVENT:
        if (!is_null(event)) {
            size_t text = add_text(b, event->data.scalar.value, event->data.scalar.length);

            node_at(b, at)->text = offset_between(at, text);
        }
        set_anchor(b, event->data.scalar.anchor, at, aliased);
        return 0;
    case YAML_SEQUENCE_START_EVENT:
        if (fill_children(b, at, KS_YAML_LIST, depth))
            return -1;
        set_anchor(b, event->data.sequence_start.anchor, at, aliased);
        return 0;
    case YAML_MAPPING_START_EVENT:
        if (fill_children(b, at, KS_YAML_MAP, depth))
            return -1;
        set_anchor(b, event->data.mapping_start.anchor, at, aliased);
        return 0;
    default: /* an empty file */
        return 0;
    }
}

static int fill_root(struct builder *b)
{
    for (;;) {
        yaml_event_t event;

        if (next_event(b, &event))
            return -1;

        bool preamble =
            event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT;
        int status = preamble ? 0 : fill(b, 0, &event, 0);

        yaml_event_delete(&event);
        if (!preamble)
            return status;
    }
}

struct ks_yaml *ks_yaml_parse(struct ks_str text, const char *file, size_t *size,
                              struct ks_error *err)
{
    struct builder b = {.file = file, .err = err};

    if (!yaml_parser_initialize(&b.parser))
        ks_out_of_memory();
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)text.at, text.size);
    add_node(&b, 1);
    add_text(&b, file, strlen(file));
    if (fill_root(&b))
        ks_buf_free(&b.block);
    yaml_parser_delete(&b.parser);
    ks_strset_free(&b.anchors);
    free(b.anchored.at);
    if (size)
        *size = b.block.count;
    return (struct ks_yaml *)(void *)b.block.at;
}

struct ks_yaml *ks_yaml_load(const char *path, struct ks_error *err)
{
    struct ks_buf text = {0};
    struct ks_yaml *root = NULL;

    if (!ks_file_read(path, FILE_LIMIT, &text, err))
        root = ks_yaml_parse(ks_buf_view(&text), path, NULL, err);
    ks_buf_free(&text);
    return root;
}

const struct ks_yaml *ks_yaml_get(const struct ks_yaml *map, const char *key)
{
    KS_YAML_EACH (member, map)
        if (ks_yaml_key(member)[0] == key[0] && !strcmp(ks_yaml_key(member), key))
            return member;
    return NULL;
}

size_t ks_yaml_count(const struct ks_yaml *node)
{
    size_t count = 0;

    KS_YAML_EACH (child, node)
        count++;
    return count;
}
