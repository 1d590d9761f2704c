# Each reason comes in three forms: cycles for each instruction, a percentage, and counts of samples.
chips: nvidia
panel: {id: 8, title: Warp Stalls, alias: stalls}

terms:
  warp_latency: smsp__average_warp_latency_per_inst_issued.ratio
  # Over several launches, shares are pooled by the cycles that warps were resident.
  warp_cycles: warp_latency * either(smsp__inst_issued.sum, instructions)
  pct_per_stall_cycle: weighted(100 / warp_latency, either(warp_cycles, duration))

tables:
  - id: 1
    title: Warp Schedulers
    metrics:
      scheduler.issue_utilization:
        name: Cycles That Issue
        unit: "%"
        formula: weighted(smsp__issue_active.avg.pct_of_peak_sustained_active, duration)
        about: Share of its active cycles in which a scheduler issued an instruction. In the rest, every warp was stalled.
      scheduler.resident_waves:
        name: Resident Warps
        unit: warps per scheduler
        formula: weighted(smsp__warps_active.avg.per_cycle_active, duration)
        about: Warps that the average scheduler holds. An SM has four schedulers.
      scheduler.ready_waves:
        name: Ready Warps
        unit: warps per scheduler
        formula: weighted(smsp__warps_eligible.avg.per_cycle_active, duration)
        about: Warps that could issue in the average cycle. Below 1, the scheduler is often idle.
      wave.cycles_per_instruction:
        name: Warp Cycles per Instruction
        unit: cycles
        formula: weighted(warp_latency, either(smsp__inst_issued.sum, instructions, duration))
        about: Cycles between two instructions of one warp. The stall reasons divide them up.

  - id: 2
    title: Stall Reasons, as Shares of a Warp's Time
    unit: "%"
    metrics:
      stall.long_scoreboard:
        name: Memory Data (long_scoreboard)
        formula: >-
          either(smsp__average_warps_issue_stalled_long_scoreboard_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_long_scoreboard_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_long_scoreboard / smsp__pcsamp_sample_count)
        about: Waiting for global, local or texture data. More warps, more loads in flight or more reuse hide it.
      stall.short_scoreboard:
        name: Shared Memory or Math Result (short_scoreboard)
        formula: >-
          either(smsp__average_warps_issue_stalled_short_scoreboard_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_short_scoreboard_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_short_scoreboard / smsp__pcsamp_sample_count)
        about: Waiting for shared memory, or for a special function such as exp. Bank conflicts lengthen it.
      stall.lg_throttle:
        name: Global Queue Full (lg_throttle)
        formula: >-
          either(smsp__average_warps_issue_stalled_lg_throttle_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_lg_throttle_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_lg_throttle / smsp__pcsamp_sample_count)
        about: The queue of global and local accesses had no room. Fewer, wider and coalesced accesses empty it.
      stall.mio_throttle:
        name: Shared Memory Queue Full (mio_throttle)
        formula: >-
          either(smsp__average_warps_issue_stalled_mio_throttle_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_mio_throttle_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_mio_throttle / smsp__pcsamp_sample_count)
        about: The queue for shared memory, special functions and indirect branches had no room.
      stall.tex_throttle:
        name: Texture Queue Full (tex_throttle)
        formula: >-
          either(smsp__average_warps_issue_stalled_tex_throttle_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_tex_throttle_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_tex_throttle / smsp__pcsamp_sample_count)
        about: The queue of texture and surface accesses had no room.
      stall.math_pipe_throttle:
        name: Pipe Busy (math_pipe_throttle)
        formula: >-
          either(smsp__average_warps_issue_stalled_math_pipe_throttle_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_math_pipe_throttle_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_math_pipe_throttle / smsp__pcsamp_sample_count)
        about: The arithmetic pipe that the next instruction needs was taken.
      stall.gmma:
        name: Matrix Result (gmma)
        formula: >-
          either(smsp__average_warps_issue_stalled_gmma_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_gmma_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_warpgroup_arrive / smsp__pcsamp_sample_count)
        about: Waiting for a warp group's matrix instruction. Only Hopper has it.
      stall.wait:
        name: Fixed Latency (wait)
        formula: >-
          either(smsp__average_warps_issue_stalled_wait_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_wait_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_wait / smsp__pcsamp_sample_count)
        about: Waiting the few cycles that the last arithmetic result takes. Independent work between the two hides it.
      stall.barrier:
        name: Barrier
        formula: >-
          either(smsp__average_warps_issue_stalled_barrier_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_barrier_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_barrier / smsp__pcsamp_sample_count)
        about: Waiting at a barrier for the slowest warp of the block.
      stall.membar:
        name: Memory Fence (membar)
        formula: >-
          either(smsp__average_warps_issue_stalled_membar_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_membar_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_membar / smsp__pcsamp_sample_count)
        about: Waiting at a fence for earlier accesses to complete.
      stall.branch_resolving:
        name: Branch Target (branch_resolving)
        formula: >-
          either(smsp__average_warps_issue_stalled_branch_resolving_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_branch_resolving_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_branch_resolving / smsp__pcsamp_sample_count)
        about: Waiting to learn where a branch leads.
      stall.no_instruction:
        name: Instruction Fetch (no_instruction)
        formula: >-
          either(smsp__average_warps_issue_stalled_no_instruction_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_no_instruction_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_no_instructions / smsp__pcsamp_sample_count)
        about: "The next instruction had not arrived: the code is large, jumps far, or the launch is very short."
      stall.imc_miss:
        name: Constant Cache Miss (imc_miss)
        formula: >-
          either(smsp__average_warps_issue_stalled_imc_miss_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_imc_miss_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_imc_miss / smsp__pcsamp_sample_count)
        about: Waiting for a constant or a kernel argument.
      stall.drain:
        name: Stores at Exit (drain)
        formula: >-
          either(smsp__average_warps_issue_stalled_drain_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_drain_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_drain / smsp__pcsamp_sample_count)
        about: The warp has finished, and waits for its stores to complete.
      stall.sleeping:
        name: Sleeping
        formula: >-
          either(smsp__average_warps_issue_stalled_sleeping_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_sleeping_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_sleeping / smsp__pcsamp_sample_count)
        about: Every thread of the warp was asleep, blocked or had yielded.
      stall.dispatch_stall:
        name: Dispatch (dispatch_stall)
        formula: >-
          either(smsp__average_warps_issue_stalled_dispatch_stall_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_dispatch_stall_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_dispatch_stall / smsp__pcsamp_sample_count)
        about: The dispatcher held back an instruction that was ready.
      stall.misc:
        name: Miscellaneous (misc)
        formula: >-
          either(smsp__average_warps_issue_stalled_misc_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_misc_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_misc / smsp__pcsamp_sample_count)
        about: Waiting for a reason that the hardware does not name.
      stall.not_selected:
        name: Ready (not_selected)
        formula: >-
          either(smsp__average_warps_issue_stalled_not_selected_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_not_selected_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_not_selected / smsp__pcsamp_sample_count)
        about: Ready, while the scheduler issued another warp. A large share means that there are warps enough.
      stall.selected:
        name: Issuing (selected)
        formula: >-
          either(smsp__average_warps_issue_stalled_selected_per_issue_active.ratio * pct_per_stall_cycle,
          weighted(smsp__warp_issue_stalled_selected_per_warp_active.pct, duration),
          100 * smsp__pcsamp_warps_issue_stalled_selected / smsp__pcsamp_sample_count)
        about: The cycles in which the warp issued. This is not a stall.
