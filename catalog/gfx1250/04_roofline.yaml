# The matrix and memory peaks here are the ceilings measured in the profile's roofline.csv. A kernel
# can beat a benchmark, so passing one is no fault.
chips: gfx1250
panel: {id: 4, title: Roofline, alias: roofline}

tables:
  - id: 1
    title: Roofline Performance Rates
    unit: GB/s
    metrics:
      roofline.vector_flops_f16: {is: sol.vector_flops_f16}
      roofline.vector_flops_f32: {is: sol.vector_flops_f32}
      roofline.vector_flops_f64: {is: sol.vector_flops_f64}
      roofline.vector_iops: {is: sol.vector_iops}
      roofline.trans_flops_f16: {is: sol.trans_flops_f16}
      roofline.trans_flops_f32: {is: sol.trans_flops_f32}
      roofline.trans_flops_f64: {is: sol.trans_flops_f64}
      roofline.matrix_flops_f64: {is: sol.matrix_flops_f64, peak: $WMMAF64Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f32: {is: sol.matrix_flops_f32, peak: $WMMAF32Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f16: {is: sol.matrix_flops_f16, peak: $WMMAF16Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_bf16: {is: sol.matrix_flops_bf16, peak: $WMMABF16Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f8: {is: sol.matrix_flops_f8, peak: $WMMAF8Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f6: {is: sol.matrix_flops_f6, peak: $WMMAF6Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f4: {is: sol.matrix_flops_f4, peak: $WMMAF4Flops_empirical_peak, unbounded: true}
      roofline.matrix_flops_f6f4:
        name: WMMA FLOPs (F6F4)
        unit: GFLOP/s
        formula: matrix_f6f4_ops / duration
        peak: $WMMAF6F4Flops_empirical_peak
        unbounded: true
        about: Matrix operations that mix 6- and 4-bit floats.
      roofline.matrix_iops_i8: {is: sol.matrix_iops_i8, peak: $WMMAI8Ops_empirical_peak, unbounded: true}
      roofline.hbm_bw:
        name: HBM Bandwidth
        formula: hbm_bytes / duration
        peak: $HBMBw_empirical_peak
        unbounded: true
        about: Bytes read from and written to this device's memory.
      roofline.l2_bw:
        name: GL2 Cache Bandwidth
        formula: l2_bytes / duration
        peak: $L2Bw_empirical_peak
        unbounded: true
        about: Requests that leave GL0 on their way to GL2, at 128 bytes each.
      roofline.l1_bw: {name: GL0 Cache Bandwidth, is: sol.l1_bw, peak: $L0Bw_empirical_peak, unbounded: true}
      roofline.lds_bw:
        name: LDS Bandwidth
        formula: lds_bytes / duration
        peak: $LDSBw_empirical_peak
        unbounded: true
        about: Bytes that the LDS would move if each cycle without a conflict used every bank.

  - id: 2
    title: Roofline Plot Points
    unit: FLOPs per byte
    metrics:
      roofline.hbm_intensity:
        name: AI HBM
        formula: total_flops / hbm_bytes
        about: Arithmetic for each byte of HBM traffic. Times HBM's bandwidth, it is the most that the kernel can reach.
      roofline.l2_intensity:
        name: AI GL2
        formula: total_flops / l2_bytes
        about: Arithmetic for each byte asked of GL2. The further below HBM's figure, the more GL2 reuses data.
      roofline.l1_intensity:
        name: AI GL0
        formula: total_flops / l1_bytes
        about: Arithmetic for each byte that goes through GL0. Only reuse in registers or the LDS raises it.
      roofline.flops:
        name: Performance (GFLOPs)
        unit: GFLOP/s
        formula: total_flops / duration
        about: Floating-point operations of every precision, on the vector ALUs and the matrix cores.
