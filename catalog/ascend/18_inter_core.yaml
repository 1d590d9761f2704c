# Physical cores, each with the sum of the blocks that ran on it. `--aic-metrics=Occupancy` adds them.
chips: ascend
panel: {id: 18, title: Inter-Core Load, alias: cores}

tables:
  - id: 1
    title: Spread Between Cores
    unit: "%"
    metrics:
      cores.cube_imbalance:
        name: Cube Core Imbalance
        formula: 100 * (core_aic_cycles_max - core_aic_cycles) / core_aic_cycles_max
        about: How far the mean cube core's cycles fall short of the busiest's.
      cores.vector_imbalance:
        name: Vector Core Imbalance
        formula: 100 * (core_aiv_cycles_max - core_aiv_cycles) / core_aiv_cycles_max
        about: How far the mean vector core's cycles fall short of the busiest's.

  - id: 2
    title: Physical Cube Cores
    each: $cube_core_count
    metrics:
      cores.cube_cycles:
        name: Physical Cube Cores
        unit: cycles
        formula: core_aic_cycles[i]
        about: Each cube core's cycles, the bytes that it read and wrote, and its L2 hit rate.
        columns:
          cycles: {name: Time, formula: "core_aic_cycles[i]"}
          bytes: {name: Moved, unit: bytes, formula: "core_aic_gm_bytes[i]"}
          l2_hit_pct: {name: L2 hits, unit: "%", formula: "core_aic_l2_hit_pct[i]"}

  - id: 3
    title: Physical Vector Cores
    each: $vector_core_count
    parts: 2
    metrics:
      cores.vector_cycles:
        name: Physical Vector Cores
        unit: cycles
        formula: core_aiv_cycles[i]
        about: Each vector core's cycles, the bytes that it read and wrote, its L2 hit rate, and on the 950 its SIMT work.
        columns:
          cycles: {name: Time, formula: "core_aiv_cycles[i]"}
          bytes: {name: Moved, unit: bytes, formula: "core_aiv_gm_bytes[i]"}
          l2_hit_pct: {name: L2 hits, unit: "%", formula: "core_aiv_l2_hit_pct[i]"}
          simt_instructions: {name: SIMT instr., unit: "", formula: "core_aiv_simt_instructions[i]"}
          simt_ipc: {name: SIMT IPC, unit: "", formula: "core_aiv_simt_ipc[i]"}
