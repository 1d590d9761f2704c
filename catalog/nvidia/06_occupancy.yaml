chips: nvidia
panel: {id: 6, title: Occupancy, alias: occupancy}

terms:
  # Chips before Hopper report no limit from barriers.
  blocks_that_fit: >-
    min(launch__occupancy_limit_registers, launch__occupancy_limit_shared_mem, launch__occupancy_limit_warps,
    launch__occupancy_limit_blocks, either(launch__occupancy_limit_barriers, launch__occupancy_limit_blocks))

tables:
  - id: 1
    title: Warps on an SM
    metrics:
      occupancy.theoretical:
        name: Theoretical Occupancy
        unit: "%"
        formula: weighted(sm__maximum_warps_per_active_cycle_pct, duration)
        about: Share of an SM's warp slots that the kernel's blocks can fill, given what each block needs.
      occupancy.achieved:
        name: Achieved Occupancy
        unit: "%"
        formula: weighted(sm__warps_active.avg.pct_of_peak_sustained_active, duration)
        about: Share of the warp slots that were filled, averaged over the time that an SM had any work.
      occupancy.theoretical_waves:
        name: Theoretical Warps
        unit: warps per SM
        formula: >-
          weighted(either(sm__maximum_warps_avg_per_active_cycle, blocks_that_fit * warps_per_block), duration)
        about: The blocks that fit on an SM, times the warps in a block.
      occupancy.achieved_waves:
        name: Achieved Warps
        unit: warps per SM
        formula: weighted(sm__warps_active.avg.per_cycle_active, duration)
        about: Warps resident on an SM, averaged over the time that it had any.
      occupancy.groups:
        name: Blocks That Fit
        unit: blocks per SM
        formula: weighted(blocks_that_fit, duration)
        about: The lowest of the limits that each resource sets.
      wave.occupancy:
        name: Warps on the GPU
        unit: waves
        formula: >-
          sm__warps_active.avg.per_cycle_active * sms * either(sm__cycles_active.avg, gpu_cycles) / gpu_cycles
        peak: sms * either($max_waves_per_cu, round(100 * sm__maximum_warps_avg_per_active_cycle / sm__maximum_warps_per_active_cycle_pct, 0))
        about: Warps resident on the whole GPU, averaged over the launch. More warps hide more latency.

  - id: 2
    title: Blocks That Each Resource Admits (the Lowest Limits Occupancy)
    summary: true
    unit: blocks per SM
    metrics:
      occupancy.limit_registers:
        name: Limit from Registers
        formula: weighted(launch__occupancy_limit_registers, duration)
        about: Blocks that would fit on an SM if only its registers counted.
      occupancy.limit_shared:
        name: Limit from Shared Memory
        formula: weighted(launch__occupancy_limit_shared_mem, duration)
        about: Blocks that would fit on an SM if only its shared memory counted.
      occupancy.limit_warps:
        name: Limit from Warp Slots
        formula: weighted(launch__occupancy_limit_warps, duration)
        about: Blocks that would fit on an SM if only its warp slots counted.
      occupancy.limit_blocks:
        name: Limit from Block Slots
        formula: weighted(launch__occupancy_limit_blocks, duration)
        about: Blocks that would fit on an SM if only its block slots counted.
      occupancy.limit_barriers:
        name: Limit from Barriers
        formula: weighted(launch__occupancy_limit_barriers, duration)
        about: Blocks that would fit on an SM if only its barriers counted.

  - id: 3
    title: Limiter, as Shares of the Kernel Time
    unit: "%"
    metrics:
      occupancy.limited_by_registers:
        name: Limited by Registers
        formula: weighted(100 * (launch__occupancy_limit_registers == blocks_that_fit), duration)
        about: Share of the time in launches where an SM's registers admit the fewest blocks. Resources can tie.
      occupancy.limited_by_shared:
        name: Limited by Shared Memory
        formula: weighted(100 * (launch__occupancy_limit_shared_mem == blocks_that_fit), duration)
        about: Share of the time in launches where an SM's shared memory admits the fewest blocks. Resources can tie.
      occupancy.limited_by_warps:
        name: Limited by Warp Slots
        formula: weighted(100 * (launch__occupancy_limit_warps == blocks_that_fit), duration)
        about: Share of the time in launches where an SM's warp slots admit the fewest blocks. Resources can tie.
      occupancy.limited_by_blocks:
        name: Limited by Block Slots
        formula: weighted(100 * (launch__occupancy_limit_blocks == blocks_that_fit), duration)
        about: Share of the time in launches where an SM's block slots admit the fewest blocks. Resources can tie.
      occupancy.limited_by_barriers:
        name: Limited by Barriers
        formula: weighted(100 * (launch__occupancy_limit_barriers == blocks_that_fit), duration)
        about: Share of the time in launches where an SM's barriers admit the fewest blocks. Resources can tie.
