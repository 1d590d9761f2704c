# The names that rocprof-compute's own panel files use, so that --config-dir evaluates them as
# written. The built-in panels use none of these.
chips: amd

terms:
  # Its formulas only ever subtract one timestamp from the other.
  Start_Timestamp: 0
  End_Timestamp: duration

  Grid_Size: grid_size
  Workgroup_Size: group_size
  LDS_Per_Workgroup: shared_bytes
  Scratch_Per_Workitem: scratch_bytes
  Arch_VGPR: vector_regs
  Accum_VGPR: accum_regs
  SGPR: scalar_regs

  $GRBM_GUI_ACTIVE_PER_XCD: gpu_cycles
  $GRBM_COUNT_PER_XCD: GRBM_COUNT / $num_xcd
  $GRBM_SPI_BUSY_PER_XCD: GRBM_SPI_BUSY / $num_xcd
  $hbmBandwidth: $hbm_bw
  $kernelBusyCycles: round(AVG(duration / 1000 * $max_sclk), 0)

  # gfx1250 has no SQ_BUSY_CU_CYCLES.
  upstream_busy_simds: {cdna: "round(4 * SUM(SQ_BUSY_CU_CYCLES) / SUM(gpu_cycles), 0)"}
  $numActiveCUs:
    cdna: >-
      to_int(min(8 * upstream_busy_simds / $max_waves_per_cu
      + min(mod(upstream_busy_simds, $max_waves_per_cu), 8), $cu_per_gpu))
