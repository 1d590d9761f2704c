# Advice for NVIDIA GPUs, from measured values alone: an export's own rule rows are never read. A rule
# that AMD GPUs also have bears the same name. docs/nvidia.md lists them.
chips: nvidia

terms:
  # The SMs of the largest chip of each kind, for an export that does not say how many it ran on.
  most_sms: {default: 192, "sm_70, sm_86": 84, sm_75: 72, sm_80: 128, sm_87: 16, "sm_89, sm_90": 144,
             "sm_100, sm_103": 160}
  sms_filled: weighted(launched_blocks / blocks_that_fit, duration)
  sm_count: sms

rule_terms:
  headroom: 1 - either(busiest_pct, 0) / 100
  compute_floor: either(compute_pct, 0) / 100
  memory_floor: either(memory_pct, 0) / 100
  working: not is_launch_bound and not has_impossible_load
  has_room: working and not is_memory_bound and not is_compute_bound
  waits_for_memory: working and not is_compute_bound

  # The export's limits, or else the occupancy calculator's.
  possible_pct: either(occupancy.theoretical, 100 * resident_waves / max_waves)
  registers_limit: either(occupancy.limited_by_registers >= 50, limited_by_registers)
  shared_limits: either(occupancy.limited_by_shared >= 50, limited_by_shared)
  calculator_agrees: abs(resident_waves - either(occupancy.theoretical_waves, resident_waves)) < 0.5
  falls_short: occupancy.achieved < 0.75 * occupancy.theoretical

  has_small_grid: >-
    not is_memory_bound and not is_compute_bound and
    either(launch.rounds <= 0.8, launch.groups < sm_count, falls_short and sms_filled < 0.8 * most_sms)
  low_occupancy: has_room and possible_pct <= 50 and not either(has_small_grid, 0)
  occupancy_gain: min(1 - possible_pct / 100, headroom)
  tail_waste: 1 - launch.rounds / ceil(launch.rounds)
  has_tail: working and launch.rounds > 1 and tail_waste >= 0.25 and not either(busiest_pct >= saturated_pct, 0)

  conflicts: lds.conflicts_per_access
  has_conflicts: working and conflicts >= 0.5 and either(lds.utilization * conflicts / (1 + conflicts) >= 10, 1)
  # No adjacent access takes more than 16 sectors, at 16 bytes for each thread.
  widest: max(either(l1.sectors_per_load, 0), either(l1.sectors_per_store, 0))
  excess: either(100 / l1.sector_efficiency, widest / 16)
  is_uncoalesced: waits_for_memory and excess >= 1.5
  has_spills: working and l1.local_share >= 10

  group_lanes: launch.group_size / ceil(launch.group_size / 32)
  lanes_matter: working and not is_memory_bound
  branch_lanes: compute.active_lanes / either(group_lanes, 32)

  f64_pct: either(compute.f64_utilization, 100 * roofline.vector_flops_f64 / peak(roofline.vector_flops_f64))
  has_f64: working and f64_pct >= 50 and f64_pct >= 0.8 * either(sm_load, 0)
  tensor_bound: is_compute_bound and compute.matrix_utilization >= 0.8 * sm_load

  memory_explained: either(is_uncoalesced or has_conflicts or has_spills, 0)
  level_pct: memory_pct if is_memory_bound and not memory_explained else None

  stalls_matter: working and not is_compute_bound and not either(busiest_pct >= saturated_pct, 0)
  queue_stall: stall.lg_throttle + either(stall.tex_throttle, 0)
  shared_stall: stall.short_scoreboard + either(stall.mio_throttle, 0)
  sync_stall: stall.barrier + either(stall.membar, 0)
  latency_explained: >-
    either(has_small_grid or low_occupancy or has_tail or falls_short or memory_explained or
    stall.long_scoreboard >= 40 or queue_stall >= 25 or shared_stall >= 25 and not has_conflicts or
    sync_stall >= 20, 0)

