# The path of a request, from the warp that issues it down to DRAM.
chips: nvidia
panel: {id: 3, title: Memory Chart, alias: memchart}

tables:
  - id: 1
    title: Memory Chart
    metrics:
      chart.sm_throughput: {name: SM Throughput, is: sol.compute_throughput}
      chart.achieved_occupancy: {is: occupancy.achieved}
      chart.waves: {is: launch.waves}
      chart.vector_regs: {is: launch.vector_regs}
      chart.shared_bytes: {is: launch.shared_bytes}
      chart.lds_loads: {name: Shared Memory Loads, is: lds.loads}
      chart.lds_stores: {name: Shared Memory Stores, is: lds.stores}
      chart.lds_utilization: {is: lds.utilization}
      chart.global_loads:
        name: Global Loads
        unit: requests
        formula: l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum / $denom
        about: Requests to L1 to load global memory, one for each warp and instruction.
      chart.global_stores:
        name: Global Stores
        unit: requests
        formula: l1tex__t_requests_pipe_lsu_mem_global_op_st.sum / $denom
        about: Requests to L1 to store to global memory, one for each warp and instruction.
      chart.l1_hit_rate: {is: l1.hit_rate}
      chart.l1_throughput: {is: l1.throughput}
      chart.l1_l2_read_bw: {is: l1.l2_read_bw}
      chart.l1_l2_write_bw: {is: l1.l2_write_bw}
      chart.l2_hit_rate: {is: l2.hit_rate}
      chart.l2_throughput: {is: l2.throughput}
      chart.fabric_read_bw: {name: DRAM to L2, is: fabric.read_bw}
      chart.fabric_write_bw: {name: L2 to DRAM, is: fabric.write_bw}
      chart.hbm_throughput: {is: hbm.throughput}
      chart.hbm_bw: {is: hbm.bw}

chart_boxes:
  cu:
    title: SMs
    row: 0
    column: 0
    span: 2
    metrics:
      Busy: chart.sm_throughput
      Occupancy: chart.achieved_occupancy
      Warps: chart.waves
      Registers: chart.vector_regs
  lds:
    title: Shared memory
    row: 1
    column: 0
    metrics: {Busy: chart.lds_utilization, Per block: chart.shared_bytes}
  l1: {title: L1, row: 1, column: 1, metrics: {Hits: chart.l1_hit_rate, Busy: chart.l1_throughput}}
  l2: {title: L2, row: 2, column: 1, metrics: {Hits: chart.l2_hit_rate, Busy: chart.l2_throughput}}
  hbm: {title: DRAM, row: 3, column: 1, metrics: {Busy: chart.hbm_throughput, Rate: chart.hbm_bw}}

chart_arrows:
  - {from: lds, to: cu, label: Loads, metric: chart.lds_loads}
  - {from: cu, to: lds, label: Stores, metric: chart.lds_stores}
  - {from: l1, to: cu, label: Loads, metric: chart.global_loads}
  - {from: cu, to: l1, label: Stores, metric: chart.global_stores}
  - {from: l2, to: l1, label: Read, metric: chart.l1_l2_read_bw}
  - {from: l1, to: l2, label: Write, metric: chart.l1_l2_write_bw}
  - {from: hbm, to: l2, label: Read, metric: chart.fabric_read_bw}
  - {from: l2, to: hbm, label: Write, metric: chart.fabric_write_bw}
