/* libFuzzer's way in. $KS_FUZZ_TARGET names the target. */
#include <stdint.h>
#include <stdlib.h>

#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct ks_fuzz_target *target;

    if (!target)
        target = ks_fuzz_start(getenv("KS_FUZZ_TARGET") ?: "");
    ks_fuzz_run(target, (struct ks_str){(const char *)data, size}, false);
    return 0;
}
