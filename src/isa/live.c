/*
 * Live registers: the usual backward data flow over blocks, with three refinements.
 *
 * - A write that only some lanes make (under a predicate, or a partial EXEC mask) ends a value's
 *   life only if those lanes were the only ones to want it.
 * - A register is not live where nothing can have written it yet. Without this, every value that
 *   is set on one side of a branch would seem to be live from the function's start.
 * - A call to a subroutine within the function reads what that reads, and clobbers what it writes.
 *
 * A set of registers is `words` words: only those of the full range that the function touches.
 */
#include "base/simd.h"
#include "isa/study.h"

/* SASS keeps it in R1, which nvdisasm counts as always live. */
enum { STACK_POINTER = 1 << 1 };

struct flow {
    struct ks_function *function;
    unsigned words, vector_words;
    uint8_t slot[KS_REGISTER_WORDS]; /* of each word of the full range */

    /* A set for each block. */
    uint64_t *written; /* by the end of it, in any run */
    uint64_t *used;    /* before it writes them */
    uint64_t *killed;  /* written in all lanes */
    uint64_t *in;
    uint64_t *routine; /* if there are calls: all written from a subroutine's start to its end */
    uint64_t *results; /* wanted by the callers of the subroutine that starts there */
    uint32_t *routine_of;
    uint32_t *carried; /* the most vector registers that a caller keeps across that subroutine */
};

/* A set of registers during a walk through a block: those live, or those written. */
struct walk {
    uint64_t all[KS_REGISTER_WORDS];
    uint64_t partial[KS_REGISTER_WORDS]; /* of those, in it only for the lanes that `guard` gives */
    uint32_t guard[KS_REGISTER_COUNT];   /* set only for those in `partial` */
    uint64_t needed[KS_REGISTER_WORDS];  /* by the present instruction */
};

static uint64_t *set_of(const struct flow *f, uint64_t *sets, uint32_t block)
{
    return sets + (size_t)block * f->words;
}

/* Without a branch, since which operands are written is not predictable. */
static inline uint64_t bits_if(const struct ks_isa_operand *o, unsigned role)
{
    return ks_operand_bits(o) & -(uint64_t)((o->role & role) != 0);
}

static void choose_words(struct flow *f)
{
    struct ks_function *function = f->function;
    const struct ks_instruction *last = &function->instructions[function->count - 1];
    uint32_t *named[] = {&function->named_vector, &function->named_accum, &function->named_scalar};
    uint64_t all[KS_REGISTER_WORDS] = {0};

    for (uint32_t i = function->instructions[0].first_operand;
         i < last->first_operand + last->operand_count; i++)
        all[function->operands[i].first / 64] |= ks_operand_bits(&function->operands[i]);
    for (unsigned w = 0; w < KS_REGISTER_WORDS; w++) {
        unsigned file = (w >= KS_FIRST_ACCUM / 64) + (w >= KS_FIRST_SCALAR / 64);
        unsigned base = file == 2 ? KS_FIRST_SCALAR : file * KS_FIRST_ACCUM;

        if (!all[w] && w)
            continue;
        if (all[w])
            *named[file] = 64 * w + 64 - (unsigned)__builtin_clzll(all[w]) - base;
        f->slot[w] = (uint8_t)f->words++;
        f->vector_words += file < 2;
    }
}

/* Adds some lanes of an operand's registers to the set. */
static void add_lanes(struct walk *walk, const struct ks_isa_operand *o, unsigned w, uint32_t guard)
{
    for (unsigned r = o->first; r < o->first + o->count; r++) {
        uint64_t bit = UINT64_C(1) << r % 64;

        if (!(walk->all[w] & bit)) {
            walk->all[w] |= bit;
            walk->partial[w] |= bit;
            walk->guard[r] = guard;
        } else if (walk->partial[w] & bit && walk->guard[r] != guard) {
            bool completes = walk->guard[r] == (guard ^ 1);

            walk->partial[w] &= completes ? ~bit : UINT64_MAX;
            walk->guard[r] = 0; /* some lanes, but which is no longer known */
        }
    }
}

