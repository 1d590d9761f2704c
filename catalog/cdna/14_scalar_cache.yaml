# The scalar cache (sL1D) serves loads whose address all lanes share: arguments and constants.
chips: cdna
panel: {id: 14, title: Scalar L1 Data Cache, alias: sl1d}

tables:
  - id: 1
    title: Scalar L1D Speed-of-Light
    unit: "%"
    metrics:
      scache.bw_utilization:
        name: Bandwidth Utilization
        formula: 100 * sol.scache_bw / peak(sol.scache_bw)
        about: Requests to the scalar caches, as a share of one per cache and cycle.
      scache.hit_rate:
        name: Cache Hit Rate
        formula: 100 * SQC_DCACHE_HITS / (SQC_DCACHE_HITS + SQC_DCACHE_MISSES + SQC_DCACHE_MISSES_DUPLICATE)
        about: Share of scalar lookups that found their line already loaded. Large tables of constants lower it.
      scache.l2_bw_utilization:
        name: sL1D-L2 BW Utilization
        formula: 100 * scache.l2_bw / sqc_l2_peak_bw
        about: Traffic between the scalar caches and L2, as a share of what the link can carry.

  - id: 2
    title: Scalar L1D cache accesses
    unit: requests
    metrics:
      scache.requests:
        name: Req
        formula: SQC_DCACHE_REQ / $denom
        about: Requests to the scalar caches.
      scache.hits:
        name: Hits
        formula: SQC_DCACHE_HITS / $denom
        about: Scalar requests that found their line.
      scache.misses:
        name: Misses - Non Duplicated
        formula: SQC_DCACHE_MISSES / $denom
        about: Scalar requests that had to fetch their line from L2.
      scache.duplicate_misses:
        name: Misses - Duplicated
        formula: SQC_DCACHE_MISSES_DUPLICATE / $denom
        about: Scalar requests that waited for a line already on its way, as when many waves start together.
      scache.access_hit_rate: {is: scache.hit_rate}
      scache.reads:
        name: Read Req (Total)
        formula: >-
          (SQC_DCACHE_REQ_READ_1 + SQC_DCACHE_REQ_READ_2 + SQC_DCACHE_REQ_READ_4 + SQC_DCACHE_REQ_READ_8
          + SQC_DCACHE_REQ_READ_16) / $denom
        about: Scalar reads of any size.
      scache.atomics:
        name: Atomic Req
        formula: SQC_DCACHE_ATOMIC / $denom
        about: Scalar atomics, which compilers seldom emit.
      scache.reads_4b:
        name: Read Req (1 DWord)
        formula: SQC_DCACHE_REQ_READ_1 / $denom
        about: Scalar reads of 4 bytes.
      scache.reads_8b:
        name: Read Req (2 DWord)
        formula: SQC_DCACHE_REQ_READ_2 / $denom
        about: Scalar reads of 8 bytes, the size of a pointer.
      scache.reads_16b:
        name: Read Req (4 DWord)
        formula: SQC_DCACHE_REQ_READ_4 / $denom
        about: Scalar reads of 16 bytes.
      scache.reads_32b:
        name: Read Req (8 DWord)
        formula: SQC_DCACHE_REQ_READ_8 / $denom
        about: Scalar reads of 32 bytes.
      scache.reads_64b:
        name: Read Req (16 DWord)
        formula: SQC_DCACHE_REQ_READ_16 / $denom
        about: Scalar reads of 64 bytes, a whole line.

  - id: 3
    title: Scalar L1D Cache - L2 Interface
    unit: requests
    metrics:
      scache.l2_bw:
        name: sL1D-L2 BW
        unit: GB/s
        formula: 64 * (SQC_TC_DATA_READ_REQ + SQC_TC_DATA_WRITE_REQ + SQC_TC_DATA_ATOMIC_REQ) / duration
        about: Traffic between the scalar caches and L2.
      scache.l2_reads:
        name: Read Req
        formula: SQC_TC_DATA_READ_REQ / $denom
        about: Lines that the scalar caches read from L2.
      scache.l2_writes:
        name: Write Req
        formula: SQC_TC_DATA_WRITE_REQ / $denom
        about: Writes from the scalar caches to L2, which compilers seldom cause.
      scache.l2_atomics:
        name: Atomic Req
        formula: SQC_TC_DATA_ATOMIC_REQ / $denom
        about: Atomics that the scalar caches pass to L2.
      scache.l2_stall_cycles:
        name: Stall Cycles
        unit: cycles
        formula: SQC_TC_STALL / $denom
        about: Time that a request to L2 waited for the link.
