# Our own roofline, from the counters. A file that carries the vendor's is shown with that too.
chips: ascend
panel: {id: 4, title: Roofline, alias: roofline}

tables:
  - id: 1
    title: Roofline Performance Rates
    metrics:
      roofline.matrix_flops_f16: {is: sol.matrix_flops_f16}
      roofline.matrix_iops_i8: {is: sol.matrix_iops_i8}
      roofline.vector_flops: {is: sol.vector_flops}
      roofline.hbm_bw: {is: hbm.bw}
      roofline.l2_bw: {name: L2 Cache Bandwidth, is: l2.bw}

  - id: 2
    title: Roofline Plot Points
    unit: FLOPs per byte
    metrics:
      roofline.hbm_intensity:
        name: AI GM
        formula: total_ops / (hbm_read_bytes + hbm_write_bytes)
        about: Operations for each byte that passes between L2 and GM.
      roofline.l2_intensity:
        name: AI L2
        formula: total_ops / (l2_read_bytes + l2_write_bytes)
        about: Operations for each byte that enters or leaves the cores. Only reuse in L1 or UB raises it.
      roofline.flops:
        name: Performance (GFLOPs)
        unit: GFLOP/s
        formula: total_ops / duration
        about: Operations of every kind, on the cube and the vector units.

roofline_levels:
  hbm: {name: GM, intensity: roofline.hbm_intensity, specified: hbm_peak}
  l2: {name: L2, intensity: roofline.l2_intensity, specified: l2_peak}

roofline_precisions:
  vector_f32: {name: Vector FP32, rate: roofline.vector_flops, specified: peak(sol.vector_flops)}
  matrix_f16: {name: Cube FP16, rate: roofline.matrix_flops_f16, specified: peak(sol.matrix_flops_f16)}
  matrix_i8: {name: Cube INT8, rate: roofline.matrix_iops_i8, specified: peak(sol.matrix_iops_i8)}
