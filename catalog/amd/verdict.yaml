# How busy each unit of an AMD GPU is. docs/verdicts.md explains the verdicts that follow.
chips: cdna, gfx1250

terms:
  # Both are upper bounds on the launch's cycles: the counter includes the profiler's own start and
  # stop, which can be ten times a short launch, and the clock can run below its maximum.
  launch_cycles: either(min(gpu_cycles, duration * ghz), gpu_cycles, duration * ghz)
  cycles_excess: gpu_cycles / (duration * ghz)
  launch_cu_cycles: launch_cycles * $cu_per_gpu

  vector_busy_cycles:
    cdna: SQ_ACTIVE_INST_VALU
    gfx950: SQ_ACTIVE_INST_VALU - either(SQ_ACTIVE_INST_VALU2, 0) # two issued at once share a cycle
    gfx1250: max(SQ_INST_CYCLES_VALU_CORE_sum, SQ_INST_CYCLES_VALU_SIDE_sum, SQ_INST_CYCLES_VALU_DP_sum)
  matrix_busy_cycles:
    since_mi200: SQ_VALU_MFMA_BUSY_CYCLES / 4
    gfx1250: SQ_INST_CYCLES_VALU_WMMA_sum
  scalar_busy_cycles: {cdna: SQ_ACTIVE_INST_SCA}
  lds_busy_cycles: {cdna: SQ_LDS_IDX_ACTIVE, gfx1250: TX_VMW_LDS_INPUT_ACTIVE_sum}

  vector_busy_pct: 100 * vector_busy_cycles / launch_cu_cycles
  matrix_busy_pct: 100 * matrix_busy_cycles / launch_cu_cycles
  scalar_busy_pct: 100 * scalar_busy_cycles / launch_cu_cycles
  lds_busy_pct: 100 * lds_busy_cycles / launch_cu_cycles

  # As terms, these are never withheld, and so the verdict can tell "just over 100%" from "absent".
  l1_rate: sol.l1_bw
  l2_rate: sol.l2_bw
  hbm_read_rate: sol.fabric_read_bw
  hbm_write_rate: sol.fabric_write_bw

  # A channel takes one request in a cycle. gfx1250 counts only four groups of its channels.
  busiest_channel_requests:
    cdna: max_of(TCC_REQ[i], $total_l2_chan)
    gfx1250: max(GL2A_REQ_GL2C0_sum, GL2A_REQ_GL2C1_sum, GL2A_REQ_GL2C2_sum, GL2A_REQ_GL2C3_sum)
  mean_channel_requests:
    cdna: mean_of(TCC_REQ[i], $total_l2_chan)
    gfx1250: (GL2A_REQ_GL2C0_sum + GL2A_REQ_GL2C1_sum + GL2A_REQ_GL2C2_sum + GL2A_REQ_GL2C3_sum) / 4
  channel_skew: busiest_channel_requests / mean_channel_requests

rule_terms:
  # A benchmark reaches about 85% of HBM's specification, so these are 60% and 90% of what can be had.
  memory_bound_pct: 50
  hbm_saturated_pct: 75

  hbm_peak: either($hbm_bw, $HBMBw_empirical_peak)
  # Where only one direction was collected, it tells the load if it saturates HBM by itself.
  hbm_one_way: either(hbm_read_rate, hbm_write_rate)
  hbm_rate: >-
    either(hbm_read_rate + hbm_write_rate, hbm_one_way if 100 * hbm_one_way >= saturated_pct * hbm_peak else None)
  hbm_pct: 100 * hbm_rate / hbm_peak
  # The last-level cache of MI300 and later serves about three times what HBM can.
  hbm_cache_gain: {default: 1, "since_mi300, gfx1250": 3.3}

  l1_pct: 100 * l1_rate / peak(sol.l1_bw)
  l2_pct: 100 * l2_rate / peak(sol.l2_bw)
  channels_uneven: either(channel_skew >= 2, 0)

  groups: launch.grid_size / launch.group_size
  little_work: groups < $cu_per_gpu / 4 or all_measured and busiest_pct < 25

  # MI100 does not count its matrix cores' time. It is at most that of all vector instructions, were
  # each the longest that the kernel has accumulation registers for.
  matrix_bound_pct:
    default: matrix_load
    gfx908: valu_load * (16 if launch.accum_regs >= 16 else 8 if launch.accum_regs > 0 else 0)
  all_measured: >-
    known(hbm_load + l2_load + l1_load + lds_load + valu_load) and matrix_bound_pct < compute_bound_pct

cautions:
  counted_cycles:
    when: cycles_excess >= 2
    message: >-
      the GPU's cycle counter took in the profiler's own work, and is {cycles_excess:1} times the launch.
      Utilizations in the panels are that much too low; verdicts use the launch's time.
  packed_flops:
    chips: gfx90a
    when: valu_load >= compute_bound_pct and roofline.vector_flops_f16 + roofline.vector_flops_f32 > roofline.vector_flops_f64
    message: if it uses float2 or half2, it does up to twice the FLOPs shown, as MI200 counts a pair as one.

units:
  valu:
    name: VALU
    side: compute
    essential: true
    load: vector_busy_pct
    about: Share of the launch that the vector ALUs were busy.
  matrix:
    name: {cdna: MFMA, gfx1250: WMMA}
    side: compute
    load: matrix_busy_pct
    about: Share of the launch that the matrix cores were busy.
  scalar:
    chips: cdna
    name: SALU
    side: compute
    load: scalar_busy_pct
    about: Share of the launch that the scalar units were busy.
  lds:
    name: LDS
    side: memory
    load: either(lds_busy_pct, 0 if launch.shared_bytes == 0 else None)
    about: Share of the launch that the LDS was busy, bank conflicts included.
  l1:
    name: {cdna: L1, gfx1250: GL0}
    side: memory
    load: l1_pct
    about: The first vector cache's bandwidth, as a share of its peak.
  l2:
    name: {cdna: L2, gfx1250: GL2}
    side: memory
    load: l2_pct * (channel_skew if channels_uneven else 1)
    about: The L2's bandwidth as a share of its peak; or its busiest channel's, if they are far from even.
  hbm:
    name: HBM
    side: memory
    essential: true
    load: min(hbm_pct, 100) if hbm_pct < 100 * hbm_cache_gain else hbm_pct
    about: Bytes read and written beyond the L2, as a share of HBM's specified bandwidth.
