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

# The other way round, for `catalog export`.
upstream_names:
  duration: (End_Timestamp - Start_Timestamp)
  grid_size: Grid_Size
  group_size: Workgroup_Size
  shared_bytes: LDS_Per_Workgroup
  scratch_bytes: Scratch_Per_Workitem
  vector_regs: Arch_VGPR
  accum_regs: Accum_VGPR
  scalar_regs: SGPR
  $hbm_bw: $hbmBandwidth

# rocprof-compute evaluates a column only if it knows its heading.
upstream_headings:
  l2_channel.requests_by_kind: {read: L2 Read, write: L2 Write, atomic: L2 Atomic}
  l2_channel.fabric_requests: {read: L2-Fabric Read, write: L2-Fabric Write and Atomic, atomic: L2-Fabric Atomic}
  l2_channel.fabric_read_stall_cycles:
    pcie: L2-Fabric Read Stall (PCIe)
    if: L2-Fabric Read Stall (Infinity Fabric™)
    hbm: L2-Fabric Read Stall (HBM)
  l2_channel.fabric_write_stall_cycles:
    pcie: L2-Fabric Write Stall (PCIe)
    if: L2-Fabric Write Stall (Infinity Fabric™)
    hbm: L2-Fabric Write Stall (HBM)
    starve: L2-Fabric Write Starve
