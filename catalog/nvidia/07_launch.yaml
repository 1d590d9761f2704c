chips: nvidia
panel: {id: 7, title: Launch, alias: launch}

tables:
  - id: 1
    title: Launch Configuration
    metrics:
      launch.grid_size:
        name: Threads
        unit: work-items
        formula: grid_size
        about: Threads in the whole launch, which is blocks times their size.
      launch.group_size:
        name: Block Size
        unit: work-items
        formula: group_size
        about: Threads in a block. Anything but a multiple of 32 leaves lanes idle.
      launch.groups:
        name: Blocks
        unit: workgroups
        formula: launched_blocks
        about: Blocks in the grid.
      launch.waves:
        name: Warps
        unit: waves
        formula: launched_waves
        about: Warps in the launch.
      launch.rounds:
        name: Rounds of Blocks
        unit: rounds
        formula: >-
          weighted(either(launch__waves_per_multiprocessor, launched_blocks / (blocks_that_fit * sms)), duration)
        about: >-
          The grid divided by the blocks that the whole GPU holds at once; Nsight Compute's waves per SM.
          Below 1, part of the GPU has no work.
      launch.vector_regs:
        name: Registers
        unit: registers
        formula: vector_regs
        about: Registers of each thread. The more it has, the fewer warps fit on an SM.
      launch.shared_bytes:
        name: Shared Memory
        unit: bytes
        formula: shared_bytes
        about: Static and dynamic shared memory of each block, without what the driver reserves.
      launch.shared_pool_bytes:
        name: Shared Memory of an SM
        unit: bytes
        formula: launch__shared_mem_config_size
        about: The part of an SM's L1 that was set aside as shared memory for this launch.

  - id: 2
    title: Time
    metrics:
      launch.duration:
        name: Kernel Time
        unit: ns
        formula: duration
        about: Time from the start of the launch to its end, under the profiler, which by default lowers the clocks.
      launch.cycles:
        name: Kernel Time (Cycles)
        unit: cycles
        formula: gpu_cycles
        about: Cycles of the SMs' clock that the launch took.
      launch.clock:
        name: SM Clock
        unit: MHz
        formula: weighted(either(gpc__cycles_elapsed.avg.per_second / 1e6, 1000 * sm_ghz), duration)
        about: The SMs' clock during the launch. Peaks are those of this clock.
      scheduler.cu_utilization:
        name: SM Utilization
        unit: "%"
        formula: 100 * sm__cycles_active.avg / gpu_cycles
        unbounded: true
        about: >-
          Share of the launch in which the average SM held a warp. Its two counts come from different
          replays, so it can pass 100% by a little.
