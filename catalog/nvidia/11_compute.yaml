chips: nvidia
panel: {id: 11, title: Compute, alias: compute}

tables:
  - id: 1
    title: Instruction Issue
    metrics:
      compute.ipc:
        name: IPC
        unit: instructions per cycle
        formula: weighted(sm__inst_executed.avg.per_cycle_active, duration)
        peak: 4
        about: Instructions that a busy SM executes in a cycle. Each of its four schedulers can issue one.
      compute.active_lanes:
        name: Active Threads
        unit: work-items
        formula: >-
          either(weighted(smsp__thread_inst_executed_per_inst_executed.ratio, either(instructions, duration)),
          thread_inst_executed / inst_executed)
        peak: 32
        about: Threads that are active in the average instruction. Divergent branches and partial warps lower it.
      compute.branch_efficiency:
        name: Branch Efficiency
        unit: "%"
        formula: >-
          weighted(smsp__sass_average_branch_targets_threads_uniform.pct,
          either(smsp__inst_executed_op_branch.sum, duration))
        about: Share of branches at which all the threads of a warp went the same way.
      inst.total:
        name: Instructions
        unit: instructions
        formula: instructions / $denom
        about: Instructions executed, counted once for each warp.
      inst.branch:
        name: Branch Instructions
        unit: instructions
        formula: smsp__inst_executed_op_branch.sum / $denom
        about: Branches executed, counted once for each warp.
      wave.instructions:
        name: Instructions per Warp
        unit: instructions per wave
        formula: instructions / launched_waves
        about: Instructions that the average warp executes. With very few, starting warps dominates.

  - id: 2
    title: Pipes, as Shares of the SMs' Active Time
    unit: "%"
    metrics:
      compute.fma_utilization:
        name: FP32 (FMA)
        formula: weighted(sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_active, duration)
        about: The pipe for single-precision arithmetic and integer multiplication.
      compute.alu_utilization:
        name: Integer and Logic (ALU)
        formula: weighted(sm__pipe_alu_cycles_active.avg.pct_of_peak_sustained_active, duration)
        about: The pipe for integer, logic and comparison instructions, address arithmetic included.
      compute.f64_utilization:
        name: FP64
        formula: weighted(sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_active, duration)
        about: The double-precision pipe, which on graphics cards has a 32nd or a 64th of the FP32 rate.
      compute.matrix_utilization:
        name: Tensor Cores
        formula: weighted(sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active, duration)
        about: The tensor cores. A GEMM should keep this high.
      compute.special_utilization:
        name: Special Functions (XU)
        formula: weighted(sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_active, duration)
        about: The pipe for exp, log, sin, reciprocals and conversions between types.
      compute.load_store_utilization:
        name: Loads and Stores (LSU)
        formula: weighted(sm__inst_executed_pipe_lsu.avg.pct_of_peak_sustained_active, duration)
        about: The pipe that issues global, local and shared memory instructions.

  - id: 3
    title: Arithmetic Operations
    unit: operations
    metrics:
      ops.f32:
        name: FP32
        formula: f32_ops / $denom
        about: Single-precision additions and multiplications of active threads. The tensor cores' are not counted.
      ops.f64:
        name: FP64
        formula: f64_ops / $denom
        about: Double-precision additions and multiplications of active threads. The tensor cores' are not counted.
