# Advice for Ascend. A rule speaks only where its cause costs time. docs/ascend.md lists them.
chips: ascend

terms:
  vector_pair_ns: >-
    mean_of(abs(aiv_ns[2 * i] - aiv_ns[2 * i + 1]) / 2, $block_count) if $vectors_per_block == 2 else None
  idle_wait: min(wait_ns, either(idle_before, wait_ns))
  clock_share: clock_mhz / rated_mhz

rule_terms:
  # The share of the task in which the cores run, which is all that faster pipes can shorten.
  core_share: 1 - either(launch.overhead_share, 0) / 100
  working: not is_launch_bound and not has_impossible_load

  # Every chip with separate cube and vector cores has at least 20 cubes.
  chip_cubes: either(chip_cube_cores, 20)
  uses_cubes: known(launch.cube_cores)
  cores_used: either(launch.cube_cores, launch.vector_cores)
  cores_there: chip_cubes * (1 if uses_cubes else 2)

  bank_pct: vector.bank_group_conflicts + vector.bank_conflicts
  transfer_pct: either(memory_pct, 0)
  math_pct: max(either(cube_load, 0), either(vector_load, 0))
  limit_is_scalar: is_compute_bound and scalar_load >= busiest_pct
  mte2_size: either(vector.mte2_copy_bytes if not uses_cubes else None, cube.mte2_copy_bytes)

