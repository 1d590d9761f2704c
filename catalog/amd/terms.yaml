# What all AMD chips share. The formulas of their metrics come from AMD's rocprof-compute (MIT);
# docs/differences.md lists where ours depart from them.
chips: amd

aliases:
  TCC_EA0_*: TCC_EA_* # MI100 and MI200 have no 0
  "*_sum": "*"
  "*_PCIe": "*_PCIE"

terms:
  # Cycles that the launch took. Each die (XCD) counts its own, and the counter is their sum.
  gpu_cycles:
    default: GRBM_GUI_ACTIVE / $num_xcd
    gfx1250: GRBM_GUI_ACTIVE_sum / $num_xcd
  cu_cycles: gpu_cycles * $cu_per_gpu

  # Work per cycle, times one of these, is a peak in GB/s or GFLOP/s.
  ghz: $max_sclk / 1000
  cu_ghz: ghz * $cu_per_gpu

  # The choices for $denom.
  per_kernel: 1
  per_wave: SQ_WAVES
  per_cycle: gpu_cycles
  per_second: duration / 1e9

  # Fields that old sysinfo.csv files and rocprofv3's agent_info lack. Clocks differ between
  # boards, so they have no fallback: a peak is unknown until the profile or the user gives them.
  $num_xcd: {"gfx908, gfx90a": 1}
  $simd_per_cu: 4
  $wave_size: {cdna: 64, gfx1250: 32}
  $max_waves_per_cu: {cdna: 32, gfx908: 40, gfx1250: 64}
  $pipes_per_gpu: 4
  $lds_banks_per_cu: 32
  $sqc_per_gpu: ceil($cu_per_gpu / $se_per_gpu / 2) * $se_per_gpu # two CUs of an engine share one
  $l2_banks: {cdna: 32, since_mi300: 16, gfx1250: 24}
  $total_l2_chan: $l2_banks * $num_xcd

  # Channels of a device whose memory is not partitioned. Each moves 32 bytes per memory clock.
  is_mi350p: either($gpu_chip_id == 30120 or $gpu_chip_id == 30136, 0)
  $num_memory_channels:
    cdna: 32
    mi300: 128
    gfx950: 64 if is_mi350p else 128
    gfx1250: 192
  $num_hbm_channels: $num_memory_channels # its older name
  $hbm_bw: $max_mclk / 1000 * 32 * $num_hbm_channels

# The other numbers that a profile can record about its device.
device_fields: [cu_per_gpu, se_per_gpu, sa_per_se, workgroup_max_size, gpu_chip_id, gpu_l1, gpu_l2, gpu_memory,
                max_sclk, max_mclk, cur_sclk, cur_mclk, "*_empirical_peak"]
