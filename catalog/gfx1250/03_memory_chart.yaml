# The path of a request, from the caches beside a WGP down to HBM.
chips: gfx1250
panel: {id: 3, title: Memory Chart, alias: memchart}

tables:
  - id: 1
    title: Instruction Cache
    unit: "%"
    metrics:
      icache.requests:
        name: ICache Requests
        unit: requests
        formula: SQC_ICACHE_REQ_sum / $denom
        about: Requests to the instruction caches.
      icache.utilization:
        name: ICache Utilization
        formula: 100 * SQC_ICACHE_BUSY_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the instruction cache had requests in hand.
      chart.icache_hit_rate:
        name: ICache Hit Rate
        formula: 100 * SQC_ICACHE_HITS_sum / SQC_ICACHE_REQ_sum
        about: Share of all requests to the instruction cache that hit.
      icache.latency:
        name: ICache Latency
        unit: cycles
        formula: SQC_ICACHE_INFLIGHT_LEVEL_ACCUM / SQC_ICACHE_REQ_sum
        about: Time that a request spends in the instruction cache, misses included.
      icache.request_stall:
        name: ICache Request Stall Rate
        formula: 100 * SQC_ICACHE_INPUT_VALID_READYB_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the instruction cache could not take a request.
      icache.gl1_bw:
        name: ICache-GL1 Read Bandwidth
        unit: GB/s
        formula: 128 * SQC_TC_INST_REQ_sum / duration
        about: Code that the instruction caches fetch through GL1.
      icache.gl1_latency:
        name: ICache-GL1 Request Latency
        unit: cycles
        formula: SQC_ICACHE_TC_INFLIGHT_LEVEL_ACCUM / SQC_TC_INST_REQ_sum
        about: Time that a miss in the instruction cache takes to be filled.

  - id: 2
    title: Scalar Data Cache
    unit: "%"
    metrics:
      scache.requests:
        name: Dcache Requests
        unit: requests
        formula: SQC_DCACHE_REQ_sum / $denom
        about: Requests to the scalar caches, which serve kernel arguments and constants.
      scache.utilization:
        name: Dcache Utilization
        formula: 100 * SQC_DCACHE_BUSY_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the scalar cache had requests in hand.
      chart.scache_hit_rate: {is: scache.hit_rate}
      scache.latency:
        name: Dcache Latency
        unit: cycles
        formula: SQC_DCACHE_INFLIGHT_LEVEL_ACCUM / SQC_DCACHE_REQ_sum
        about: Time that a request spends in the scalar cache, misses included.
      scache.request_stall:
        name: Dcache Request Stall Rate
        formula: 100 * SQC_DCACHE_INPUT_VALID_READYB_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the scalar cache could not take a request.
      scache.load_bw:
        name: Dcache Request Bandwidth
        unit: GB/s
        formula: scalar_load_bytes / duration
        about: Bytes that scalar loads ask for.
      scache.gl1_bw:
        name: Dcache-GL1 Read Bandwidth
        unit: GB/s
        formula: 128 * SQC_TC_DATA_READ_REQ_sum / duration
        about: Bytes that the scalar caches fetch through GL1.
      scache.gl1_latency:
        name: Dcache-GL1 Request Latency
        unit: cycles
        formula: SQC_DCACHE_TC_INFLIGHT_LEVEL_ACCUM / SQC_TC_DATA_READ_REQ_sum
        about: Time that a miss in the scalar cache takes to be filled.

  - id: 3
    title: GL0 Cache (Vector L0)
    metrics:
      chart.l1_utilization: {name: GL0 Utilization, is: l1.utilization}
      chart.l1_requests: {name: GL0 Total Requests, is: l1.requests}
      chart.l1_reads: {name: GL0 Read Requests, is: l1.reads}
      chart.l1_writes: {name: GL0 Write Requests, is: l1.writes}
      l1.atomics:
        name: GL0 Atomic Requests
        unit: requests
        formula: TX_VMW_VEC32_REQ_ATOMIC_sum / $denom
        about: Atomic requests to GL0.
      chart.l1_hit_rate: {name: GL0 Hit Rate, is: l1.hit_rate}
      chart.l1_latency: {name: GL0 Request Latency, is: l1.latency}

  - id: 4
    title: LDS (Local Data Share)
    metrics:
      chart.lds_loads: {name: LDS Load Requests, is: ta.lds_loads}
      chart.lds_stores: {name: LDS Store Requests, is: ta.lds_stores}
      chart.lds_atomics: {name: LDS Atomic Requests, is: ta.lds_atomics}
      chart.async_loads: {name: Async Load Requests, is: ta.async_loads}
      chart.async_stores: {name: Async Store Requests, is: ta.async_stores}
      chart.lds_utilization: {is: lds.utilization}
      chart.lds_load_utilization: {is: lds.load_utilization}
      chart.lds_store_utilization: {is: lds.store_utilization}
      chart.lds_bank_conflict_stall: {is: lds.bank_conflict_stall}
      chart.lds_address_conflict_stall: {is: lds.address_conflict_stall}
      chart.lds_load_bw: {name: LDS Load Bandwidth, is: lds.load_bw}
      chart.lds_store_bw: {name: LDS Store Bandwidth, is: lds.store_bw}
      chart.lds_atomic_bw: {name: LDS Atomic Bandwidth, is: lds.atomic_bw}
      chart.async_load_bw: {is: lds.async_load_bw}
      chart.async_store_bw: {is: lds.async_store_bw}
      chart.tdm_load_bw: {is: tdm.load_bw}
      chart.tdm_store_bw: {is: tdm.store_bw}
      chart.tdm_loads: {name: TDM Load Requests, is: tdm.loads}
      chart.tdm_stores: {name: TDM Store Requests, is: tdm.stores}

  - id: 5
    title: GL0-GL1 Interface
    metrics:
      chart.l1_gl1_reads: {is: l1.gl1_reads}
      chart.l1_gl1_writes: {is: l1.gl1_writes}
      chart.l1_gl1_read_bw: {is: l1.gl1_read_bw}
      chart.l1_gl1_write_bw: {is: l1.gl1_write_bw}
      l1.gl1_atomic_bw:
        name: GL0-GL1 Atomic Bandwidth
        unit: GB/s
        formula: 128 * l1_l2_atomics / duration
        about: Atomics that GL0 passes on to GL1, at 128 bytes each.
      chart.l1_gl1_read_latency: {is: l1.gl1_read_latency}
      chart.l1_gl1_write_latency: {is: l1.gl1_write_latency}
      chart.l1_stall: {name: GL0-GL1 Request Stall Rate, is: l1.gl1_request_stall}
      chart.gl1_arbiter_utilization: {is: gl1.arbiter_utilization}
      chart.gl1_utilization: {is: gl1.utilization}
      chart.gl1_buffer_stall: {is: gl1.buffer_stall}

  - id: 6
    title: GLARB (GL1-GL2 Arbiter)
    unit: GB/s
    metrics:
      chart.glarb_arbiter_utilization: {name: GLARBA Utilization, is: glarb.arbiter_utilization}
      chart.glarb_request_bus: {name: GLARBA Request Path Utilization, is: glarb.request_bus_utilization}
      chart.glarb_return_bus: {name: GLARBA Return Path Utilization, is: glarb.return_bus_utilization}
      chart.glarb_latency: {is: glarb.latency}
      chart.glarb_utilization: {name: GLARBC Utilization, is: glarb.utilization}
      chart.glarb_buffer_stall: {is: glarb.buffer_stall}
      chart.gl1_glarb_read_bw: {name: GL1-GLARB Read Bandwidth, is: gl1.glarb_read_bw}
      chart.gl1_glarb_write_bw: {name: GL1-GLARB Write Bandwidth, is: gl1.glarb_write_bw}
      chart.glarb_read_bw: {name: GLARB-GL2 Read Bandwidth, is: glarb.read_bw}
      chart.glarb_write_bw: {name: GLARB-GL2 Write Bandwidth, is: glarb.write_bw}
      glarb.atomic_bw:
        name: GLARB-GL2 Atomic Bandwidth
        formula: 64 * (GLARBC_REQ_ATOMIC_WITH_RET_sum + GLARBC_REQ_ATOMIC_WITHOUT_RET_sum) / duration
        about: Atomics that GLARB passes on to GL2, at 64 bytes each.

  - id: 7
    title: GL2 Cache (L2)
    metrics:
      chart.l2_arbiter_utilization: {name: GL2A Utilization, is: l2.arbiter_utilization}
      chart.l2_hit_rate: {name: GL2C Hit Rate, is: l2.hit_rate}
      chart.fabric_read_bw: {name: GL2-EA Read Bandwidth, is: fabric.hbm_read_bw}
      chart.fabric_write_bw: {name: GL2-EA Write Bandwidth, is: fabric.hbm_write_bw}
      chart.fabric_atomic_bw: {name: GL2-EA Atomic Bandwidth, is: fabric.hbm_atomic_bw}
      chart.fabric_read_latency: {is: fabric.read_latency}
      chart.fabric_write_latency: {is: fabric.write_latency}

  - id: 8
    title: EA to HBM
    metrics:
      chart.ea_utilization: {name: EA Utilization, is: ea.utilization}
      chart.hbm_read_bw: {name: DRAM Read Bandwidth, is: hbm.read_bw}
      chart.hbm_write_bw: {name: DRAM Write Bandwidth, is: hbm.write_bw}
      chart.io_read_bw: {name: IO Read Bandwidth, is: ea.io_read_bw}
      chart.io_write_bw: {name: IO Write Bandwidth, is: ea.io_write_bw}
      chart.hdm_read_bw: {name: HDM Read Bandwidth, is: ea.hdm_read_bw}
      chart.hdm_write_bw: {name: HDM Write Bandwidth, is: ea.hdm_write_bw}
      chart.link_read_bw: {name: GMI Read Bandwidth, is: ea.link_read_bw}
      chart.link_write_bw: {name: GMI Write Bandwidth, is: ea.link_write_bw}
      chart.ea_stall: {name: EA Stall Rate, is: ea.stall}

