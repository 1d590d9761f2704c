#include "report/html_data.h"

#include <isa-l/igzip_lib.h>

#include "base/text.h"

struct ks_json ks_packer_begin(struct ks_packer *packer)
{
    struct ks_json document = {.out = &packer->text, .tight = true};

    packer->text.count = 0;
    ks_json_open_flat(&document, NULL, '{');
    return document;
}

static struct ks_str gzip(struct ks_packer *packer)
{
    const size_t framing = 1024; /* with an eighth more, enough for text that does not shrink */
    size_t room = packer->text.count + packer->text.count / 8 + framing;
    struct isal_zstream stream;

    if (!packer->tables)
        packer->tables = KS_NEW(uint8_t, ISAL_DEF_LVL1_DEFAULT);
    isal_deflate_stateless_init(&stream);
    stream.gzip_flag = IGZIP_GZIP;
    stream.level = 1;
    stream.level_buf = packer->tables;
    stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream.next_in = (uint8_t *)packer->text.at;
    stream.avail_in = (uint32_t)packer->text.count;
    stream.next_out = (uint8_t *)ks_buf_room(&packer->packed, room);
    stream.avail_out = (uint32_t)room;
    isal_deflate_stateless(&stream);
    return (struct ks_str){packer->packed.at, stream.total_out};
}

void ks_packer_end(struct ks_packer *packer, struct ks_json *document, struct ks_json *page,
                   const char *key)
{
    ks_json_close(document, '}');

    struct ks_str packed = gzip(packer);
    packer->text.count = 0;
    ks_buf_base64(&packer->text, packed);
    ks_json_string(page, key, ks_buf_text(&packer->text));
}

void ks_packer_free(struct ks_packer *packer)
{
    ks_buf_free(&packer->text);
    ks_buf_free(&packer->packed);
    free(packer->tables);
}

size_t ks_page_allowance(const struct ks_view *view, size_t most)
{
    return view->per_kernel ? SIZE_MAX : most;
}
