# Advice for AMD GPUs. A rule speaks only where its cause costs time, and a general rule stays quiet
# where a particular one has found the cause. docs/verdicts.md lists them.
chips: cdna, gfx1250

terms:
  # The share of compute units that the grid can occupy, with long launches counting for more.
  grid_fill: min(grid_size / group_size / $cu_per_gpu, 1)
  timed_grid_fill: SUM(grid_fill * duration) / SUM(duration)

  # How many times more a memory instruction moves than it can use. CDNA does not count the width of
  # an access, so this takes the widest, 16 bytes a lane, which is at most 16 lookups and 1 KiB.
  l1_excess: {cdna: TCP_TOTAL_CACHE_ACCESSES_sum / (16 * TA_TOTAL_WAVEFRONTS_sum)}
  l2_excess:
    cdna: l1_l2_bytes / (1024 * TA_TOTAL_WAVEFRONTS_sum)
    gfx1250: l1.gl1_read_bw / (l1.load_bw + lds.async_load_bw + tdm.load_bw)

  atomic_pct:
    cdna: 100 * l1_l2_atomics / l1_l2_requests
    gfx1250: 100 * 128 * l1_l2_atomics / l2_bytes
  wave_wait_pct: {cdna: 100 * wave_wait_cycles / wave_cycles}
  instructions_per_wave: {cdna: wave.instructions, gfx1250: SQ_INSTS_ALL_sum / SQG_WAVES_sum}

rule_terms:
  # What is left to gain before another unit is full. A unit that was not measured sets no bound.
  compute_floor: either(compute_pct, 0) / 100
  cache_floor: max(either(l1_load, 0), either(l2_load, 0), either(hbm_load, 0)) / 100
  memory_floor: max(cache_floor, either(lds_load, 0) / 100)
  headroom: 1 - either(busiest_pct, 0) / 100

  working: not is_launch_bound and not has_impossible_load
  waits_for_memory: is_latency_bound or is_memory_bound and cache_floor >= 0.3

  fill: either(timed_grid_fill, grid_fill)
  leaves_units_idle: working and fill <= 0.75 and not (is_memory_bound and hbm_load >= memory_bound_pct)
  grid_waves_per_simd: launch.grid_size / $wave_size / ($simd_per_cu * $cu_per_gpu)
  slot_fill: grid_waves_per_simd * $simd_per_cu / $max_waves_per_cu
  has_small_grid: leaves_units_idle or is_latency_bound and slot_fill <= 0.25

  low_occupancy: is_latency_bound and resident_waves <= max_waves / 2 and grid_waves_per_simd > resident_waves
  occupancy_gain: min(1 - resident_waves / max_waves, headroom)

  conflicts: sol.lds_conflicts_per_access
  conflict_pct: lds_load * conflicts / (1 + conflicts)
  has_conflicts: working and conflicts >= 0.5 and conflict_pct >= 10

  excess: max(either(l1_excess, l2_excess), either(l2_excess, l1_excess))
  excess_limit: {cdna: 1.5, gfx1250: 2} # there a wave that loads bytes uses half of the least request
  is_uncoalesced: waits_for_memory and excess > excess_limit
  has_uneven_channels: working and channels_uneven and l2_load >= 30
  has_atomics: waits_for_memory and atomic_pct >= 25 and atomic_pct <= 100

  scratch_used: {default: 1, "gfx908, gfx90a": "either(inst.buffer > 0, 1)"}
  has_scratch: working and launch.scratch_bytes > 0 and scratch_used

  # Lanes that the size of a workgroup leaves in use, and those of them that branches do.
  group_lanes: launch.group_size / ceil(launch.group_size / $wave_size)
  lanes_matter: valu_load >= 20 or is_latency_bound
  branch_lanes: {cdna: compute.active_lanes / group_lanes}

  f64_rate: roofline.vector_flops_f64
  vector_rate: roofline.vector_flops_f16 + roofline.vector_flops_f32 + f64_rate
  peak_f64_rate: {cdna: 128 * cu_ghz, gfx1250: peak(sol.vector_flops_f64)}
  valu_bound: is_compute_bound and valu_load == compute_pct

  memory_explained: either(is_uncoalesced or has_uneven_channels or has_atomics, 0)
  latency_explained: >-
    either(has_small_grid or has_conflicts or memory_explained
    or low_occupancy and (limited_by_registers or limited_by_shared), 0)

