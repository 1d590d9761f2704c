#include "base/str.h"

#include "base/simd.h"

/* Where both its first and its last byte fit, sixteen places at a time, the word may be. */
const char *ks_str_find_nocase(struct ks_str s, struct ks_str word)
{
    size_t last = word.size - 1;

    for (size_t i = 0; i + last < s.size; i++) {
        if (i + last + sizeof(ks_bytes16) <= s.size) {
            ks_bytes16 starts = *(const ks_bytes16 *)(s.at + i) | 0x20;
            ks_bytes16 ends = *(const ks_bytes16 *)(s.at + i + last) | 0x20;
            unsigned lane = ks_first_lane((starts == (char)(word.at[0] | 0x20)) &
                                          (ends == (char)(word.at[last] | 0x20)));

            i += lane;
            if (lane == sizeof(ks_bytes16)) {
                i--;
                continue;
            }
        }
        if ((s.at[i] | 0x20) == (word.at[0] | 0x20) && !strncasecmp(s.at + i, word.at, word.size))
            return s.at + i;
    }
    return NULL;
}
