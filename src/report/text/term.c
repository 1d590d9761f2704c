#include "report/text/term.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"

enum { USUAL_WIDTH = 100, NARROWEST = 40, WIDEST = 1000 };

struct ks_term_info ks_term_detect(int fd)
{
    const char *columns = getenv("COLUMNS");
    const char *no_colour = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    struct winsize window;
    uint64_t width = 0;

    if (!columns || !ks_parse_uint(ks_str_of(columns), &width) || !width)
        width = !ioctl(fd, TIOCGWINSZ, &window) && window.ws_col ? window.ws_col : USUAL_WIDTH;
    return (struct ks_term_info){
        .width = KS_MIN(KS_MAX(width, NARROWEST), WIDEST),
        .colour = isatty(fd) && !(no_colour && *no_colour) && !(kind && !strcmp(kind, "dumb")),
    };
}

void ks_term_put(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                 struct ks_str text)
{
    static const char *const codes[] = {
        [KS_BOLD] = "\033[1m",     [KS_DIM] = "\033[2m",     [KS_RED] = "\033[31m",
        [KS_GREEN] = "\033[32m",   [KS_YELLOW] = "\033[33m", [KS_BLUE] = "\033[34m",
        [KS_MAGENTA] = "\033[35m", [KS_CYAN] = "\033[36m",
    };
    bool styled = term->colour && style != KS_PLAIN && text.size;

    if (styled)
        ks_buf_puts(out, codes[style]);
    ks_buf_terminal(out, text);
    if (styled)
        ks_buf_puts(out, "\033[0m");
}

void ks_term_paragraph(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                       const char *prefix, const char *text)
{
    size_t indent = ks_text_width(ks_str_of(prefix));
    size_t room = term->width > indent + NARROWEST / 2 ? term->width - indent : NARROWEST / 2;
    struct ks_str rest = ks_str_trim(ks_str_of(text));

    ks_term_put(out, term, style, ks_str_of(prefix));
    for (;;) {
        struct ks_str line = {rest.at, ks_text_head(rest, room)};
        const char *space = line.size < rest.size ? memrchr(line.at, ' ', line.size + 1) : NULL;

        if (space)
            line.size = (size_t)(space - line.at);
        ks_term_put(out, term, style, ks_str_trim(line));
        ks_buf_putc(out, '\n');
        rest = ks_str_trim(ks_str_skip(rest, line.size));
        if (!rest.size)
            return;
        ks_buf_repeat(out, " ", indent);
    }
}