rules:
  small_grid:
    when: has_small_grid
    message: >-
      Its grid has {groups} workgroup{groups != 1?s} for {$cu_per_gpu} compute units, so
      {leaves_units_idle?{floor(100 - 100 * fill)}% of them have nothing to do|it fills only
      {100 * slot_fill:0}% of their wave slots, too few to hide its waits}.
    advice: >-
      Cut the work into more workgroups: smaller tiles, less for each work-item, or a split along a
      reduced dimension. Or run other kernels beside it on another stream.
    saves: min(1 - min(fill, slot_fill) if is_latency_bound else 1 - fill, headroom)
    evidence: [launch.grid_size, launch.group_size]

  occupancy_registers:
    when: low_occupancy and limited_by_registers
    message: >-
      {occupancy_limiter} limit it to {resident_waves} of {max_waves} waves on a SIMD, too few to hide
      its waits: it has {launch.vector_regs} VGPRs{launch.accum_regs > 0? and {launch.accum_regs} AGPRs},
      and no unit is over {ceil(busiest_pct)}% busy.
    advice: >-
      Use fewer registers ({occupancy_step}): unroll less, shrink each work-item's tile, or set
      __launch_bounds__. `kernscope isa` shows where the most are live.
    saves: occupancy_gain
    evidence: [launch.vector_regs, launch.accum_regs, launch.scalar_regs]

  occupancy_lds:
    when: low_occupancy and limited_by_shared
    message: >-
      {launch.shared_bytes} bytes of LDS for each workgroup limit it to {resident_waves} of {max_waves}
      waves on a SIMD, too few to hide its waits: no unit is over {ceil(busiest_pct)}% busy.
    advice: >-
      Use less LDS ({occupancy_step}): shrink the tiles, reuse one buffer, or share it among a
      larger workgroup.
    saves: occupancy_gain
    evidence: [launch.shared_bytes, launch.group_size]

  scratch_spills:
    when: has_scratch
    message: >-
      Each work-item has {launch.scratch_bytes} bytes of scratch, which is as slow as global memory:
      spilled registers, or a local array indexed by a variable.
    advice: >-
      Set __launch_bounds__ to the real workgroup size so that the compiler may use more registers,
      keep fewer values live, and index local arrays by constants. `kernscope isa` shows the spills.
    evidence: [launch.scratch_bytes, launch.vector_regs]

  lds_bank_conflicts:
    when: has_conflicts
    message: >-
      Bank conflicts make its LDS accesses take {1 + conflicts:1} times as long as they need to. The
      LDS is {lds_load:0}% busy, and {conflict_pct:0}% of the launch goes on conflicts.
    advice: >-
      Pad each row of the shared tile by one element, or swizzle its index, so that neighbouring
      lanes fall in different banks.
    saves: min(conflict_pct / 100, 1 - max(compute_floor, cache_floor))
    evidence: [sol.lds_conflicts_per_access]

  uncoalesced_access:
    when: is_uncoalesced
    message: >-
      Its memory accesses are scattered: each instruction touches at least {excess:1} times as much
      of the caches as its lanes can use.
    advice: >-
      Make neighbouring work-items access neighbouring addresses: swap the indices, turn an array of
      structures into a structure of arrays, or transpose through the LDS.
    saves: 1 - compute_floor
    evidence:
      cdna: [l1.lookups, l1.l2_bw, ta.instructions]
      gfx1250: [l1.load_bw, l1.gl1_read_bw]

  divergence:
    chips: cdna
    when: working and lanes_matter and branch_lanes < 0.6 and compute.active_lanes >= 1
    message: >-
      Branches leave only {compute.active_lanes:0} of {$wave_size} lanes active in the average vector
      instruction.
    advice: >-
      Give the lanes of a wave the same path: sort or bin the work by kind, branch on the wave's index
      and not the lane's, or compact the active items first.
    saves: min(1 - branch_lanes, 1 - either(hbm_load, 0) / 100)
    evidence: [compute.active_lanes]

  partial_waves:
    when: working and lanes_matter and group_lanes <= 0.75 * $wave_size and fill > 0.75
    message: >-
      Workgroups of {launch.group_size} leave {100 - 100 * group_lanes / $wave_size:0}% of the lanes idle,
      since a wave has {$wave_size}.
    advice: Make the workgroup size a multiple of {$wave_size}.
    saves: min(1 - group_lanes / $wave_size, 1 - either(hbm_load, 0) / 100)
    evidence: [launch.group_size]

  l2_channel_imbalance:
    when: has_uneven_channels
    message: >-
      The busiest L2 channel takes {channel_skew:1} times the average channel's requests, and is
      {l2_load:0}% busy.
    advice: >-
      Avoid strides that are large powers of two: pad each row by 256 bytes, or change which
      workgroup takes which tile. One address that every wave uses does this too.
    saves: min(1 - 1 / channel_skew, 1 - max(compute_floor, either(hbm_load, 0) / 100))
    evidence: [sol.l2_bw]

  atomics:
    when: has_atomics
    message: "{atomic_pct:0}% of its requests to the L2 are atomics, which take turns at each address."
    advice: >-
      Reduce within the wave or in the LDS first, and issue one atomic for each workgroup. For
      floating point, -munsafe-fp-atomics replaces a compare-and-swap loop by one instruction.
    evidence: {cdna: [l1.l2_atomics], gfx1250: [l1.gl1_returning_atomics, l1.gl1_posted_atomics]}

  fp64_hot_path:
    when: valu_bound and f64_rate >= 0.25 * vector_rate and f64_rate >= 0.1 * peak_f64_rate
    message: >-
      {100 * f64_rate / vector_rate:0}% of its floating-point work is FP64, on vector ALUs that are
      {valu_load:0}% busy. FP32 can run twice as fast, and moves half the bytes.
    advice: >-
      Use float where its precision will do, in pairs (float2) for the full rate. Look for doubles
      that crept in: 0.5 for 0.5f, or sin() for sinf().
    saves: min(valu_load / 200, 1 - memory_floor / 2)
    evidence: [roofline.vector_flops_f64, sol.vector_utilization]

  hbm_saturated:
    when: is_memory_bound and hbm_load >= hbm_saturated_pct and not memory_explained
    message: >-
      It moves {hbm_rate} GB/s beyond the L2, {hbm_pct:0}% of HBM's {hbm_peak}{hbm_pct > 100?, so the
      last-level cache serves some of it}. Only moving fewer bytes will make it much faster.
    advice: >-
      Fuse it with the kernels that make or use its data, store narrower types, or tile it so that
      data is reused from the caches.
    evidence: [sol.fabric_read_bw, sol.fabric_write_bw]

  l2_saturated:
    when: is_memory_bound and l2_load >= saturated_pct and not memory_explained
    message: It asks {sol.l2_bw} GB/s of the L2, {l2_load:0}% of its peak.
    advice: Reuse data nearer the cores, in larger tiles that stay in the LDS or in registers.
    evidence: [sol.l2_bw]

  l1_saturated:
    when: is_memory_bound and l1_load >= saturated_pct and not memory_explained
    message: It asks {sol.l1_bw} GB/s of the first vector cache, {l1_load:0}% of its peak.
    advice: Load each value once and keep it in a register or the LDS, and load 16 bytes a lane.
    evidence: [sol.l1_bw]

  lds_saturated:
    when: is_memory_bound and lds_load >= saturated_pct and not either(has_conflicts, 0)
    message: The LDS is {lds_load:0}% busy.
    advice: >-
      Read each value from the LDS fewer times: give each work-item a larger tile of registers, and
      exchange values within a wave by shuffles.
    evidence: [lds.bw, lds.load_bw, lds.store_bw]

  valu_saturated:
    when: is_compute_bound and valu_load >= saturated_pct
    message: >-
      The vector ALUs are {valu_load:0}% busy. Only fewer or cheaper instructions will make it much
      faster.
    advice: >-
      Hoist index arithmetic out of loops, avoid division, and try the fast math functions. If it does not
      yet, use packed (float2, half2) or narrower arithmetic.
    evidence: [sol.vector_utilization, compute.core_utilization]

  matrix_saturated:
    when: is_compute_bound and matrix_load >= saturated_pct
    message: The matrix cores are {matrix_load:0}% busy, which is about as good as a kernel gets.
    advice: Use a narrower input type or structured sparsity, if the results allow.
    evidence: [compute.matrix_utilization]

  scalar_saturated:
    chips: cdna
    when: is_compute_bound and scalar_load >= saturated_pct
    message: The scalar units, which run loop counters and addresses, are {scalar_load:0}% busy.
    advice: Unroll the inner loop, and make its bounds and strides constants at compile time.
    evidence: [sol.scalar_utilization]

  matrix_cores_unused:
    when: valu_bound and matrix_load == 0 and vector_rate >= 0.4 * peak_f64_rate
    message: It does at least {vector_rate} GFLOP/s on the vector ALUs, and the matrix cores are idle.
    advice: >-
      If this is a matrix product or a convolution, call hipBLASLt or MIOpen, or write it with
      rocWMMA or Composable Kernel.
    # Counters cannot tell a matrix product, but one that is this fast stages its tiles in the LDS.
    saves: 1 - memory_floor if lds_load > 0 else None
    evidence: [roofline.vector_flops_f16, roofline.vector_flops_f32, roofline.vector_flops_f64]

  short_waves:
    when: is_latency_bound and not latency_explained and instructions_per_wave < 64
    message: >-
      Each wave runs only {instructions_per_wave} instructions, so it ends before it has many loads in
      flight. The busiest unit, {busiest_unit}, is at {busiest_pct:0}%{mean_ns < 50000?, and
      {mean_ns / 1000} us is too short a launch to reach full speed}.
    advice: >-
      Give each work-item several elements in a grid-stride loop, load 16 bytes at a time
      (float4){mean_ns < 50000?, and process more data in each launch}.
    saves: headroom
    evidence: [wave.instructions, sol.fabric_read_bw, sol.fabric_write_bw]

  exposed_latency:
    when: is_latency_bound and not latency_explained and instructions_per_wave >= 64
    message: >-
      No unit is near full: the busiest, {busiest_unit}, is at {busiest_pct:0}%.{wave_wait_pct <= 100?
      Waves spend {wave_wait_pct:0}% of their time waiting for memory or at barriers.}
    advice: >-
      Issue loads well before their use by unrolling or prefetching, shorten chains of dependent
      loads, and use fewer barriers.
    saves: headroom
    evidence: [wave.wait_cycles, wave.cycles, sol.occupancy]
