# Each peak here is the ceiling measured in the profile's roofline.csv, or else the specification's.
# A kernel can beat a benchmark, so passing one is no fault.
chips: cdna
panel: {id: 4, title: Roofline, alias: roofline}

terms:
  # Packed instructions do two F16 operations a lane, and since MI200 two F32.
  vector_f16_peak: 256 * cu_ghz
  vector_f32_peak: {default: 256 * cu_ghz, gfx908: 128 * cu_ghz}
  vector_f64_peak: {default: 128 * cu_ghz, gfx908: 64 * cu_ghz}

tables:
  - id: 1
    title: Roofline Performance Rates
    unit: GFLOP/s
    metrics:
      roofline.vector_flops_f16:
        name: VALU FLOPs (F16)
        formula: vector_f16_ops / duration
        peak: either($FP16Flops_empirical_peak, vector_f16_peak)
        unbounded: true
        about: Half-precision operations on the vector ALUs. A packed instruction counts once, though the peak counts both halves.
      roofline.vector_flops_f32:
        name: VALU FLOPs (F32)
        formula: vector_f32_ops / duration
        peak: either($FP32Flops_empirical_peak, vector_f32_peak)
        unbounded: true
        about: Single-precision operations on the vector ALUs. A packed instruction counts once, though the peak counts both halves.
      roofline.vector_flops_f64:
        name: VALU FLOPs (F64)
        formula: vector_f64_ops / duration
        peak: either($FP64Flops_empirical_peak, vector_f64_peak)
        unbounded: true
        about: Double-precision operations on the vector ALUs, masked lanes included.
      roofline.matrix_flops_f64:
        is: sol.matrix_flops_f64
        peak: either($MFMAF64Flops_empirical_peak, peak(sol.matrix_flops_f64))
        unbounded: true
      roofline.matrix_flops_f32:
        is: sol.matrix_flops_f32
        peak: either($MFMAF32Flops_empirical_peak, peak(sol.matrix_flops_f32))
        unbounded: true
      roofline.matrix_flops_f16:
        is: sol.matrix_flops_f16
        peak: either($MFMAF16Flops_empirical_peak, peak(sol.matrix_flops_f16))
        unbounded: true
      roofline.matrix_flops_bf16:
        is: sol.matrix_flops_bf16
        peak: either($MFMABF16Flops_empirical_peak, peak(sol.matrix_flops_bf16))
        unbounded: true
      roofline.matrix_flops_f8:
        chips: since_mi300
        is: sol.matrix_flops_f8
        peak: either($MFMAF8Flops_empirical_peak, peak(sol.matrix_flops_f8))
        unbounded: true
      roofline.matrix_flops_f6f4:
        chips: gfx950
        is: sol.matrix_flops_f6f4
        peak: either($MFMAF6F4Flops_empirical_peak, peak(sol.matrix_flops_f6f4))
        unbounded: true
      roofline.matrix_iops_i8:
        is: sol.matrix_iops_i8
        peak: either($MFMAI8Ops_empirical_peak, peak(sol.matrix_iops_i8))
        unbounded: true
      roofline.hbm_bw:
        name: HBM Bandwidth
        unit: GB/s
        formula: hbm_bytes / duration
        peak: either($HBMBw_empirical_peak, $hbm_bw)
        unbounded: true
        about: Bytes read and written beyond the L2, those that the Infinity Cache or another device serves included.
      roofline.l2_bw:
        name: L2 Cache Bandwidth
        unit: GB/s
        formula: l2_bytes / duration
        peak: either($L2Bw_empirical_peak, peak(l2.bw))
        unbounded: true
        about: Requests from the vector L1 to the L2, at a whole L1 line each.
      roofline.l1_bw:
        name: L1 Cache Bandwidth
        is: l1.bw
        peak: either($L1Bw_empirical_peak, peak(l1.bw))
        unbounded: true
      roofline.lds_bw:
        name: LDS Bandwidth
        is: lds.bw
        peak: either($LDSBw_empirical_peak, peak(lds.bw))
        unbounded: true

  - id: 2
    title: Roofline Plot Points
    unit: FLOPs per byte
    metrics:
      roofline.hbm_intensity:
        name: AI HBM
        formula: total_flops / hbm_bytes
        about: Arithmetic for each byte of HBM traffic. Times HBM's bandwidth, it is the most that the kernel can reach.
      roofline.l2_intensity:
        name: AI L2
        formula: total_flops / l2_bytes
        about: Arithmetic for each byte asked of the L2. The further below HBM's figure, the more the L2 reuses data.
      roofline.l1_intensity:
        name: AI L1
        formula: total_flops / l1_bytes
        about: Arithmetic for each byte looked up in the L1. Only reuse in registers or the LDS raises it.
      roofline.flops:
        name: Performance (GFLOPs)
        unit: GFLOP/s
        formula: total_flops / duration
        about: Floating-point operations of every precision, on the vector ALUs and the matrix cores.
      roofline.lds_intensity:
        name: AI LDS
        formula: total_flops / lds_bytes
        about: Arithmetic for each byte that the LDS moves. Only reuse in registers raises it.
