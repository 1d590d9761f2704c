# What `--set` collects. These are the sets of AMD's rocprof-compute, and each fits one pass.
chips: gfx1250

sets:
  gl1_cache_util:
    title: GL1 Cache Utilization
    about: How busy GL1 and its arbiter are.
    metrics: [gl1.arbiter_utilization, gl1.request_bus_utilization, gl1.utilization]

  compute_thruput_flops:
    title: Compute Throughput FLOPS
    about: Operations per second on the matrix cores, by type.
    metrics: [sol.matrix_flops_f16, sol.matrix_flops_bf16, sol.matrix_flops_f8, sol.matrix_flops_f6,
              sol.matrix_flops_f4, sol.matrix_iops_i8]

  mem_thruput:
    title: Memory Throughput
    about: LDS bandwidth, and hits in address translation.
    metrics: [sol.lds_load_bw, sol.lds_store_bw, tlb2.hit_rate, gpu.active_cycles]

  launch_stats:
    title: Launch Stats
    about: How long the workgroup processors ran, and how busy they were.
    metrics: [wgp.utilization, wgp.reference_cycles]
