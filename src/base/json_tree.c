#include "base/json_tree.h"

#include "base/json_reader.h"

struct builder {
    struct ks_json_reader reader;
    struct ks_arena *arena;
    KS_VEC(struct ks_json_node) open; /* the children so far of the containers being read */
};

static struct ks_str keep(struct builder *b, struct ks_str text)
{
    return (struct ks_str){ks_arena_copy(b->arena, text.at, text.size), text.size};
}

static void read_node(struct builder *b, struct ks_json_node *node, unsigned depth);

static void read_children(struct builder *b, struct ks_json_node *node, unsigned depth)
{
    struct ks_json_reader *r = &b->reader;
    bool is_object = node->type == KS_JSON_OBJECT;
    struct ks_str key;
    size_t first = b->open.count;

    if (depth == KS_JSON_DEPTH_LIMIT)
        ks_json_reader_fail(r, "nesting too deep, past the limit of %d levels",
                            KS_JSON_DEPTH_LIMIT);
    ks_json_enter(r, is_object ? '{' : '[');
    while (is_object ? ks_json_next_member(r, &key) : ks_json_next_item(r)) {
        struct ks_json_node child = {.key = is_object ? keep(b, key) : ks_str_of("")};

        if (is_object && b->open.count - first == KS_JSON_MEMBER_LIMIT)
            ks_json_reader_fail(r, "an object passes the limit of %d members",
                                KS_JSON_MEMBER_LIMIT);
        read_node(b, &child, depth + 1);
        KS_PUSH(b->open, child);
    }
    node->count = (uint32_t)(b->open.count - first);
    if (node->count)
        node->at = ks_arena_copy(b->arena, b->open.at + first, node->count * sizeof *node);
    b->open.count = first;
}

static void read_node(struct builder *b, struct ks_json_node *node, unsigned depth)
{
    char first = ks_json_peek(&b->reader);

    if (first == '[' || first == '{') {
        node->type = first == '[' ? KS_JSON_LIST : KS_JSON_OBJECT;
        node->text = ks_str_of(first == '[' ? "[...]" : "{...}");
        read_children(b, node, depth);
        return;
    }
    node->text = keep(b, ks_json_read_text(&b->reader));
    node->type = first == '"'                   ? KS_JSON_STRING
                 : !node->text.size             ? KS_JSON_NULL
                 : first == 't' || first == 'f' ? KS_JSON_BOOLEAN
                                                : KS_JSON_NUMBER;
}

const struct ks_json_node *ks_json_parse(struct ks_str text, struct ks_arena *arena, size_t *fault,
                                         struct ks_error *err)
{
    struct builder b = {.arena = arena};
    struct ks_json_node *root = KS_ARENA_NEW(arena, struct ks_json_node, 1);

    ks_json_reader_open_text(&b.reader, text);
    root->key = ks_str_of("");
    read_node(&b, root, 0);
    free(b.open.at);

    int status = ks_json_reader_close(&b.reader, err);
    *fault = b.reader.failed_at;
    return status ? NULL : root;
}
