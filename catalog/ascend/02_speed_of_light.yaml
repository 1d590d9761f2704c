# A pipe's utilisation here is that of the busier kind of core, over the time of the slower kind.
# Pipes overlap, so the shares do not add up to 100.
chips: ascend
panel: {id: 2, title: System Speed-of-Light, alias: sol}

terms:
  cube_scalar: aic_scalar_pct * cube_weight
  vector_scalar: aiv_scalar_pct * vector_weight
  cube_mte2: aic_mte2_pct * cube_weight
  vector_mte2: aiv_mte2_pct * vector_weight
  cube_mte3: aic_mte3_pct * cube_weight
  vector_mte3: aiv_mte3_pct * vector_weight

tables:
  - id: 1
    title: System Speed-of-Light
    unit: "%"
    metrics:
      sol.matrix_utilization:
        name: Cube Utilization
        formula: weighted(aic_cube_pct * cube_weight, duration)
        about: Share of the cores' time that the cube units multiplied. A matrix product should keep it high.
      sol.vector_utilization:
        name: Vector Utilization
        formula: weighted(aiv_vec_pct * vector_weight, duration)
        about: Share of the cores' time that the vector units were active, stalls on UB's banks included.
      sol.scalar_utilization:
        name: Scalar Utilization
        formula: weighted(either(max(cube_scalar, vector_scalar), cube_scalar, vector_scalar), duration)
        about: Share of the cores' time that the scalar units, which issue all other pipes' work, were active.
      sol.mte1_utilization:
        name: MTE1 Utilization
        formula: weighted(aic_mte1_pct * cube_weight, duration)
        about: Share of the cores' time spent copying from L1 to L0A and L0B.
      sol.mte2_utilization:
        name: MTE2 Utilization
        formula: weighted(either(max(cube_mte2, vector_mte2), cube_mte2, vector_mte2), duration)
        about: Share of the cores' time spent loading from GM into L1, L0 or UB.
      sol.mte3_utilization:
        name: MTE3 Utilization
        formula: weighted(either(max(cube_mte3, vector_mte3), cube_mte3, vector_mte3), duration)
        about: Share of the cores' time spent storing from UB or L1 to GM.
      sol.fixp_utilization:
        name: FIXP Utilization
        formula: weighted(aic_fixp_pct * cube_weight, duration)
        about: Share of the cores' time spent converting results and moving them from L0C to GM or L1.
      sol.matrix_flops_f16:
        name: Cube FLOPs
        unit: GFLOP/s
        formula: cube_fp_ops / duration
        peak: 8192 * cube_ghz
        about: >-
          Cycles that the cube spent on floating point, times the 8192 FP16 operations that one can do.
          Padding counts, and FP32 does fewer, so the useful rate may be lower.
      sol.matrix_iops_i8:
        name: Cube IOPs
        unit: GIOP/s
        formula: cube_int_ops / duration
        peak: 16384 * cube_ghz
        about: Cycles that the cube spent on integers, times the 16384 INT8 operations that one can do.
      sol.vector_flops:
        name: Vector Operations
        unit: GFLOP/s
        formula: aiv_ops_sum / duration
        peak: 64 * vector_ghz
        unbounded: true
        about: >-
          Vector instructions times their lanes, masked ones and integers included. The peak is for FP32;
          FP16 can reach twice that.
      sol.l2_hit_rate: {name: L2 Cache Hit Rate, is: l2.hit_rate}
      sol.l2_bw: {name: L2 Cache BW, is: l2.bw}
      sol.fabric_read_bw: {is: fabric.read_bw}
      sol.fabric_write_bw: {is: fabric.write_bw}
      sol.icache_hit_rate: {is: icache.hit_rate}
      sol.launch_overhead: {is: launch.overhead_share}
