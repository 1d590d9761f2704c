/* Control flow graphs for Graphviz. Loops are shaded by depth, and backward branches are bold. */
#include "base/text.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"

/* Within a quoted label, where a backslash starts an escape and an ampersand an entity. */
static void put_label(struct ks_buf *out, struct ks_buf *text)
{
    struct ks_buf harmless = {0};

    ks_buf_terminal(&harmless, ks_buf_view(text));
    KS_EACH (c, harmless) {
        if (*c == '"' || *c == '\\')
            ks_buf_putc(out, '\\');
        ks_buf_putc(out, *c);
        if (*c == '&')
            ks_buf_puts(out, "amp;");
    }
    ks_buf_free(&harmless);
    text->count = 0;
}

static void put_node(struct ks_buf *out, const struct ks_isa_result *result, uint32_t b,
                     bool listing)
{
    static const char *const shades[] = {"white", "#fff3d6", "#ffe0a3", "#ffc770"};
    const struct ks_function *code = result->code;
    const struct ks_basic_block *block = &code->blocks[b];
    struct ks_buf line = {0};
    unsigned live = 0;

    for (uint32_t i = block->first; i < block->end; i++)
        live = KS_MAX(live, code->instructions[i].live_vector);
    ks_buf_printf(out, " [fillcolor=\"%s\", label=\"",
                  shades[KS_MIN(ks_isa_depth_of(code, b), KS_COUNT(shades) - 1)]);
    ks_isa_put_block(&line, code, b);
    ks_buf_puts(&line, ", ");
    ks_isa_put_place(&line, result, block->first, false);
    put_label(out, &line);
    ks_buf_printf(out, "\\linstructions: %u, live: %u\\l", block->end - block->first, live);
    for (uint32_t i = block->first; listing && i < block->end; i++) {
        ks_buf_add(&line, code->instructions[i].text, code->instructions[i].size);
        put_label(out, &line);
        ks_buf_puts(out, "\\l");
    }
    ks_buf_puts(out, "\"];\n");
    ks_buf_free(&line);
}

static void put_graph(struct ks_output *output, const struct ks_isa_result *result, size_t id,
                      bool listing)
{
    const struct ks_function *code = result->code;
    struct ks_buf *out = &output->buf, name = {0};

    ks_buf_printf(out, "  subgraph cluster_%zu {\n    label=\"", id);
    ks_buf_demangled(&name, ks_str_of(code->name));
    ks_buf_printf(&name, " (%s)", ks_isa_chip_name(result));
    put_label(out, &name);
    ks_buf_puts(out, "\";\n");
    for (uint32_t b = 0; b < code->block_count; b++) {
        const struct ks_basic_block *block = &code->blocks[b];

        ks_buf_printf(out, "    f%zu_%u", id, b);
        put_node(out, result, b, listing);
        for (uint32_t e = 0; e < block->next_count; e++)
            ks_buf_printf(out, "    f%zu_%u -> f%zu_%u%s;\n", id, b, id, block->next[e],
                          block->next[e] <= b ? " [style=bold]" : "");
        if (block->callee != KS_NO_ID)
            ks_buf_printf(out, "    f%zu_%u -> f%zu_%u [style=dashed];\n", id, b, id,
                          block->callee);
        ks_isa_flush(output);
    }
    ks_buf_puts(out, "  }\n");
    ks_buf_free(&name);
}

void ks_isa_write_dot(struct ks_output *out, const struct ks_isa_files *files,
                      const struct ks_isa_view *view)
{
    ks_buf_puts(&out->buf,
                "digraph kernscope {\n  node [shape=box, style=filled, fontname=monospace];\n");
    for (size_t i = 0; i < files->results.count; i++)
        if (files->results.at[i].code->reading != KS_READ_NOT_UNDERSTOOD)
            put_graph(out, &files->results.at[i], i, view->listing);
    ks_buf_puts(&out->buf, "}\n");
}
