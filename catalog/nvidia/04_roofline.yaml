# Peaks are those of the clocks that the launch ran at. The export's roofline counts neither tensor
# cores nor half precision.
chips: nvidia
panel: {id: 4, title: Roofline, alias: roofline}

tables:
  - id: 1
    title: Roofline Performance Rates
    unit: GFLOP/s
    metrics:
      roofline.vector_flops_f32:
        name: FP32
        formula: f32_gflops
        peak: weighted(f32_peak_gflops, duration)
        about: Single-precision operations of active threads, outside the tensor cores.
      roofline.vector_flops_f64:
        name: FP64
        formula: f64_gflops
        peak: weighted(f64_peak_gflops, duration)
        about: Double-precision operations of active threads, outside the tensor cores.
      roofline.hbm_bw: {is: hbm.bw}
      roofline.l2_bw: {is: l2.bw}
      roofline.l1_bw: {is: l1.bw}

  - id: 2
    title: Roofline Plot Points
    unit: FLOPs per byte
    metrics:
      roofline.hbm_intensity:
        name: AI DRAM
        formula: >-
          either(vector_flops / either(dram__bytes.sum.per_second / 1e9 * duration, hbm_bytes),
          vector_gflops / dram_gbs)
        about: Arithmetic for each byte of DRAM traffic. Times DRAM's bandwidth, it is the most that the kernel can reach.
      roofline.l2_intensity:
        name: AI L2
        formula: vector_flops / (32 * l2_sectors)
        about: Arithmetic for each byte looked up in L2. The further below DRAM's figure, the more L2 reuses data.
      roofline.l1_intensity:
        name: AI L1
        formula: vector_flops / (32 * l1_sectors)
        about: Arithmetic for each byte looked up in L1. Only reuse in registers or shared memory raises it.
      roofline.flops:
        name: Performance
        unit: GFLOP/s
        formula: vector_gflops
        about: Single- and double-precision operations together. Tensor cores and half precision are not counted.

roofline_levels:
  hbm: {name: DRAM, intensity: roofline.hbm_intensity, specified: hbm.peak_bw}

roofline_precisions:
  vector_f64: {name: FP64, rate: roofline.vector_flops_f64, specified: peak(roofline.vector_flops_f64)}
  vector_f32: {name: FP32, rate: roofline.vector_flops_f32, specified: peak(roofline.vector_flops_f32)}
