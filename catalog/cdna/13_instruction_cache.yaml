chips: cdna
panel: {id: 13, title: Instruction Cache, alias: l1i}

terms:
  # The most that the instruction caches, or the scalar caches beside them, can exchange with L2.
  sqc_l2_peak_bw: 2 * 64 * ghz * $sqc_per_gpu

tables:
  - id: 1
    title: L1I Speed-of-Light
    unit: "%"
    metrics:
      icache.bw_utilization:
        name: Bandwidth Utilization
        formula: 100 * sol.icache_bw / peak(sol.icache_bw)
        about: Requests to the instruction caches, as a share of one per cache and cycle.
      icache.hit_rate:
        name: Cache Hit Rate
        formula: 100 * SQC_ICACHE_HITS / (SQC_ICACHE_HITS + SQC_ICACHE_MISSES + SQC_ICACHE_MISSES_DUPLICATE)
        about: >-
          Share of instruction lookups that found their line already loaded. If it is low in a long kernel,
          the hot loop is too large, often from unrolling or inlining.
      icache.l2_bw_utilization:
        name: L1I-L2 Bandwidth Utilization
        formula: 100 * icache.l2_bw / sqc_l2_peak_bw
        about: Code fetched from L2, as a share of what the link can carry.

  - id: 2
    title: L1I cache accesses
    unit: requests
    metrics:
      icache.requests:
        name: Req
        formula: SQC_ICACHE_REQ / $denom
        about: Requests to the instruction caches.
      icache.hits:
        name: Hits
        formula: SQC_ICACHE_HITS / $denom
        about: Instruction requests that found their line.
      icache.misses:
        name: Misses - Non Duplicated
        formula: SQC_ICACHE_MISSES / $denom
        about: Instruction requests that had to fetch their line from L2.
      icache.duplicate_misses:
        name: Misses - Duplicated
        formula: SQC_ICACHE_MISSES_DUPLICATE / $denom
        about: Instruction requests that waited for a line already on its way, as when many waves start together.
      icache.access_hit_rate: {is: icache.hit_rate}
      icache.fetch_latency:
        name: Instruction Fetch Latency
        unit: cycles
        formula: SQ_IFETCH_LEVEL_ACCUM / SQ_IFETCH
        about: Time that a wave's instruction fetch takes, misses included.

  - id: 3
    title: L1I <-> L2 interface
    metrics:
      icache.l2_bw:
        name: L1I-L2 Bandwidth
        unit: GB/s
        formula: 64 * SQC_TC_INST_REQ / duration
        about: Code that the instruction caches fetch from L2.
