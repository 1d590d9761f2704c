# What the details page and the source page call each metric, by section. The reader gives a value
# the metric's own name, so that a formula is written once for every kind of export. A label with a
# body item is "Item: Label"; without one, it matches under any item.
chips: nvidia

nvidia_labels:
  GPU Speed Of Light Throughput:
    Duration: gpu__time_duration.sum
    Elapsed Cycles: gpc__cycles_elapsed.max
    SM Frequency: gpc__cycles_elapsed.avg.per_second
    DRAM Frequency: dram__cycles_elapsed.avg.per_second
    SM Active Cycles: sm__cycles_active.avg
    Compute (SM) Throughput: sm__throughput.avg.pct_of_peak_sustained_elapsed
    Compute (SM) [%]: sm__throughput.avg.pct_of_peak_sustained_elapsed
    Memory Throughput: gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed
    Memory [%]: gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed
    DRAM Throughput: gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed
    L1/TEX Cache Throughput: l1tex__throughput.avg.pct_of_peak_sustained_active
    L2 Cache Throughput: lts__throughput.avg.pct_of_peak_sustained_elapsed

  GPU Speed Of Light: # as exports of 2020 have it
    Duration: gpu__time_duration.sum
    Elapsed Cycles: gpc__cycles_elapsed.max
    SM Frequency: gpc__cycles_elapsed.avg.per_second
    Memory Frequency: dram__cycles_elapsed.avg.per_second
    DRAM Frequency: dram__cycles_elapsed.avg.per_second
    SM Active Cycles: sm__cycles_active.avg
    SM [%]: sm__throughput.avg.pct_of_peak_sustained_elapsed
    Memory [%]: gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed
    SOL FB: gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed
    SOL DRAM: gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed
    SOL TEX: l1tex__throughput.avg.pct_of_peak_sustained_active
    SOL L1/TEX Cache: l1tex__throughput.avg.pct_of_peak_sustained_active
    SOL L2: lts__throughput.avg.pct_of_peak_sustained_elapsed
    SOL L2 Cache: lts__throughput.avg.pct_of_peak_sustained_elapsed

  GPU Speed Of Light Roofline Chart:
    "Single Precision Roofline: SM Frequency": sm__cycles_elapsed.avg.per_second
    "Double Precision Roofline: SM Frequency": sm__cycles_elapsed.avg.per_second
    SM Frequency: smsp__cycles_elapsed.avg.per_second
    DRAM Frequency: dram__cycles_elapsed.avg.per_second
    DRAM Bandwidth: dram__bytes.sum.per_second
    Theoretical DRAM Bytes Accessible: dram__bytes.sum.peak_sustained
    Theoretical Predicated-On FFMA Operations: derived__sm__sass_thread_inst_executed_op_ffma_pred_on_x2
    Theoretical Predicated-On FFMA Thread Instructions Executed: sm__sass_thread_inst_executed_op_ffma_pred_on.sum.peak_sustained
    Predicated-On FFMA Operations Per Cycle: derived__smsp__sass_thread_inst_executed_op_ffma_pred_on_x2
    Predicated-On FFMA Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_ffma_pred_on.sum.per_cycle_elapsed
    Predicated-On FADD Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_fadd_pred_on.sum.per_cycle_elapsed
    Predicated-On FMUL Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_fmul_pred_on.sum.per_cycle_elapsed
    Theoretical Predicated-On DFMA Operations: derived__sm__sass_thread_inst_executed_op_dfma_pred_on_x2
    Theoretical Predicated-On DFMA Thread Instructions Executed: sm__sass_thread_inst_executed_op_dfma_pred_on.sum.peak_sustained
    Predicated-On DFMA Operations Per Cycle: derived__smsp__sass_thread_inst_executed_op_dfma_pred_on_x2
    Predicated-On DFMA Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_dfma_pred_on.sum.per_cycle_elapsed
    Predicated-On DADD Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_dadd_pred_on.sum.per_cycle_elapsed
    Predicated-On DMUL Thread Instructions Executed Per Cycle: smsp__sass_thread_inst_executed_op_dmul_pred_on.sum.per_cycle_elapsed

  Compute Workload Analysis:
    Executed Ipc Active: sm__inst_executed.avg.per_cycle_active
    Executed Ipc Elapsed: sm__inst_executed.avg.per_cycle_elapsed
    Issued Ipc Active: sm__inst_issued.avg.per_cycle_active
    Issue Slots Busy: sm__inst_issued.avg.pct_of_peak_sustained_active
    SM Busy: sm__instruction_throughput.avg.pct_of_peak_sustained_active

  Memory Workload Analysis:
    Memory Throughput: dram__bytes.sum.per_second
    Mem Busy: gpu__compute_memory_access_throughput.avg.pct_of_peak_sustained_elapsed
    Max Bandwidth: gpu__compute_memory_request_throughput.avg.pct_of_peak_sustained_elapsed
    Mem Pipes Busy: sm__memory_throughput.avg.pct_of_peak_sustained_elapsed
    L1/TEX Hit Rate: l1tex__t_sector_hit_rate.pct
    L1 Hit Rate: l1tex__t_sector_hit_rate.pct
    L2 Hit Rate: lts__t_sector_hit_rate.pct

  Scheduler Statistics:
    One or More Eligible: smsp__issue_active.avg.pct_of_peak_sustained_active
    No Eligible: smsp__issue_inst0.avg.pct_of_peak_sustained_active
    Issued Warp Per Scheduler: smsp__issue_active.avg.per_cycle_active
    Active Warps Per Scheduler: smsp__warps_active.avg.per_cycle_active
    Eligible Warps Per Scheduler: smsp__warps_eligible.avg.per_cycle_active

  Warp State Statistics: # the reasons appear with --print-details all
    Warp Cycles Per Issued Instruction: smsp__average_warp_latency_per_inst_issued.ratio
    Warp Cycles Per Executed Instruction: smsp__average_warps_active_per_inst_executed.ratio
    Avg. Active Threads Per Warp: smsp__thread_inst_executed_per_inst_executed.ratio
    Avg. Not Predicated Off Threads Per Warp: smsp__thread_inst_executed_pred_on_per_inst_executed.ratio
    Selected: smsp__average_warps_issue_stalled_selected_per_issue_active.ratio
    Stall Barrier: smsp__average_warps_issue_stalled_barrier_per_issue_active.ratio
    Stall Branch Resolving: smsp__average_warps_issue_stalled_branch_resolving_per_issue_active.ratio
    Stall Dispatch Stall: smsp__average_warps_issue_stalled_dispatch_stall_per_issue_active.ratio
    Stall Drain: smsp__average_warps_issue_stalled_drain_per_issue_active.ratio
    Stall GMMA: smsp__average_warps_issue_stalled_gmma_per_issue_active.ratio
    Stall IMC Miss: smsp__average_warps_issue_stalled_imc_miss_per_issue_active.ratio
    Stall LG Throttle: smsp__average_warps_issue_stalled_lg_throttle_per_issue_active.ratio
    Stall Long Scoreboard: smsp__average_warps_issue_stalled_long_scoreboard_per_issue_active.ratio
    Stall Math Pipe Throttle: smsp__average_warps_issue_stalled_math_pipe_throttle_per_issue_active.ratio
    Stall Membar: smsp__average_warps_issue_stalled_membar_per_issue_active.ratio
    Stall MIO Throttle: smsp__average_warps_issue_stalled_mio_throttle_per_issue_active.ratio
    Stall Misc: smsp__average_warps_issue_stalled_misc_per_issue_active.ratio
    Stall No Instruction: smsp__average_warps_issue_stalled_no_instruction_per_issue_active.ratio
    Stall Not Selected: smsp__average_warps_issue_stalled_not_selected_per_issue_active.ratio
    Stall Short Scoreboard: smsp__average_warps_issue_stalled_short_scoreboard_per_issue_active.ratio
    Stall Sleeping: smsp__average_warps_issue_stalled_sleeping_per_issue_active.ratio
    Stall Tex Throttle: smsp__average_warps_issue_stalled_tex_throttle_per_issue_active.ratio
    Stall Wait: smsp__average_warps_issue_stalled_wait_per_issue_active.ratio

  Instruction Statistics:
    Executed Instructions: smsp__inst_executed.sum
    Issued Instructions: smsp__inst_issued.sum

  Launch Statistics:
    Block Size: launch__block_size
    Grid Size: launch__grid_size
    Threads: launch__thread_count
    Cluster Size: launch__cluster_size
    Registers Per Thread: launch__registers_per_thread
    Static Shared Memory Per Block: launch__shared_mem_per_block_static
    Dynamic Shared Memory Per Block: launch__shared_mem_per_block_dynamic
    Driver Shared Memory Per Block: launch__shared_mem_per_block_driver
    Shared Memory Configuration Size: launch__shared_mem_config_size
    "# SMs": launch__sm_count
    Waves Per SM: launch__waves_per_multiprocessor

  Occupancy:
    Block Limit SM: launch__occupancy_limit_blocks
    Block Limit Registers: launch__occupancy_limit_registers
    Block Limit Shared Mem: launch__occupancy_limit_shared_mem
    Block Limit Warps: launch__occupancy_limit_warps
    Block Limit Barriers: launch__occupancy_limit_barriers
    Theoretical Active Warps per SM: sm__maximum_warps_avg_per_active_cycle
    Theoretical Occupancy: sm__maximum_warps_per_active_cycle_pct
    Achieved Occupancy: sm__warps_active.avg.pct_of_peak_sustained_active
    Achieved Active Warps Per SM: sm__warps_active.avg.per_cycle_active

  Source Counters:
    Branch Instructions: smsp__inst_executed_op_branch.sum
    Branch Efficiency: smsp__sass_average_branch_targets_threads_uniform.pct

  Source: # the source page's columns, which are summed over its instructions
    "# Samples": smsp__pcsamp_sample_count
    Instructions Executed: inst_executed
    Thread Instructions Executed: thread_inst_executed
    L2 Theoretical Sectors Global: memory_l2_theoretical_sectors_global
    L2 Theoretical Sectors Global Ideal: memory_l2_theoretical_sectors_global_ideal
    L1 Wavefronts Shared: memory_l1_wavefronts_shared
    L1 Wavefronts Shared Ideal: memory_l1_wavefronts_shared_ideal
    stall_barrier: smsp__pcsamp_warps_issue_stalled_barrier
    stall_branch_resolving: smsp__pcsamp_warps_issue_stalled_branch_resolving
    stall_dispatch: smsp__pcsamp_warps_issue_stalled_dispatch_stall
    stall_drain: smsp__pcsamp_warps_issue_stalled_drain
    stall_imc: smsp__pcsamp_warps_issue_stalled_imc_miss
    stall_lg: smsp__pcsamp_warps_issue_stalled_lg_throttle
    stall_long_sb: smsp__pcsamp_warps_issue_stalled_long_scoreboard
    stall_math: smsp__pcsamp_warps_issue_stalled_math_pipe_throttle
    stall_membar: smsp__pcsamp_warps_issue_stalled_membar
    stall_mio: smsp__pcsamp_warps_issue_stalled_mio_throttle
    stall_misc: smsp__pcsamp_warps_issue_stalled_misc
    stall_no_inst: smsp__pcsamp_warps_issue_stalled_no_instructions
    stall_not_selected: smsp__pcsamp_warps_issue_stalled_not_selected
    stall_selected: smsp__pcsamp_warps_issue_stalled_selected
    stall_short_sb: smsp__pcsamp_warps_issue_stalled_short_scoreboard
    stall_sleep: smsp__pcsamp_warps_issue_stalled_sleeping
    stall_tex: smsp__pcsamp_warps_issue_stalled_tex_throttle
    stall_wait: smsp__pcsamp_warps_issue_stalled_wait