/* Those of an operand's registers that the set holds for exactly these lanes. */
static uint64_t held_for(const struct walk *walk, const struct ks_isa_operand *o, unsigned w,
                         uint32_t guard)
{
    uint64_t held = 0;

    for (uint64_t rest = walk->partial[w] & ks_operand_bits(o); rest; rest &= rest - 1)
        if (walk->guard[o->first / 64 * 64 + __builtin_ctzll(rest)] == guard)
            held |= rest & -rest;
    return held;
}

/* The EXEC mask does not apply to scalar registers. */
static bool is_guarded(const struct flow *f, const struct ks_instruction *instruction, unsigned w)
{
    return instruction->guard && (w < f->vector_words || f->function->isa == KS_ISA_SASS);
}

/* Fills `used` and `killed`, and leaves all that the block writes in `walk`. */
static void summarise(const struct flow *f, struct walk *walk, uint32_t b)
{
    const struct ks_function *function = f->function;
    uint64_t *used = set_of(f, f->used, b);

    for (unsigned w = 0; w < f->words; w++)
        walk->all[w] = walk->partial[w] = 0;
    for (uint32_t i = function->blocks[b].first; i < function->blocks[b].end; i++) {
        const struct ks_instruction *instruction = &function->instructions[i];
        const struct ks_isa_operand *first = &function->operands[instruction->first_operand];

        for (const struct ks_isa_operand *o = first + instruction->operand_count; o > first;) {
            unsigned w = f->slot[(--o)->first / 64];
            uint64_t exposed = bits_if(o, KS_READ) & (~walk->all[w] | walk->partial[w]);

            if (!is_guarded(f, instruction, w)) {
                walk->all[w] |= bits_if(o, KS_WRITE);
                walk->partial[w] &= ~bits_if(o, KS_WRITE);
            } else {
                exposed &= ~held_for(walk, o, w, instruction->guard);
                if (o->role & KS_WRITE)
                    add_lanes(walk, o, w, instruction->guard);
            }
            used[w] |= exposed;
        }
    }
    for (unsigned w = 0; w < f->words; w++)
        set_of(f, f->killed, b)[w] = walk->all[w] & ~walk->partial[w];
}

/*
 * Also fills `written`. A register that is read before any write to it, in the listing's order, is
 * an input, and counts as written from the start. Within the span of a backward branch, anything
 * that the span writes may have been written.
 */
static void summarise_blocks(struct flow *f, struct walk *walk)
{
    const struct ks_function *function = f->function;
    uint64_t written[KS_REGISTER_WORDS] = {0}, inputs[KS_REGISTER_WORDS] = {0};

    for (uint32_t b = 0; b < function->block_count; b++) {
        summarise(f, walk, b);
        for (unsigned w = 0; w < f->words; w++) {
            inputs[w] |= set_of(f, f->used, b)[w] & ~written[w] & ~walk->partial[w];
            set_of(f, f->written, b)[w] = written[w] |= walk->all[w];
        }
    }
    for (uint32_t b = function->block_count, span_start = b, span_end = b; b--;) {
        const struct ks_basic_block *block = &function->blocks[b];

        if (b < span_start)
            span_start = span_end = b;
        for (uint32_t e = 0; e < block->next_count; e++)
            span_start = KS_MIN(span_start, block->next[e]);
        for (unsigned w = 0; w < f->words; w++)
            set_of(f, f->written, b)[w] = set_of(f, f->written, span_end)[w] | inputs[w];
    }
}

static bool returns(const struct ks_function *function, const struct ks_basic_block *block)
{
    return function->instructions[block->end - 1].traits & KS_TRAIT(RETURN);
}

