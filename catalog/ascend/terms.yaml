# What all Ascend chips share. docs/ascend.md lists the counters, which the readers normalise.
chips: ascend

terms:
  # Clocks in MHz and bandwidths in GB/s are the constants of Huawei's msopprof.
  $rated_clk:
    Ascend910B1: 1850
    Ascend910B2, Ascend910B2C, Ascend910B3: 1800
    Ascend910B4, Ascend910B4-1: 1650
  $hbm_bw:
    Ascend910B1: 1800
    Ascend910B2, Ascend910B2C, Ascend910B3: 1750
    Ascend910B4, Ascend910B4-1: 800
  $l2_bw:
    Ascend910B1: 8000
    Ascend910B2, Ascend910B2C, Ascend910B3: 7780
    Ascend910B4, Ascend910B4-1: 4000
  # No file stores this, and it varies within a model. A file's roofline implies it, and then wins.
  $cube_cores:
    Ascend910B1, Ascend910B2, Ascend910B2C: 24
    Ascend910B3, Ascend910B4, Ascend910B4-1: 20

  # How many rows the tables by core have. A whole-application profile has none.
  $block_count: 0
  $cube_count: 0
  $vector_count: 0
  $vectors_per_block: 1
  $cube_core_count: 0
  $vector_core_count: 0

  # The CSV files never name the chip, so an unknown one is usual, and these raise no note.
  ghz: either(clock_mhz, $rated_clk, None) / 1000
  chip_ghz: either($rated_clk, $core_clk, None) / 1000
  chip_cube_cores: either($cube_cores, None)
  cube_ghz: chip_cube_cores * chip_ghz
  vector_ghz: 2 * cube_ghz
  hbm_peak: either($hbm_bw, None)
  l2_peak: either($l2_bw, None)

  per_kernel: 1
  per_wave: None
  per_cycle: duration * ghz
  per_second: duration / 1e9

  # The time that a core's bandwidth is over: the task's in a mix operator, or else its own.
  cube_time: either(bandwidth_ns, aic_ns)
  vector_time: either(bandwidth_ns, aiv_ns)
  this_cube_time: either(bandwidth_ns, aic_ns[i])
  this_vector_time: either(bandwidth_ns, aiv_ns[i])

  longest_ns: either(block_ns_max, max(aic_ns, aiv_ns), aic_ns, aiv_ns)

  # In a mix operator one side may finish early. Its pipes then count for that much less.
  cube_span: either(aic_cycles, aic_cycles_sum / aic_cores)
  vector_span: either(aiv_cycles, aiv_cycles_sum / aiv_cores)
  cube_weight: either(cube_span / max(cube_span, vector_span), 1)
  vector_weight: either(vector_span / max(cube_span, vector_span), 1)

  # The cube does 8192 FP16 operations in a busy cycle, or 16384 on INT8.
  cube_fp_ops: 8192 * either(aic_cube_fp_cycles_sum, aic_cube_fp_pct / 100 * aic_cycles_sum)
  cube_int_ops: 16384 * either(aic_cube_int_cycles_sum, aic_cube_int_pct / 100 * aic_cycles_sum)
  total_ops: either(cube_fp_ops + cube_int_ops + aiv_ops_sum, one_sided_ops)
  one_sided_ops: None if known(aic_cycles + aiv_cycles) else either(cube_fp_ops + cube_int_ops, aiv_ops_sum)

  # What leaves the cores, whether L2 or GM serves it. Early files count only that of UB.
  vector_read_bytes: either(aiv_gm_read_bytes_sum, aiv_gm_to_ub_bytes_sum)
  vector_write_bytes: either(aiv_gm_write_bytes_sum, aiv_ub_to_gm_bytes_sum)
  l2_read_bytes: either(aic_gm_read_bytes_sum + vector_read_bytes, aic_gm_read_bytes_sum, vector_read_bytes)
  l2_write_bytes: either(aic_gm_write_bytes_sum + vector_write_bytes, aic_gm_write_bytes_sum, vector_write_bytes)

  # An operator profile counts by block, and an application profile by kind of core.
  l2_read_hits: either(block_l2_read_hits_sum, aic_l2_read_hits_sum + aiv_l2_read_hits_sum, aic_l2_read_hits_sum, aiv_l2_read_hits_sum)
  l2_read_misses: either(block_l2_read_misses_sum, aic_l2_read_misses_sum + aiv_l2_read_misses_sum, aic_l2_read_misses_sum, aiv_l2_read_misses_sum)
  l2_write_hits: either(block_l2_write_hits_sum, aic_l2_write_hits_sum + aiv_l2_write_hits_sum, aic_l2_write_hits_sum, aiv_l2_write_hits_sum)
  l2_write_misses: either(block_l2_write_misses_sum, aic_l2_write_misses_sum + aiv_l2_write_misses_sum, aic_l2_write_misses_sum, aiv_l2_write_misses_sum)
  l2_hits: either(block_l2_hits_sum, l2_read_hits + l2_write_hits)
  l2_misses: either(block_l2_misses_sum, l2_read_misses + l2_write_misses)
