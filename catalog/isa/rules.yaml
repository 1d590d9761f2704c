# What to look at in a function's code, the costliest first. docs/isa.md lists the names that these
# can read. Counts are static: nothing here knows how often a loop runs.
isa_rule_terms:
  looped_spills: looped.spill_load + looped.spill_store

isa_rules:
  spills_in_loop:
    when: looped_spills > 0
    message: >-
      Loops spill registers to scratch memory, with {looped.spill_store:0}
      store{looped.spill_store != 1?s} and {looped.spill_load:0} reload{looped.spill_load != 1?s}.
    advice: >-
      Keep fewer values live: unroll less or shrink the tile. Or allow more registers, by declaring
      smaller launch bounds.

  spills:
    when: all.spill_store > 0 and looped_spills == 0
    message: Registers are spilled outside loops, with {spill_store_bytes:0} bytes stored for each lane.
    advice: This matters if the kernel is short. Smaller launch bounds allow more registers.

  stack_array:
    when: all.stack_access > 0
    message: >-
      {all.stack_access:0} instruction{all.stack_access != 1?s reach| reaches} a private array or
      call frame in scratch memory{looped.stack_access > 0?, {looped.stack_access:0} in loops}.
    advice: Unroll the loops that index the array, so that it can live in registers, or move it to shared memory.

  atomic_in_loop:
    when: looped.atomic > 0
    message: Loops hold {looped.atomic:0} atomic operation{looped.atomic != 1?s}.
    advice: Accumulate in a register or across the wave, and do one atomic after the loop.

  wait_after_load:
    when: all.eager_wait > 0
    message: >-
      The wave waits straight after {all.eager_wait:0} lone global load{all.eager_wait != 1?s}{looped.eager_wait > 0?, {looped.eager_wait:0} in loops}.
    advice: >-
      Only other waves can hide that latency. Issue several loads before using any:
      {looped.eager_wait > 0?unroll, prefetch the next iteration|give each lane several elements}, or
      declare pointers __restrict__.

  narrow_loads:
    when: all.narrow_load > 1
    message: >-
      {all.narrow_load:0} narrow global loads read adjacent addresses{looped.narrow_load > 0?, {looped.narrow_load:0} in loops}.
    advice: Load through an aligned vector type such as float4, so that one instruction moves up to 16 bytes.

  divide_in_loop:
    when: looped.divide > 0
    message: Loops hold {looped.divide:0} division{looped.divide != 1?s}, and each takes a dozen instructions or more.
    advice: Multiply by a reciprocal worked out before the loop, or divide by a constant.

  # With as many of them as matrix instructions, it is a product of doubles, which is no accident.
  fp64_in_loop:
    when: looped.fp64 > 0 and (looped.matrix == 0 or looped.fp64 < looped.matrix)
    evidence: [looped.fp64]
    message: Loops hold {looped.fp64:0} FP64 instruction{looped.fp64 != 1?s}.
    advice: If single precision will do, look for double variables, and literals such as 0.5 that lack an f.