static void live_after(const struct flow *f, uint32_t b, uint64_t *live)
{
    const struct ks_basic_block *block = &f->function->blocks[b];

    for (unsigned w = 0; w < f->words; w++) {
        uint64_t bits = 0;

        for (uint32_t e = 0; e < block->next_count; e++)
            bits |= set_of(f, f->in, block->next[e])[w];
        if (block->callee != KS_NO_ID) {
            if (!f->function->instructions[block->end - 1].guard)
                bits &= ~set_of(f, f->routine, block->callee)[w];
            bits |= set_of(f, f->in, block->callee)[w];
        } else if (f->routine && returns(f->function, block)) {
            bits |= set_of(f, f->results, f->routine_of[b])[w];
        }
        live[w] = bits & set_of(f, f->written, b)[w];
    }
}

/* A block comes back on the list only when its set has grown, at most once for each register. */
static void solve(struct flow *f)
{
    uint32_t count = f->function->block_count, pending = count;
    uint32_t *list = KS_NEW(uint32_t, count);
    bool *settled = KS_NEW(bool, count);

    for (uint32_t b = 0; b < count; b++)
        list[b] = count - 1 - b;
    for (uint32_t head = 0; pending; head = head + 1 < count ? head + 1 : 0, pending--) {
        uint32_t b = list[head];
        const struct ks_basic_block *block = &f->function->blocks[b];
        uint64_t live[KS_REGISTER_WORDS], grown = 0, *in = set_of(f, f->in, b);

        live_after(f, b, live);
        for (unsigned w = 0; w < f->words; w++) {
            uint64_t bits = set_of(f, f->used, b)[w] | (live[w] & ~set_of(f, f->killed, b)[w]);

            grown |= bits & ~in[w];
            in[w] |= bits;
        }
        settled[b] = true;
        for (uint32_t e = 0; grown && e < block->previous_count; e++) {
            if (settled[block->previous[e]]) {
                settled[block->previous[e]] = false;
                list[(head + pending++) % count] = block->previous[e];
            }
        }
    }
    free(list);
    free(settled);
}

/* A subroutine runs from a block that is called to the next such block. */
static void find_routines(struct flow *f)
{
    struct ks_function *function = f->function;
    uint32_t count = function->block_count;

    for (uint32_t b = 0; b < count; b++) {
        if (function->blocks[b].callee == KS_NO_ID)
            continue;
        if (!f->routine) {
            f->routine = KS_NEW(uint64_t, 2 * (size_t)count * f->words);
            f->results = set_of(f, f->routine, count);
            f->routine_of = KS_NEW(uint32_t, 2 * (size_t)count);
            f->carried = f->routine_of + count;
        }
        f->routine_of[function->blocks[b].callee] = function->blocks[b].callee;
    }
    for (uint32_t b = 1; f->routine && b < count; b++) {
        f->routine_of[b] = KS_MAX(f->routine_of[b], f->routine_of[b - 1]);
        for (uint32_t i = function->blocks[b].first; i < function->blocks[b].end; i++)
            KS_EACH_OPERAND (o, function, &function->instructions[i])
                set_of(f, f->routine, f->routine_of[b])[f->slot[o->first / 64]] |=
                    bits_if(o, KS_WRITE);
    }
}

/*
 * What a caller goes on to read is a result, and live at the return, if the subroutine writes it.
 * Otherwise it is carried: it holds its register all through the subroutine.
 */
static void find_results(struct flow *f)
{
    for (uint32_t b = 0; b + 1 < f->function->block_count; b++) {
        uint32_t callee = f->function->blocks[b].callee, carried = 0;

        if (callee == KS_NO_ID)
            continue;
        for (unsigned w = 0; w < f->words; w++) {
            uint64_t wanted = set_of(f, f->in, b + 1)[w],
                     written = set_of(f, f->routine, callee)[w];
            uint64_t counted = written | set_of(f, f->in, callee)[w] | (w ? 0 : STACK_POINTER);

            set_of(f, f->results, callee)[w] |= wanted & written;
            carried += w < f->vector_words ? (unsigned)__builtin_popcountll(wanted & ~counted) : 0;
        }
        f->carried[callee] = KS_MAX(f->carried[callee], carried);
    }
}