chart_boxes:
  cu: {title: Workgroup processors, row: 0, column: 0, span: 4}
  lds:
    title: LDS
    row: 1
    column: 0
    metrics: {Busy: chart.lds_utilization, Conflicts: chart.lds_bank_conflict_stall}
  l1:
    title: GL0
    row: 1
    column: 1
    metrics: {Busy: chart.l1_utilization, Hits: chart.l1_hit_rate, Latency: chart.l1_latency}
  scache:
    title: Scalar cache
    row: 1
    column: 2
    metrics: {Busy: scache.utilization, Hits: chart.scache_hit_rate, Latency: scache.latency}
  icache:
    title: Instruction cache
    row: 1
    column: 3
    metrics: {Busy: icache.utilization, Hits: chart.icache_hit_rate, Latency: icache.latency}
  gl1:
    title: GL1
    row: 2
    column: 0
    span: 4
    metrics: {Busy: chart.gl1_utilization, Stalled: chart.gl1_buffer_stall, Read lat: chart.l1_gl1_read_latency}
  glarb:
    title: GLARB
    row: 3
    column: 0
    span: 4
    metrics: {Busy: chart.glarb_utilization, Stalled: chart.glarb_buffer_stall, Latency: chart.glarb_latency}
  l2:
    title: GL2
    row: 4
    column: 0
    span: 4
    metrics: {Arbiter busy: chart.l2_arbiter_utilization, Hits: chart.l2_hit_rate}
  ea:
    title: Efficiency arbiter
    row: 5
    column: 0
    span: 4
    metrics: {Busy: chart.ea_utilization, Stalled: chart.ea_stall, Read lat: chart.fabric_read_latency}
  io: {title: PCIe, row: 6, column: 0}
  hbm: {title: HBM, row: 6, column: 1}
  link: {title: Other GPUs, row: 6, column: 2}
  hdm: {title: HDM, row: 6, column: 3}

