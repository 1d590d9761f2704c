# Bandwidths are of one core, as in MindStudio, and are the mean of the cores. Panel 16 has each.
chips: ascend
panel: {id: 3, title: Memory Chart, alias: memchart}

tables:
  - id: 1
    title: A Cube Core's Bandwidth
    unit: GB/s
    metrics:
      chart.cube_gm_read_bw:
        name: GM read
        formula: aic_gm_read_bytes / cube_time
        about: Bytes that a cube core reads from outside itself, L2 hits included.
      chart.cube_gm_write_bw:
        name: GM write
        formula: aic_gm_write_bytes / cube_time
        about: Bytes that a cube core writes to outside itself.
      chart.gm_to_l1_bw:
        name: GM to L1
        formula: aic_gm_to_l1_bytes / cube_time
        about: Loads into L1, by MTE2.
      chart.l1_to_gm_bw:
        name: L1 to GM
        formula: >-
          min(aic_l1_to_gm_bytes, either(max(aic_gm_write_bytes - aic_l0c_to_gm_bytes, 0), aic_l1_to_gm_bytes))
          / cube_time
        about: >-
          Stores from L1, by MTE3. This is the profiler's estimate, but at most what the core writes to GM
          from elsewhere than L0C.
      chart.from_l1_bw:
        name: From L1
        formula: aic_from_l1_bytes / cube_time
        about: All reads of L1.
      chart.to_l0a_bw:
        name: To L0A
        formula: aic_to_l0a_bytes / cube_time
        about: Left matrices, loaded from L1 or GM.
      chart.to_l0b_bw:
        name: To L0B
        formula: aic_to_l0b_bytes / cube_time
        about: Right matrices, loaded from L1 or GM.
      chart.l0a_to_cube_bw:
        name: L0A to Cube
        formula: aic_l0a_to_cube_bytes / cube_time
        about: Left operands that the cube reads.
      chart.l0b_to_cube_bw:
        name: L0B to Cube
        formula: aic_l0b_to_cube_bytes / cube_time
        about: Right operands that the cube reads.
      chart.cube_to_l0c_bw:
        name: Cube to L0C
        formula: aic_cube_to_l0c_bytes / cube_time
        about: Sums that the cube writes.
      chart.l0c_to_cube_bw:
        name: L0C to Cube
        formula: aic_l0c_to_cube_bytes / cube_time
        about: Sums that the cube reads back to add to.
      chart.l0c_to_gm_bw:
        name: L0C to GM
        formula: aic_l0c_to_gm_bytes / cube_time
        about: Results stored by FIXP.
      chart.l0c_to_l1_bw:
        name: L0C to L1
        formula: aic_l0c_to_l1_bytes / cube_time
        about: Results that FIXP keeps on the core for the next product.

  - id: 2
    title: A Vector Core's Bandwidth
    unit: GB/s
    metrics:
      chart.vector_gm_read_bw:
        name: GM read
        formula: aiv_gm_read_bytes / vector_time
        about: Bytes that a vector core reads from outside itself, L2 hits included.
      chart.vector_gm_write_bw:
        name: GM write
        formula: aiv_gm_write_bytes / vector_time
        about: Bytes that a vector core writes to outside itself.
      chart.gm_to_ub_bw:
        name: GM to UB
        formula: aiv_gm_to_ub_bytes / vector_time
        about: Loads into UB, by MTE2.
      chart.ub_to_gm_bw:
        name: UB to GM
        formula: aiv_ub_to_gm_bytes / vector_time
        about: Stores from UB, by MTE3.
      chart.ub_to_vec_bw:
        name: UB to Vector
        formula: aiv_ub_to_vec_bytes / vector_time
        about: Operands that the vector unit reads.
      chart.vec_to_ub_bw:
        name: Vector to UB
        formula: aiv_vec_to_ub_bytes / vector_time
        about: Results that the vector unit writes.
      chart.ub_to_scalar_bw:
        name: UB to Scalar
        formula: aiv_ub_to_scalar_bytes / vector_time
        about: Elements read one at a time, as by GetValue.
      chart.scalar_to_ub_bw:
        name: Scalar to UB
        formula: aiv_scalar_to_ub_bytes / vector_time
        about: Elements written one at a time, as by SetValue.

  - id: 3
    title: Units and Caches
    metrics:
      chart.cube_active: {name: Cube Active, is: cube.active}
      chart.vector_active: {name: Vector Active, is: vector.active}
      chart.l2_hit_rate: {name: L2 Hit Rate, is: l2.hit_rate}
      chart.l2_bw: {name: L2 Bandwidth, is: l2.bw}
      chart.fabric_read_bw: {is: fabric.read_bw}
      chart.fabric_write_bw: {is: fabric.write_bw}

chart_boxes:
  cube: {title: One cube unit, row: 0, column: 0, span: 3, metrics: {Active: chart.cube_active}}
  vector: {title: One vector unit, row: 0, column: 3, metrics: {Active: chart.vector_active}}
  l0a: {title: L0A, row: 1, column: 0}
  l0b: {title: L0B, row: 1, column: 1}
  l0c: {title: L0C, row: 1, column: 2}
  ub: {title: UB, row: 1, column: 3}
  l1: {title: L1, row: 2, column: 0, span: 2}
  l2: {title: "L2, for all cores", row: 3, column: 0, span: 4, metrics: {Hits: chart.l2_hit_rate, Rate: chart.l2_bw}}
  gm: {title: GM, row: 4, column: 0, span: 4}

chart_arrows:
  - {from: l0a, to: cube, label: Read, metric: chart.l0a_to_cube_bw}
  - {from: l0b, to: cube, label: Read, metric: chart.l0b_to_cube_bw}
  - {from: l0c, to: cube, label: Read, metric: chart.l0c_to_cube_bw}
  - {from: cube, to: l0c, label: Write, metric: chart.cube_to_l0c_bw}
  - {from: ub, to: vector, label: Read, metric: chart.ub_to_vec_bw}
  - {from: vector, to: ub, label: Write, metric: chart.vec_to_ub_bw}
  - {from: l1, to: l0a, label: MTE1, metric: chart.to_l0a_bw}
  - {from: l1, to: l0b, label: MTE1, metric: chart.to_l0b_bw}
  - {from: l2, to: l1, label: MTE2, metric: chart.gm_to_l1_bw}
  - {from: l1, to: l2, label: MTE3, metric: chart.l1_to_gm_bw}
  - {from: l0c, to: l2, label: FIXP, metric: chart.l0c_to_gm_bw}
  - {from: l0c, to: l1, label: FIXP, metric: chart.l0c_to_l1_bw}
  - {from: l2, to: ub, label: MTE2, metric: chart.gm_to_ub_bw}
  - {from: ub, to: l2, label: MTE3, metric: chart.ub_to_gm_bw}
  - {from: gm, to: l2, label: Read, metric: chart.fabric_read_bw}
  - {from: l2, to: gm, label: Write, metric: chart.fabric_write_bw}
