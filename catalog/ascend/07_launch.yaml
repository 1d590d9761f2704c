chips: ascend
panel: {id: 7, title: Launch and Blocks, alias: launch}

terms:
  # Blocks are timed in another replay than the task, and can then seem far longer than it.
  blocks_fit: longest_ns <= 1.05 * duration
  # With more blocks than cores, the longest block is not the time that the cores took.
  has_one_round: >-
    not known(block_ns_max) or either(aic_cores <= most_cube_cores, aiv_cores <= 2 * most_cube_cores, 0)
  most_cube_cores: either($cube_cores, 24)
  overhead_ns: max(duration - longest_ns, 0) if blocks_fit and has_one_round else None
  imbalance_ns: block_ns_max - block_ns if blocks_fit and has_one_round else None

tables:
  - id: 1
    title: Launch
    metrics:
      launch.duration:
        name: Kernel Time
        unit: ns
        formula: duration
        about: The task's time, with starting the cores and learning that they have finished.
      launch.groups:
        name: Blocks
        unit: workgroups
        formula: grid_size
        about: The launch's block dimension. In a mix operator, each block has a cube core and one or two vector cores.
      launch.cube_cores:
        name: Cube Cores Asked For
        unit: cores
        formula: aic_cores
        about: One for each block of a cube or mix operator.
      launch.vector_cores:
        name: Vector Cores Asked For
        unit: cores
        formula: aiv_cores
        about: One for each block of a vector operator; the mix block dimension of a mix operator.
      launch.clock:
        name: Clock
        unit: MHz
        formula: clock_mhz
        about: The cores' clock during the launch.
      launch.cube_time:
        name: Mean Cube Core Time
        unit: ns
        formula: aic_ns
        about: From the start of a cube core's work to its end.
      launch.vector_time:
        name: Mean Vector Core Time
        unit: ns
        formula: aiv_ns
        about: From the start of a vector core's work to its end.
      launch.shortest_block:
        name: Shortest Block
        unit: ns
        formula: block_ns_min
        about: A block lasts as long as its slowest sub-core.
      launch.mean_block:
        name: Mean Block
        unit: ns
        formula: block_ns
        about: What every block would take, were the work shared evenly.
      launch.longest_block:
        name: Longest Block
        unit: ns
        formula: block_ns_max
        about: The task cannot end before this block does.
      launch.imbalance:
        name: Imbalance
        unit: ns
        formula: imbalance_ns
        about: The longest block less the mean, which is the most that sharing the work evenly can save.
      launch.overhead:
        name: Launch Overhead
        unit: ns
        formula: overhead_ns
        about: The task's time less its longest block's; or in an application profile, less the mean core's.
      launch.overhead_share:
        name: Launch Overhead Share
        unit: "%"
        formula: 100 * overhead_ns / duration
        about: Share of the task's time that its longest block does not account for.
      launch.wait:
        name: Wait Before
        unit: ns
        formula: wait_ns
        about: The gap between the task before in its stream and this one, in which other streams may run.
      launch.cube_occupancy:
        name: Cube Cores Occupied
        unit: "%"
        formula: weighted(aic_cube_utilization, duration)
        about: Share of all the chip's cube cores' time that the task held. It is not the cube's efficiency.

  - id: 2
    title: Block Durations
    each: $block_count
    metrics:
      block.duration:
        name: Block Durations
        unit: ns
        formula: block_ns[i]
        about: Each block's time, which is that of its slowest sub-core, and each sub-core's.
        columns:
          block_ns: {name: Block, formula: "block_ns[i]"}
          cube_ns: {name: Cube, formula: "aic_ns[i]"}
          vector0_ns: {name: Vector 0, formula: "aiv_ns[i * $vectors_per_block]"}
          vector1_ns: {name: Vector 1, formula: "aiv_ns[2 * i + 1] if $vectors_per_block == 2 else None"}
