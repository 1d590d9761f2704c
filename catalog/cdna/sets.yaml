# What `--set` collects. These are the sets of AMD's rocprof-compute, and each fits one pass.
chips: cdna

sets:
  compute_thruput_util:
    title: Compute Throughput Utilization
    about: How busy each kind of execution unit is.
    metrics:
      - {"gfx908, since_mi300": sol.scalar_utilization}
      - sol.vector_utilization
      - {since_mi200: sol.vmem_utilization}
      - {since_mi200: sol.branch_utilization}
      - {gfx90a: compute.active_lanes}

  compute_thruput_flops:
    title: Compute Throughput FLOPS
    about:
      default: Operations per second on the matrix cores, by type.
      gfx908: Operations per second on the matrix cores, which MI100 has no counters for.
    metrics:
      - {since_mi300: sol.matrix_flops_f8}
      - sol.matrix_flops_bf16
      - sol.matrix_flops_f16
      - sol.matrix_flops_f32
      - sol.matrix_flops_f64
      - sol.matrix_iops_i8

  mem_thruput:
    title: Memory Throughput
    about: LDS bandwidth and conflicts, and how busy the caches are.
    metrics: [sol.lds_bw, sol.lds_conflicts_per_access, l1.utilization, l2.utilization]

  launch_stats:
    title: Launch Stats
    about: The size of each launch, and the registers and memory that it reserves.
    metrics: [launch.grid_size, launch.group_size, launch.waves, launch.vector_regs, launch.accum_regs,
              launch.scalar_regs, launch.shared_bytes, launch.scratch_bytes]
