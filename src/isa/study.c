#include "isa/study.h"

#include "isa/counts.h"

void ks_function_study(struct ks_function *function, struct ks_arena *arena)
{
    if (!function->count)
        return;
    ks_function_find_blocks(function, arena);
    ks_function_find_loops(function, arena);
    ks_function_find_live(function);
    ks_function_find_spills(function);
    ks_function_find_load_patterns(function);
    ks_function_count(function);
}
