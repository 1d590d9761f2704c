#include "report/text/names.h"

#include "base/strset.h"
#include "base/text.h"

enum {
    WINDOWS = 3, /* places kept, besides the start */
    WINDOW_WIDTH = 10,
    NEIGHBOURS = 64, /* looked at on each side, in sorted order */
};

/* Offsets in a name at which it parts from others, in rising order. */
struct forks {
    size_t at[2 * NEIGHBOURS];
    size_t count;
};

static size_t common_prefix(struct ks_str a, struct ks_str b)
{
    size_t size = 0;

    while (size < a.size && size < b.size && a.at[size] == b.at[size])
        size++;
    return size;
}

static int by_text(const void *a, const void *b, void *unused)
{
    const struct ks_str *x = a;
    const struct ks_str *y = b;
    int order = memcmp(x->at, y->at, KS_MIN(x->size, y->size));

    (void)unused;
    return order ? order : KS_ORDER(x->size, y->size);
}

static int by_size(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(*(const size_t *)a, *(const size_t *)b);
}

/* `shared[i]` is the common prefix of sorted names i - 1 and i; further ones share its running
 * minimum. */
static void find_forks(struct forks *forks, const size_t *shared, size_t count, size_t index)
{
    forks->count = 0;
    for (size_t i = index, least = SIZE_MAX; i > 0 && index - i < NEIGHBOURS; i--)
        if (shared[i] < least)
            forks->at[forks->count++] = least = shared[i];
    for (size_t i = index + 1, least = SIZE_MAX; i < count && i - index <= NEIGHBOURS; i++)
        if (shared[i] < least)
            forks->at[forks->count++] = least = shared[i];
    ks_sort(forks->at, forks->count, sizeof *forks->at, by_size, NULL);
}

/* The start of the word that has the byte at `offset`, if that is near; else of its character. */
static size_t word_start(struct ks_str name, size_t offset)
{
    size_t start = offset = KS_MIN(offset, name.size - 1);

    while (start && offset - start < WINDOW_WIDTH / 2 && !strchr(" ,<>(:_", name.at[start - 1]))
        start--;
    while (start && (name.at[start] & 0xc0) == 0x80)
        start--;
    return start;
}

/* Appends as much from `start` on as fits, and returns the offset that it reached. */
static size_t add_piece(struct ks_buf *out, struct ks_str name, size_t start, size_t width)
{
    size_t size = ks_text_head(ks_str_skip(name, start), width);

    ks_buf_add(out, name.at + start, size);
    return start + size;
}

static void shorten(struct ks_buf *out, struct ks_str name, const struct forks *forks, size_t width)
{
    size_t starts[WINDOWS];
    size_t count = 0;
    size_t most = KS_MIN(KS_MAX((width - 1) / WINDOW_WIDTH, 2) - 1, WINDOWS);
    size_t first = ks_str_starts(name, "void ") ? strlen("void ") : 0;

    if (ks_text_width(ks_str_skip(name, first)) <= width) {
        add_piece(out, name, first, width);
        return;
    }

    /* Forks that the start would show anyway need no window; the deepest always gets one. */
    size_t deepest = forks->count ? forks->at[forks->count - 1] : 0;
    size_t head = width - 1;
    for (size_t i = forks->count; i-- && count < most && deepest + 2 >= first + width;) {
        size_t start = word_start(name, forks->at[i]);

        if (forks->at[i] + 1 < first + head || (count && start >= starts[count - 1]))
            continue;
        starts[count++] = start;
        head = (width - 1) / (count + 1);
    }

    /* What the last window cannot use, because the name ends, goes to the start. */
    size_t tail = count ? 1 + ks_text_width(ks_str_skip(name, starts[0])) : head;
    head += tail < head ? (head - tail) / count : 0;

    size_t reached = add_piece(out, name, first, head);
    for (; count; count--) {
        size_t room = (width - 1 - ks_text_width(ks_buf_view(out))) / count;
        bool gap = starts[count - 1] > reached;

        ks_buf_puts(out, gap ? "…" : "");
        reached = add_piece(out, name, gap ? starts[count - 1] : reached, room - gap);
    }
    ks_buf_puts(out, reached < name.size ? "…" : "");
}

const char **ks_names_shorten(const struct ks_str *names, size_t count, size_t width,
                              struct ks_arena *arena)
{
    const char **result = KS_ARENA_NEW(arena, const char *, count);
    struct ks_strset distinct = {0};
    struct ks_strset shown = {0};
    struct ks_buf text = {0};
    struct forks forks;

    for (size_t i = 0; i < count; i++)
        ks_strset_add(&distinct, names[i]);

    size_t total = distinct.count;
    struct ks_str *sorted = ks_arena_copy(arena, distinct.at, total * sizeof *sorted);
    size_t *shared = KS_ARENA_NEW(arena, size_t, total);
    const char **shortened = KS_ARENA_NEW(arena, const char *, total);

    ks_sort(sorted, total, sizeof *sorted, by_text, NULL);
    for (size_t i = 1; i < total; i++)
        shared[i] = common_prefix(sorted[i - 1], sorted[i]);
    for (size_t i = 0; i < total; i++) {
        uint32_t id = ks_strset_find(&distinct, sorted[i]);

        text.count = 0;
        find_forks(&forks, shared, total, i);
        if (ks_text_width(sorted[i]) <= width)
            ks_buf_add(&text, sorted[i].at, sorted[i].size);
        else
            shorten(&text, sorted[i], &forks, width);
        if (ks_strset_find(&shown, ks_buf_view(&text)) != KS_NO_ID) { /* too many forks to show */
            const char *tag = ks_arena_format(arena, "…#%u", id);

            text.count = ks_text_head(ks_buf_view(&text),
                                      width - KS_MIN(ks_text_width(ks_str_of(tag)), width));
            ks_buf_puts(&text, tag);
        }
        ks_strset_add(&shown, ks_buf_view(&text));
        shortened[id] = ks_arena_strdup(arena, ks_buf_text(&text));
    }
    for (size_t i = 0; i < count; i++)
        result[i] = shortened[ks_strset_find(&distinct, names[i])];
    ks_strset_free(&distinct);
    ks_strset_free(&shown);
    ks_buf_free(&text);
    return result;
}