rules:
  block_imbalance:
    when: underloaded_count > 0 and launch.imbalance >= 0.05 * mean_ns and launch.imbalance >= 200
    message: >-
      Block{underloaded_count > 1?s} {underloaded_blocks} {underloaded_count > 1?are|is} underloaded: blocks
      take from {launch.shortest_block / 1000:2} to {launch.longest_block / 1000:2} us, and the task waits for
      the longest. {launch.imbalance / 1000:2} us is at stake{launches > 1? in each such launch}.
    advice: >-
      Share the work evenly in the tiling: use smaller tiles, or spread the remainder over all blocks,
      so that none has a whole tile more than another.
    saves: launch.imbalance / mean_ns
    evidence: [launch.imbalance, launch.shortest_block, launch.mean_block, launch.longest_block]

  core_imbalance:
    when: >-
      not known(launch.imbalance) and either(cores.cube_imbalance, cores.vector_imbalance) >= 10
    message: >-
      The mean core works {either(cores.cube_imbalance, cores.vector_imbalance)}% less than the busiest,
      which the task waits for.
    advice: Launch as many blocks as there are cores, or a multiple of that, and give them equal work.
    saves: either(cores.cube_imbalance, cores.vector_imbalance) / 100

  vector_pair_imbalance:
    when: vector_pair_ns >= 0.1 * mean_ns and vector_pair_ns < mean_ns
    message: A block's two vector cores finish {2 * vector_pair_ns / 1000} us apart, on average.
    advice: >-
      Split each block's vector work evenly between the two. If they share one cube, alternate its
      tiles between them, so that neither waits until the other is done.
    evidence: [launch.vector_time, launch.longest_block]

  bank_conflicts:
    when: bank_pct >= 5
    message: >-
      The vector unit stalls on UB's banks for {bank_pct}% of a core's time: {vector.bank_group_conflicts}%
      on bank-group conflicts and {vector.bank_conflicts}% on bank conflicts.
    advice: >-
      {vector.bank_group_conflicts >= vector.bank_conflicts?Keep an instruction's sources, and its block
      stride, off multiples of 512 bytes: pad each buffer or row by 32 bytes.|Move the destination to
      another bank than the sources: pad between the buffers, and avoid computing in place.}
    saves: bank_pct / 100 * core_share

  resource_conflicts:
    when: vector.resource_conflicts >= 5
    message: Vector instructions compete for one execution unit for {vector.resource_conflicts}% of a core's time.
    advice: Interleave instructions of different kinds, instead of running all of one kind together.
    saves: vector.resource_conflicts / 100 * core_share

  idle_cores:
    when: working and cores_used <= 0.75 * cores_there and mean_ns >= short_launch_ns
    message: >-
      It runs on {cores_used:0} of the chip's {cores_there}{not known(chip_cube_cores)? or more}
      {uses_cubes?cube|vector} cores, and leaves the rest idle.
    advice: Raise the block dimension to the number of cores, and cut the work into that many parts.
    saves: (1 - cores_used / cores_there) * core_share
    evidence: [launch.cube_cores, launch.vector_cores]

  idle_cubes:
    when: cube.idle_cores >= 1
    message: >-
      {cube.idle_cores >= launch.cube_cores?It is launched as a {known(launch.vector_cores)?mix|cube} operator,
      but no cube unit does any work|{cube.idle_cores} of its {launch.cube_cores} cube cores are idle: they
      start, and multiply nothing}.
    advice: >-
      {cube.idle_cores >= launch.cube_cores?Launch it as a vector operator, which starts sooner.|Cut the
      matrices into a multiple of {launch.cube_cores} tiles, so that every cube gets some.}

  launch_overhead:
    when: launch.overhead_share >= 30
    message: >-
      {launch.overhead / 1000:2} us of its {mean_ns / 1000:2} us, or {launch.overhead_share}%, is launch overhead:
      it passes outside {known(launch.longest_block)?the longest block|the mean core's time}.
    advice: >-
      {usual_overhead?Give each launch more work, or fuse it with its neighbours.{cores_used > 0.75 *
      cores_there? For so little work, fewer blocks start sooner.}|That is more than starting takes. Look
      for blocks that start late or run in turn, and profile again with warm-up.}
    saves: launch.overhead_share / 100
    evidence: [launch.overhead, launch.overhead_share, launch.duration]

  scalar_limit:
    when: limit_is_scalar
    message: >-
      The limiting pipe is Scalar, active {scalar_load}% of the time, while the {uses_cubes?cube and vector
      units reach|vector unit reaches} {math_pct}%.
    advice: >-
      {math_pct < 1?Move its arithmetic to the vector unit, or for a matrix product to the cube. Then work|Work}
      out addresses and tiling on the host, make shapes compile-time constants, use larger tiles, and
      replace loops of GetValue and SetValue with vector instructions.
    saves: (scalar_load - max(math_pct, transfer_pct)) / 100 * core_share
    evidence: [sol.scalar_utilization, sol.vector_utilization, sol.matrix_utilization]

  compute_limit:
    when: is_compute_bound and not limit_is_scalar
    message: The limiting pipe is {busiest_unit}, active {busiest_pct}% of the time.
    advice: >-
      {cube_load >= busiest_pct?Only less arithmetic helps much: use FP16, BF16 or INT8, and keep
      dimensions at multiples of 16.|Use fewer or cheaper instructions: fuse steps, fill all 256 bytes
      of each repeat, and use FP16 where it is precise enough.}
    evidence: [sol.vector_utilization, sol.matrix_utilization]

  transfer_limit:
    when: is_memory_bound
    message: >-
      The limiting pipe is {busiest_unit}, active {busiest_pct}% of the time{mte2_load >= busiest_pct and
      mte2_size < 8192?, with {mte2_size:0} bytes to an instruction}.
    advice: >-
      {mte1_load >= busiest_pct?Use larger tiles in L0, so that each fragment from L1 serves more products.}{fixp_load
      >= busiest_pct?Sum more of K in L0C before writing it out, and align the output's rows to 512 bytes.}{either(mte2_load
      >= busiest_pct, 0) or either(mte3_load >= busiest_pct, 0)?Move fewer bytes: fuse neighbouring operators, and reuse
      data in {uses_cubes?L1|UB}. Copy 16 KiB or more at once, contiguous and aligned to 512 bytes.}
    saves: (busiest_pct - either(compute_pct, 0)) / 100 * core_share
    evidence: [sol.mte1_utilization, sol.mte2_utilization, sol.mte3_utilization, sol.fixp_utilization]

  pipes_take_turns:
    when: is_latency_bound
    message: >-
      No pipe is near full: the busiest, {busiest_unit}, is active {busiest_pct}% of the time, so the pipes
      wait for one another.
    advice: >-
      Double-buffer the queues, so that one tile is loaded while another is {math_pct < 1?stored|computed}, and remove
      barriers that the queues make needless.
    saves: (1 - busiest_pct / 100) * core_share
    evidence: [sol.vector_utilization, sol.matrix_utilization, sol.scalar_utilization, sol.mte2_utilization]

  host_gaps:
    when: idle_wait >= 2 * mean_ns and idle_wait >= 20000 and launches > 5
    evidence: [launch.wait]
    message: >-
      Gaps before its {launches} launches add up to {launches * idle_wait / 1000} us, while the launches
      themselves take {launches * mean_ns / 1000} us.
    advice: >-
      The device runs nothing then, and waits for the host. Remove synchronising calls before it, or capture
      the sequence as a graph.

  communication_time:
    when: communication > 0 and time_pct >= 5
    message: This is communication between devices. Its time includes waiting for the slowest of them.
    advice: >-
      Overlap it with computation, send fewer and larger messages, and compare the ranks' profiles to
      find one that arrives late.
    saves: 1
    evidence: [launch.duration]

  runs_on_ai_cpu:
    when: ai_cpu > 0 and time_pct >= 1
    message: It runs on the AI CPU, which is far slower than the cube and vector cores.
    advice: Use a data type that the AI Core version supports, often by avoiding INT64 and FP64.
    evidence: [launch.duration]

  low_clock:
    when: clock_share <= 0.95
    message: The cores ran at {launch.clock:0} MHz, {100 * clock_share}% of their rated clock.
    advice: Profile with more warm-up, and check the board's power and temperature.
    saves: (1 - clock_share) * core_share
    evidence: [launch.clock]