rules:
  small_grid:
    when: has_small_grid
    message: >-
      Its grid has {launch.groups} block{launch.groups != 1?s}{known(launch.rounds)?, which fill only
      {100 * launch.rounds:0}% of the room that the GPU has for them|{known(sm_count)? for {sm_count} SMs|,
      enough to fill only {ceil(sms_filled)} SM{sms_filled > 1?s} (the export does not say how many the GPU
      has)}}.{falls_short? It reaches {occupancy.achieved:0}% occupancy, of a possible {occupancy.theoretical:0}%.}
    advice: >-
      Cut the work into more blocks: smaller tiles, less for each thread, or a split along a reduced
      dimension. Or run other kernels beside it on another stream.
    saves: >-
      min(1 - either(launch.rounds, launch.groups / sm_count, occupancy.achieved / occupancy.theoretical), headroom)
    evidence: [launch.groups, launch.rounds, occupancy.groups, occupancy.achieved]

  partial_last_round:
    when: has_tail
    message: >-
      Its grid makes {launch.rounds:2} rounds of the blocks that the GPU holds at once, so the last round
      leaves {100 * (ceil(launch.rounds) - launch.rounds):0}% of that room empty.
    advice: Size the grid to a whole number of rounds, or make the blocks smaller so that there are many rounds.
    saves: min(tail_waste, headroom)
    evidence: [launch.rounds, launch.groups]

  occupancy_registers:
    when: low_occupancy and registers_limit
    message: >-
      Registers{known(launch.vector_regs)?, {launch.vector_regs} for each thread,} limit it to
      {possible_pct:0}% occupancy{shared_limits?, as shared memory does}{is_latency_bound?, too few warps to
      hide its waits: no unit is over {ceil(busiest_pct)}% busy}.
    advice: >-
      {not known(stall.long_scoreboard)?Check its stalls first, in an export with --set full --page raw: a kernel
      that prefetches, as library GEMMs do, needs few warps. If they wait, use|Use} {shared_limits?smaller tiles,
      since registers and shared memory must both shrink to admit another block.|fewer
      registers{calculator_agrees? ({occupancy_step})}: unroll less, shrink each thread's tile, or set
      __launch_bounds__. `kernscope isa` shows where the most are live.}
    saves: occupancy_gain
    evidence: [occupancy.theoretical, occupancy.limit_registers, launch.vector_regs]

  occupancy_lds:
    when: low_occupancy and shared_limits and not either(registers_limit, 0)
    message: >-
      Shared memory{known(launch.shared_bytes)?, {launch.shared_bytes} bytes for each block,} limits it to
      {possible_pct:0}% occupancy{is_latency_bound?, too few warps to hide
      its waits: no unit is over {ceil(busiest_pct)}% busy}.
    advice: >-
      Use less shared memory{calculator_agrees? ({occupancy_step})}: shrink the
      tiles, keep fewer stages, or share it among a larger block.
    saves: occupancy_gain
    evidence: [occupancy.theoretical, occupancy.limit_shared, launch.shared_bytes]

  occupancy_block_size:
    when: low_occupancy and not registers_limit and not shared_limits and launch.group_size <= 64
    message: >-
      Its blocks have only {launch.group_size} thread{launch.group_size != 1?s}, and an SM holds only so
      many blocks, which limits it to {possible_pct:0}% occupancy.
    advice: Use blocks of 128 or 256 threads.
    saves: occupancy_gain
    evidence: [occupancy.theoretical, occupancy.limit_blocks, launch.group_size]

  uneven_warps:
    when: has_room and falls_short and not either(has_small_grid or has_tail, 0)
    message: >-
      It reaches {occupancy.achieved:0}% occupancy, of a possible {occupancy.theoretical:0}%: its blocks end
      faster than they can be replaced, or a few warps hold each block long after the rest.
    advice: Give each thread more work, and spread the work evenly over the warps of a block.
    saves: min(1 - occupancy.achieved / occupancy.theoretical, headroom)
    evidence: [occupancy.achieved, occupancy.theoretical]

  scratch_spills:
    when: has_spills
    message: >-
      {l1.local_share:0}% of its loads and stores are to local memory, which is as slow as global memory:
      spilled registers, or a local array indexed by a variable.
    advice: >-
      Index local arrays with constants, shrink each thread's tile, or relax __launch_bounds__ and
      -maxrregcount. `kernscope isa` shows the spills.
    saves: min(l1.local_share / 100, 1 - compute_floor)
    evidence: [l1.local_share, launch.vector_regs]

  lds_bank_conflicts:
    when: has_conflicts
    message: Bank conflicts make its shared memory accesses take {1 + conflicts:1} times as long.
    advice: Pad each row of the shared array by one element, or swizzle its columns.
    saves: lds.utilization / 100 * conflicts / (1 + conflicts)
    evidence: [lds.conflicts_per_access, lds.utilization]

  uncoalesced_access:
    when: is_uncoalesced
    message: >-
      Its global accesses touch {known(l1.sector_efficiency)?|at least }{excess:1} times the sectors that
      they would if neighbouring threads had neighbouring addresses.
    advice: >-
      Let threadIdx.x run along the contiguous dimension, store a structure of arrays, or transpose
      through shared memory.
    saves: min(1 - 1 / excess, 1 - compute_floor)
    evidence: [l1.sector_efficiency, l1.sectors_per_load, l1.sectors_per_store]

  divergence:
    when: lanes_matter and branch_lanes < 0.75
    message: Branches leave only {compute.active_lanes} of a warp's 32 threads active in the average instruction.
    advice: Sort or group the work so that a warp's threads take the same path, or replace short branches by selects.
    saves: min(1 - branch_lanes, 1 - memory_floor)
    evidence: [compute.active_lanes, compute.branch_efficiency]

  partial_waves:
    when: lanes_matter and group_lanes <= 26
    message: >-
      Blocks of {launch.group_size} thread{launch.group_size != 1?s} leave {100 - 100 * group_lanes / 32:0}% of
      their warps' lanes empty.
    advice: Make the block size a multiple of 32.
    saves: min(1 - group_lanes / 32, 1 - memory_floor)
    evidence: [launch.group_size]

  fp64_hot_path:
    when: has_f64
    message: Its busiest pipe is the double-precision one, at {f64_pct:0}%.
    advice: >-
      Use float where its precision will do. Look for doubles that crept in: 0.5 for 0.5f, or sin() for
      sinf().
    saves: min(f64_pct / 100, 1 - memory_floor)
    evidence: [compute.f64_utilization, roofline.vector_flops_f64]

  hbm_saturated:
    when: hbm_load == level_pct and hbm_load >= hbm_saturated_pct
    message: >-
      DRAM is {hbm_load:0}% busy{known(hbm.bw)?, at {hbm.bw} GB/s}. Only moving fewer bytes will make it
      much faster.
    advice: >-
      Fuse it with the kernels that make or use its data, store narrower types, or tile it so that data is
      reused from the caches.
    evidence: [hbm.throughput, hbm.bw]

  hbm_below_peak:
    when: hbm_load == level_pct and hbm_load < hbm_saturated_pct
    message: >-
      DRAM is its busiest unit, yet only {hbm_load:0}% busy{known(hbm.bw)?, at {hbm.bw} GB/s}; a plain copy
      reaches about 90%.{scheduler.issue_utilization < 50? Its schedulers issue in
      {scheduler.issue_utilization}% of their cycles.}
    advice: >-
      Give neighbouring threads neighbouring addresses, load 16 bytes at a time (float4), and keep several
      loads in flight.{not known(l1.sector_efficiency)? An export with --set full --page raw shows how well
      its accesses coalesce.}
    saves: 1 - hbm_load / 90
    evidence: [hbm.throughput, hbm.bw, scheduler.issue_utilization]

  l2_saturated:
    when: l2_load == level_pct and not either(hbm_load == level_pct, 0)
    message: >-
      L2 is {l2_load:0}% busy{known(hbm_load)?, while DRAM is at {hbm_load:0}%}{l2.hit_rate >= 50?:
      {l2.hit_rate:0}% of its lookups hit, so it asks for the same sectors again and again}.
    advice: >-
      Reuse data nearer the cores, in tiles that stay in shared memory or registers, and make each warp read
      and write whole 32-byte sectors.
    evidence: [l2.throughput, l2.hit_rate, hbm.throughput]

  l1_saturated:
    when: l1_load == level_pct and not either(hbm_load == level_pct or l2_load == level_pct, 0)
    message: L1, which also serves shared memory, is {l1_load:0}% busy.
    advice: >-
      Load each value once and keep it in a register, give each thread a larger tile, and load 16 bytes at a
      time.
    evidence: [l1.throughput, l1.hit_rate, lds.utilization]

  sm_saturated:
    when: is_compute_bound and not either(tensor_bound or has_f64, 0)
    message: >-
      The SMs are {sm_load:0}% busy{compute.special_utilization >= 0.8 * sm_load?, with special functions
      and conversions}. Only fewer or cheaper instructions will make it much faster.
    advice: >-
      Hoist index arithmetic out of loops, avoid division, use packed (half2) or narrower arithmetic, and try
      the fast math functions.{compute.matrix_utilization == 0? If it is a matrix product, use the tensor
      cores, which are idle.}
    evidence: [sol.compute_throughput, compute.fma_utilization, compute.alu_utilization, compute.special_utilization]

  matrix_saturated:
    when: tensor_bound
    message: The tensor cores are its busiest unit, at {compute.matrix_utilization:0}%.
    advice: Use a narrower input type or structured sparsity, if the results allow.
    evidence: [compute.matrix_utilization]

  stall_memory:
    when: stalls_matter and stall.long_scoreboard >= 40
    message: Its warps spend {stall.long_scoreboard:0}% of their time waiting for data from global or local memory.
    advice: >-
      Issue loads well before their use by unrolling or with asynchronous copies, shorten chains of
      dependent loads, and keep reused data in shared memory.
    saves: min(stall.long_scoreboard / 100, headroom)
    evidence: [stall.long_scoreboard, l1.hit_rate, l2.hit_rate]

  stall_queue:
    when: stalls_matter and queue_stall >= 25
    message: Its warps spend {queue_stall:0}% of their time waiting for room in L1's queue of requests.
    advice: Make fewer and wider accesses (float4), and coalesce them.
    saves: min(queue_stall / 100, headroom)
    evidence: [stall.lg_throttle, stall.tex_throttle]

  stall_shared:
    when: stalls_matter and shared_stall >= 25 and not either(has_conflicts, 0)
    message: Its warps spend {shared_stall:0}% of their time waiting for shared memory or special functions.
    advice: Keep values that are used again in registers, and read shared memory 16 bytes at a time.
    saves: min(shared_stall / 100, headroom)
    evidence: [stall.short_scoreboard, stall.mio_throttle]

  stall_barrier:
    when: stalls_matter and sync_stall >= 20
    message: Its warps spend {sync_stall:0}% of their time at barriers and fences.
    advice: Even out the work between barriers, use smaller blocks, or synchronise a warp instead of the block.
    saves: min(sync_stall / 100, headroom)
    evidence: [stall.barrier, stall.membar]

  exposed_latency:
    when: is_latency_bound and not latency_explained
    message: "No unit is near full: the busiest, {busiest_unit}, is at {busiest_pct:0}%."
    advice: >-
      Issue loads well before their use, give each thread several independent elements, and use fewer
      barriers.{not known(stall.long_scoreboard)? An export with --set full --page raw shows what its warps
      wait for.}
    saves: headroom
    evidence: [sol.compute_throughput, sol.memory_throughput, scheduler.issue_utilization]
