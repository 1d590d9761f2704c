# Each term is a value for one launch, from whichever metrics the export has. Nsight Compute gives
# most ratios ready-made, so the metrics say with weighted() what each is pooled by.
chips: nvidia

terms:
  sms: either(launch__sm_count, $cu_per_gpu)
  warps_per_block: ceil(group_size / 32)
  launched_blocks: weighted(grid_size / group_size, 1) # a count, which every launch has once
  launched_waves: launched_blocks * warps_per_block
  gpu_cycles: either(gpc__cycles_elapsed.max, gpc__cycles_elapsed.avg, sm__cycles_elapsed.avg)
  sm_ghz: >-
    either(smsp__cycles_elapsed.avg.per_second, sm__cycles_elapsed.avg.per_second,
    gpc__cycles_elapsed.avg.per_second) / 1e9
  instructions: either(smsp__inst_executed.sum, sm__inst_executed.sum, inst_executed)

  # The choices for $denom.
  per_kernel: 1
  per_wave: launched_waves
  per_cycle: gpu_cycles
  per_second: duration / 1e9

  # Percentages of the peak.
  sm_busy: sm__throughput.avg.pct_of_peak_sustained_elapsed
  l1_busy: l1tex__throughput.avg.pct_of_peak_sustained_active
  l2_busy: lts__throughput.avg.pct_of_peak_sustained_elapsed
  dram_busy: >-
    either(gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed,
    dram__throughput.avg.pct_of_peak_sustained_elapsed)
  # The whole memory system is as busy as its busiest part. These are the two halves of it.
  memory_busy: >-
    either(gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed,
    max(gpu__compute_memory_access_throughput.avg.pct_of_peak_sustained_elapsed,
    gpu__compute_memory_request_throughput.avg.pct_of_peak_sustained_elapsed))

  # DRAM, in GB/s. Its peak is bytes per cycle times the clock; or else what the traffic is a share
  # of, unless two decimals of that share say too little; or else two transfers for each clock.
  dram_counted_bytes: either(dram__bytes.sum, dram_read_bytes + dram_write_bytes)
  dram_read_bytes: either(dram__bytes_read.sum, 32 * dram__sectors_read.sum)
  dram_write_bytes: either(dram__bytes_write.sum, 32 * dram__sectors_write.sum)
  dram_measured_gbs: either(dram__bytes.sum.per_second / 1e9, dram_counted_bytes / duration)
  dram_clocked_gbs: dram__bytes.sum.peak_sustained * dram__cycles_elapsed.avg.per_second / 1e9
  dram_implied_gbs: 100 * dram_measured_gbs / dram_busy if dram_busy >= 0.5 else None
  $hbm_bw: 2 * $max_mclk / 1000 * $memory_bus_bits / 8
  dram_peak_gbs: either(dram_clocked_gbs, $hbm_bw, dram_implied_gbs)
  hbm_bytes: >-
    either(dram_counted_bytes, dram__bytes.sum.per_second / 1e9 * duration,
    dram_busy / 100 * either(dram_clocked_gbs, $hbm_bw) * duration)
  dram_gbs: either(weighted(dram__bytes.sum.per_second / 1e9, duration), hbm_bytes / duration)

  # A sector is 32 bytes.
  l2_sectors: either(lts__t_sectors.sum, lts__t_bytes.sum / 32)
  global_load_sectors: l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
  global_store_sectors: l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
  local_sectors: >-
    l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum + l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum
  l1_sectors: >-
    either(l1tex__t_sectors.sum, l1tex__t_bytes.sum / 32,
    global_load_sectors + global_store_sectors + local_sectors +
    l1tex__t_sectors_pipe_lsu_mem_global_op_atom.sum + l1tex__t_sectors_pipe_lsu_mem_global_op_red.sum +
    l1tex__t_sectors_pipe_tex_mem_texture.sum)

  # Single precision. A fused multiply-add is two operations, which the `_x2` metrics already count.
  f32_per_cycle: >-
    smsp__sass_thread_inst_executed_op_fadd_pred_on.sum.per_cycle_elapsed +
    smsp__sass_thread_inst_executed_op_fmul_pred_on.sum.per_cycle_elapsed +
    either(derived__smsp__sass_thread_inst_executed_op_ffma_pred_on_x2,
    2 * smsp__sass_thread_inst_executed_op_ffma_pred_on.sum.per_cycle_elapsed)
  f32_ops: >-
    either(smsp__sass_thread_inst_executed_op_fadd_pred_on.sum +
    smsp__sass_thread_inst_executed_op_fmul_pred_on.sum +
    2 * smsp__sass_thread_inst_executed_op_ffma_pred_on.sum,
    sm__sass_thread_inst_executed_op_fadd_pred_on.sum +
    sm__sass_thread_inst_executed_op_fmul_pred_on.sum +
    2 * sm__sass_thread_inst_executed_op_ffma_pred_on.sum,
    f32_per_cycle * sm_ghz * duration)
  f32_gflops: either(f32_ops / duration, f32_per_cycle * sm_ghz)
  f32_peak_gflops: >-
    either(derived__sm__sass_thread_inst_executed_op_ffma_pred_on_x2,
    2 * sm__sass_thread_inst_executed_op_ffma_pred_on.sum.peak_sustained) *
    either(sm__cycles_elapsed.avg.per_second / 1e9, sm_ghz)

  # Double precision. A fused multiply-add is two operations, which the `_x2` metrics already count.
  f64_per_cycle: >-
    smsp__sass_thread_inst_executed_op_dadd_pred_on.sum.per_cycle_elapsed +
    smsp__sass_thread_inst_executed_op_dmul_pred_on.sum.per_cycle_elapsed +
    either(derived__smsp__sass_thread_inst_executed_op_dfma_pred_on_x2,
    2 * smsp__sass_thread_inst_executed_op_dfma_pred_on.sum.per_cycle_elapsed)
  f64_ops: >-
    either(smsp__sass_thread_inst_executed_op_dadd_pred_on.sum +
    smsp__sass_thread_inst_executed_op_dmul_pred_on.sum +
    2 * smsp__sass_thread_inst_executed_op_dfma_pred_on.sum,
    sm__sass_thread_inst_executed_op_dadd_pred_on.sum +
    sm__sass_thread_inst_executed_op_dmul_pred_on.sum +
    2 * sm__sass_thread_inst_executed_op_dfma_pred_on.sum,
    f64_per_cycle * sm_ghz * duration)
  f64_gflops: either(f64_ops / duration, f64_per_cycle * sm_ghz)
  f64_peak_gflops: >-
    either(derived__sm__sass_thread_inst_executed_op_dfma_pred_on_x2,
    2 * sm__sass_thread_inst_executed_op_dfma_pred_on.sum.peak_sustained) *
    either(sm__cycles_elapsed.avg.per_second / 1e9, sm_ghz)

  vector_flops: either(f32_ops + f64_ops, f32_ops, f64_ops)
  vector_gflops: either(vector_flops / duration, f32_gflops + f64_gflops, f32_gflops, f64_gflops)