/* After a write by some lanes, the old value is wanted in the other lanes or in none. */
static void step_back_in_lanes(struct walk *walk, const struct ks_isa_operand *o, unsigned w,
                               uint32_t guard)
{
    if (o->role & KS_WRITE) {
        uint64_t whole = ks_operand_bits(o) & walk->all[w] & ~walk->partial[w];
        uint64_t dead = held_for(walk, o, w, guard);

        walk->all[w] &= ~dead;
        walk->partial[w] = (walk->partial[w] & ~dead) | whole;
        for (; whole; whole &= whole - 1)
            walk->guard[o->first / 64 * 64 + __builtin_ctzll(whole)] = guard ^ 1;
    }
    if (o->role & KS_READ)
        add_lanes(walk, o, w, guard);
}

/* Goes from what is live after an instruction to what is live before it, and counts. */
KS_INLINE void step_back(const struct flow *f, struct walk *walk,
                         struct ks_instruction *instruction, uint64_t pinned, unsigned carried)
{
    uint64_t *needed = walk->needed;
    unsigned vector = carried, scalar = 0;

    for (unsigned w = 0; w < f->words; w++)
        needed[w] = walk->all[w] | (w ? 0 : pinned);
    KS_EACH_OPERAND (o, f->function, instruction) {
        unsigned w = f->slot[o->first / 64];

        needed[w] |= ks_operand_bits(o);
        if (is_guarded(f, instruction, w)) {
            step_back_in_lanes(walk, o, w, instruction->guard);
        } else {
            walk->all[w] = (walk->all[w] & ~bits_if(o, KS_WRITE)) | bits_if(o, KS_READ);
            walk->partial[w] &= ~ks_operand_bits(o);
        }
    }
    for (unsigned w = 0; w < f->vector_words; w++)
        vector += (unsigned)__builtin_popcountll(needed[w]);
    for (unsigned w = f->vector_words; w < f->words; w++)
        scalar += (unsigned)__builtin_popcountll(needed[w]);
    instruction->live_vector = (uint16_t)vector;
    instruction->live_scalar = (uint16_t)scalar;
}

KS_INLINE void count_block(const struct flow *f, struct walk *walk, uint32_t b)
{
    struct ks_function *function = f->function;
    uint64_t pinned = function->isa == KS_ISA_SASS ? STACK_POINTER & *set_of(f, f->written, b) : 0;
    unsigned carried = f->carried ? f->carried[f->routine_of[b]] : 0;

    live_after(f, b, walk->all);
    memset(walk->partial, 0, sizeof walk->partial);
    for (uint32_t i = function->blocks[b].end; i-- > function->blocks[b].first;) {
        struct ks_instruction *instruction = &function->instructions[i];

        step_back(f, walk, instruction, pinned, carried);
        function->peak_scalar = KS_MAX(function->peak_scalar, instruction->live_scalar);
        function->peak_at =
            instruction->live_vector >= function->peak_vector ? i : function->peak_at;
        function->peak_vector = KS_MAX(function->peak_vector, instruction->live_vector);
    }
}

static void count_portably(const struct flow *f, struct walk *walk, uint32_t b)
{
    count_block(f, walk, b);
}

KS_AVX2 static void count_with_popcnt(const struct flow *f, struct walk *walk, uint32_t b)
{
    count_block(f, walk, b);
}

void ks_function_find_live(struct ks_function *function)
{
    struct flow f = {.function = function};
    uint32_t count = function->block_count;
    struct walk walk; /* too large to clear for every function; each block sets what it reads */

    choose_words(&f);
    f.written = KS_NEW(uint64_t, 4 * (size_t)count * f.words);
    f.used = set_of(&f, f.written, count);
    f.killed = set_of(&f, f.used, count);
    f.in = set_of(&f, f.killed, count);
    summarise_blocks(&f, &walk);
    find_routines(&f);
    solve(&f);
    if (f.routine) {
        find_results(&f);
        solve(&f);
    }
    for (uint32_t b = count; b--;)
        (ks_use_avx2 ? count_with_popcnt : count_portably)(&f, &walk, b);
    free(f.written);
    free(f.routine);
    free(f.routine_of);
}
