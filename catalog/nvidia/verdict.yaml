# How busy each unit of an NVIDIA GPU is. The two sides are the export's own SM and memory
# throughput; the levels say which part of the memory system sets the latter. docs/nvidia.md explains.
chips: nvidia

terms:
  # The export gives L1's load over the time that it was active, and the others' over the whole launch.
  l1_elapsed_pct: >-
    weighted(either(l1tex__throughput.avg.pct_of_peak_sustained_elapsed,
    l1_busy * sm__cycles_active.avg / gpu_cycles), duration)
  # As terms, these are never withheld, and so the verdict can tell "just over 100%" from "absent".
  sm_pct: sol.compute_throughput
  whole_memory_pct: sol.memory_throughput
  l2_pct: l2.throughput
  hbm_pct: either(hbm.throughput, weighted(100 * dram_measured_gbs / dram_peak_gbs, duration))

rule_terms:
  hbm_saturated_pct: 75
  all_measured: known(sm_load + memory_load)
  # Without the whole memory system's figure, some part of it may be busier than the SMs.
  one_side_busy: memory_pct >= memory_bound_pct or all_measured and compute_pct >= compute_bound_pct
  little_work: all_measured and busiest_pct < 25 and not either(scheduler.cu_utilization > 50, 0)

units:
  sm:
    name: SM
    side: compute
    essential: true
    load: sm_pct
    about: The busiest pipe or issue port of the SMs, as a share of its peak.
  # A level's own figure counts a few paths that the whole does not, so the whole is its limit.
  hbm:
    name: DRAM
    side: memory
    load: min(hbm_pct, either(whole_memory_pct, hbm_pct))
    about: Device memory's traffic, as a share of its peak.
  l2:
    name: L2
    side: memory
    load: min(l2_pct, either(whole_memory_pct, l2_pct))
    about: The busiest part of L2, as a share of its peak.
  l1:
    name: L1
    side: memory
    load: >-
      whole_memory_pct if either(l1_elapsed_pct >= 0.97 * whole_memory_pct, 0) else l1_elapsed_pct
    about: The busiest part of L1, shared memory included, as a share of its peak.
  memory: # last, so that a level with the same load is the one named
    name: memory system
    side: memory
    load: whole_memory_pct
    about: The busiest part of the whole memory system, as a share of its peak.
