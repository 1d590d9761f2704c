# The roofs of the roofline. The measured ones are columns of roofline.csv.
chips: cdna, gfx1250

terms:
  flops_per_lds_byte: total_flops / lds_bytes

roofline_levels:
  hbm:
    name: HBM
    intensity: roofline.hbm_intensity
    measured: $HBMBw_empirical_peak
    specified: $hbm_bw
  l2:
    name: {cdna: L2, gfx1250: GL2}
    intensity: roofline.l2_intensity
    measured: $L2Bw_empirical_peak
    specified: peak(sol.l2_bw)
  l1:
    name: {cdna: L1, gfx1250: GL0}
    intensity: roofline.l1_intensity
    measured: {cdna: $L1Bw_empirical_peak, gfx1250: $L0Bw_empirical_peak}
    specified: peak(sol.l1_bw)
  lds:
    name: LDS
    intensity: flops_per_lds_byte
    measured: $LDSBw_empirical_peak
    specified: {cdna: peak(lds.bw), gfx1250: peak(lds.load_bw)}

roofline_precisions:
  vector_f64:
    name: FP64
    rate:
      cdna: roofline.vector_flops_f64
      gfx1250: roofline.vector_flops_f64 + roofline.trans_flops_f64
    measured: $FP64Flops_empirical_peak
    specified: {cdna: vector_f64_peak, gfx1250: peak(sol.vector_flops_f64)}
  vector_f32:
    name: FP32
    rate:
      cdna: roofline.vector_flops_f32
      gfx1250: roofline.vector_flops_f32 + roofline.trans_flops_f32
    measured: $FP32Flops_empirical_peak
    specified: {cdna: vector_f32_peak, gfx1250: peak(sol.vector_flops_f32)}
  vector_f16:
    name: FP16
    rate:
      cdna: roofline.vector_flops_f16
      gfx1250: roofline.vector_flops_f16 + roofline.trans_flops_f16
    measured: $FP16Flops_empirical_peak
    specified: {cdna: vector_f16_peak, gfx1250: peak(sol.vector_flops_f16)}
  matrix_f64:
    chips: since_mi200, gfx1250
    name: {cdna: MFMA FP64, gfx1250: WMMA FP64}
    rate: roofline.matrix_flops_f64
    measured: {cdna: $MFMAF64Flops_empirical_peak, gfx1250: $WMMAF64Flops_empirical_peak}
    specified: peak(sol.matrix_flops_f64)
  matrix_f32:
    name: {cdna: MFMA FP32, gfx1250: WMMA FP32}
    rate: roofline.matrix_flops_f32
    measured: {cdna: $MFMAF32Flops_empirical_peak, gfx1250: $WMMAF32Flops_empirical_peak}
    specified: peak(sol.matrix_flops_f32)
  matrix_f16:
    name: {cdna: MFMA FP16, gfx1250: WMMA FP16}
    rate: roofline.matrix_flops_f16
    measured: {cdna: $MFMAF16Flops_empirical_peak, gfx1250: $WMMAF16Flops_empirical_peak}
    specified: peak(sol.matrix_flops_f16)
  matrix_bf16:
    name: {cdna: MFMA BF16, gfx1250: WMMA BF16}
    rate: roofline.matrix_flops_bf16
    measured: {cdna: $MFMABF16Flops_empirical_peak, gfx1250: $WMMABF16Flops_empirical_peak}
    specified: peak(sol.matrix_flops_bf16)
  matrix_f8:
    chips: since_mi300, gfx1250
    name: {cdna: MFMA FP8, gfx1250: WMMA FP8}
    rate: roofline.matrix_flops_f8
    measured: {cdna: $MFMAF8Flops_empirical_peak, gfx1250: $WMMAF8Flops_empirical_peak}
    specified: peak(sol.matrix_flops_f8)
  matrix_f6f4:
    chips: gfx950, gfx1250
    name: {cdna: MFMA FP6/FP4, gfx1250: WMMA FP6/FP4}
    rate: roofline.matrix_flops_f6f4
    measured: {cdna: $MFMAF6F4Flops_empirical_peak, gfx1250: $WMMAF6F4Flops_empirical_peak}
    specified: {gfx950: peak(sol.matrix_flops_f6f4)}
  matrix_f6:
    chips: gfx1250
    name: WMMA FP6
    rate: roofline.matrix_flops_f6
    measured: $WMMAF6Flops_empirical_peak
    specified: peak(sol.matrix_flops_f6)
  matrix_f4:
    chips: gfx1250
    name: WMMA FP4
    rate: roofline.matrix_flops_f4
    measured: $WMMAF4Flops_empirical_peak
    specified: peak(sol.matrix_flops_f4)
