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
    struct ks_str text;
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

/* For what editors and web pages do to a file, which is hard to see in it. */
static const char *remedy(const struct builder *b)
{
    if (b->parser.error == YAML_READER_ERROR)
        return "; save the file as UTF-8 text";
    if (b->parser.error == YAML_SCANNER_ERROR && memmem(b->text.at, b->text.size, "\n\t", 2))
        return "; indent with spaces, not tabs";
    if (memmem(b->text.at, b->text.size, "\u00a0", 2))
        return "; replace the file's no-break spaces with plain ones";
    return "";
}

static int next_event(struct builder *b, yaml_event_t *event)
{
    if (yaml_parser_parse(&b->parser, event))
        return 0;

    bool undecodable = b->parser.error == YAML_READER_ERROR; /* that has an offset, and no mark */
    size_t line = undecodable ? 1 : b->parser.problem_mark.line + 1;

    for (size_t i = 0; undecodable && i < KS_MIN(b->parser.problem_offset, b->text.size); i++)
        line += b->text.at[i] == '\n';
    return ks_fail(b->err, "%s:%zu: not valid YAML: %s%s", b->file, line,
                   b->parser.problem ? b->parser.problem : "unreadable", remedy(b));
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

/* Gives a node the text or the children of another. */
static void share(struct builder *b, size_t at, size_t original_at)
{
    const struct ks_yaml *original = node_at(b, original_at);
    struct ks_yaml *node = node_at(b, at);
    int32_t shift = offset_between(at, original_at);

    node->kind = original->kind;
    node->text = original->text ? original->text + shift : 0;
    node->first = original->first ? original->first + shift : 0;
}

static int fill_alias(struct builder *b, size_t at, const yaml_event_t *event)
{
    uint32_t id = ks_strset_find(&b->anchors, ks_str_of((const char *)event->data.alias.anchor));

    if (id >= b->anchored.count)
        return fail_at(b, event->start_mark, "this alias names no earlier anchor");
    b->aliased_bytes += b->anchored.at[id].bytes;
    share(b, at, b->anchored.at[id].node);
    return 0;
}

/* Makes `child` the child of `parent` that follows `*previous`, which for the first is `parent`. */
static void link_child(struct builder *b, size_t parent, size_t *previous, size_t child)
{
    if (*previous == parent)
        node_at(b, parent)->first = offset_between(parent, child);
    else
        node_at(b, *previous)->next = offset_between(*previous, child);
    *previous = child;
}

struct member {
    size_t node;
    bool merged;
};

/* A map's members, less those that a merge key brings and an earlier or explicit one overrides. */
struct merger {
    struct ks_strset keys;
    KS_VEC(struct member) members;
};

static bool is_merge(const struct ks_yaml *member)
{
    return !strcmp(ks_yaml_key(member), "<<") && member->kind != KS_YAML_SCALAR;
}

static void merge_from(struct builder *b, struct merger *m, const struct ks_yaml *source)
{
    KS_YAML_EACH (child, source) {
        size_t known = m->keys.count;

        if (source->kind == KS_YAML_LIST && child->kind == KS_YAML_MAP)
            merge_from(b, m, child);
        else if (child->key && ks_strset_add(&m->keys, ks_str_of(ks_yaml_key(child))) == known)
            KS_PUSH(m->members, {(size_t)((const char *)child - b->block.at), true});
    }
}

/* Puts in the place of each `<<` those members of its map, or list of maps, that are new. */
static void resolve_merges(struct builder *b, size_t map)
{
    struct merger m = {0};
    size_t previous = map;

    KS_YAML_EACH (member, node_at(b, map))
        ks_strset_add(&m.keys, ks_str_of(ks_yaml_key(member)));
    KS_YAML_EACH (member, node_at(b, map)) {
        if (is_merge(member))
            merge_from(b, &m, member);
        else
            KS_PUSH(m.members, {(size_t)((const char *)member - b->block.at), false});
    }
    node_at(b, map)->first = 0;
    KS_EACH (member, m.members) {
        size_t at = member->node;

        if (member->merged) {
            at = add_node(b, node_at(b, member->node)->line);
            node_at(b, at)->key = node_at(b, member->node)->key + offset_between(at, member->node);
            share(b, at, member->node);
        }
        node_at(b, at)->next = 0;
        link_child(b, map, &previous, at);
    }
    ks_strset_free(&m.keys);
    free(m.members.at);
}

static int fill(struct builder *b, size_t at, const yaml_event_t *event, unsigned depth);

/* Adds the child that `event` begins, which in a map is its key, and links it after `*previous`. */
static int add_child(struct builder *b, size_t parent, size_t *previous, yaml_event_t *event,
                     unsigned depth)
{
    size_t child = add_node(b, event->start_mark.line + 1);

    link_child(b, parent, previous, child);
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

static int check_size(struct builder *b, const yaml_event_t *event)
{
    if (b->block.count + b->aliased_bytes > TREE_LIMIT)
        return fail_at(b, event->start_mark, "past the limit of 64 MiB, with aliases written out");
    return 0;
}

static int fill(struct builder *b, size_t at, const yaml_event_t *event, unsigned depth)
{
    size_t aliased = b->aliased_bytes;

    if (depth > DEPTH_LIMIT)
        return fail_at(b, event->start_mark, "past the limit of 64 levels of nesting");
    if (check_size(b, event))
        return -1;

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
        if (ks_yaml_get(node_at(b, at), "<<"))
            resolve_merges(b, at);
        set_anchor(b, event->data.mapping_start.anchor, at, aliased);
        return check_size(b, event);
    default:
        return 0;
    }
}

static bool begins_content(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return !is_null(event);
    return event->type == YAML_ALIAS_EVENT || event->type == YAML_SEQUENCE_START_EVENT ||
           event->type == YAML_MAPPING_START_EVENT;
}

/* Empty documents are passed over, so a stray `---` does no harm. */
static int fill_root(struct builder *b)
{
    bool filled = false;
    int status = 0;

    for (bool ended = false; !ended && !status;) {
        yaml_event_t event;

        if (next_event(b, &event))
            return -1;
        ended = event.type == YAML_STREAM_END_EVENT;
        if (begins_content(&event)) {
            status = filled ? fail_at(b, event.start_mark,
                                      "a second document starts here; give it a file of its own")
                            : fill(b, 0, &event, 0);
            filled = true;
        }
        yaml_event_delete(&event);
    }
    return status;
}

struct ks_yaml *ks_yaml_parse(struct ks_str text, const char *file, size_t *size,
                              struct ks_error *err)
{
    struct builder b = {.text = text, .file = file, .err = err};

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
