chips: nvidia
panel: {id: 2, title: Speed of Light, alias: sol}

tables:
  - id: 1
    title: Throughput
    metrics:
      sol.compute_throughput:
        name: Compute (SM) Throughput
        unit: "%"
        formula: weighted(sm_busy, duration)
        about: Load of the busiest pipe or issue port of the SMs, over the whole launch.
      sol.memory_throughput:
        name: Memory Throughput
        unit: "%"
        formula: weighted(memory_busy, duration)
        about: Load of the busiest part of the memory system, from L1 to DRAM, over the whole launch.
      sol.l1_throughput: {is: l1.throughput}
      sol.l2_throughput: {is: l2.throughput}
      sol.hbm_throughput: {is: hbm.throughput}
      sol.fabric_read_bw: {is: fabric.read_bw}
      sol.fabric_write_bw: {is: fabric.write_bw}
      sol.l2_bw: {is: l2.bw}
      sol.ipc: {is: compute.ipc}
      sol.active_lanes: {is: compute.active_lanes}
      sol.occupancy: {is: wave.occupancy}

  - id: 2
    title: Key Figures
    summary: true
    metrics:
      sol.theoretical_occupancy: {is: occupancy.theoretical}
      sol.achieved_occupancy: {is: occupancy.achieved}
      sol.l1_hit_rate: {is: l1.hit_rate}
      sol.l2_hit_rate: {is: l2.hit_rate}
      sol.hbm_bw: {is: hbm.bw}
      sol.vector_flops:
        name: FP32 and FP64 FLOPs
        unit: GFLOP/s
        formula: vector_gflops
        peak: weighted(f32_peak_gflops, duration)
        about: Single- and double-precision operations outside the tensor cores. The peak is that of single precision.
      sol.matrix_utilization: {name: Tensor Core Utilization, is: compute.matrix_utilization}
      sol.issue_utilization: {is: scheduler.issue_utilization}
      sol.memory_stall: {name: Warp Time Waiting for Memory, is: stall.long_scoreboard}