chart_arrows:
  - {from: lds, to: cu, label: Load, metric: chart.lds_load_bw}
  - {from: cu, to: lds, label: Store, metric: chart.lds_store_bw}
  - {from: l1, to: cu, label: Reads, metric: chart.l1_reads}
  - {from: cu, to: l1, label: Writes, metric: chart.l1_writes}
  - {from: cu, to: l1, label: Atomics, metric: l1.atomics}
  - {from: scache, to: cu, label: Reads, metric: scache.requests}
  - {from: icache, to: cu, label: Fetches, metric: icache.requests}
  - {from: gl1, to: lds, label: Async, metric: chart.async_load_bw}
  - {from: gl1, to: lds, label: TDM, metric: chart.tdm_load_bw}
  - {from: gl1, to: l1, label: Read, metric: chart.l1_gl1_read_bw}
  - {from: l1, to: gl1, label: Write, metric: chart.l1_gl1_write_bw}
  - {from: gl1, to: scache, label: Read, metric: scache.gl1_bw}
  - {from: gl1, to: icache, label: Read, metric: icache.gl1_bw}
  - {from: glarb, to: gl1, label: Read, metric: chart.gl1_glarb_read_bw}
  - {from: gl1, to: glarb, label: Write, metric: chart.gl1_glarb_write_bw}
  - {from: l2, to: glarb, label: Read, metric: chart.glarb_read_bw}
  - {from: glarb, to: l2, label: Write, metric: chart.glarb_write_bw}
  - {from: ea, to: l2, label: Read, metric: chart.fabric_read_bw}
  - {from: l2, to: ea, label: Write, metric: chart.fabric_write_bw}
  - {from: io, to: ea, label: Read, metric: chart.io_read_bw}
  - {from: ea, to: io, label: Write, metric: chart.io_write_bw}
  - {from: hbm, to: ea, label: Read, metric: chart.hbm_read_bw}
  - {from: ea, to: hbm, label: Write, metric: chart.hbm_write_bw}
  - {from: link, to: ea, label: Read, metric: chart.link_read_bw}
  - {from: ea, to: link, label: Write, metric: chart.link_write_bw}
  - {from: hdm, to: ea, label: Read, metric: chart.hdm_read_bw}
  - {from: ea, to: hdm, label: Write, metric: chart.hdm_write_bw}
