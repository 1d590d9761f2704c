# Each compute unit has a vector L1 (vL1D, or TCP). It writes through, so every store goes on to L2.
chips: cdna
panel: {id: 16, title: Vector L1 Data Cache, alias: vl1d}

terms:
  l1_hits: TCP_TOTAL_CACHE_ACCESSES_sum - l1_l2_requests
  l1_cycles: TCP_GATE_EN1_sum # cycles in which its clock ran

tables:
  - id: 1
    title: vL1D Speed-of-Light
    unit: "%"
    metrics:
      l1.hit_rate:
        name: Hit rate
        formula: 100 * l1_hits / TCP_TOTAL_CACHE_ACCESSES_sum
        about: >-
          Share of L1 lookups that sent nothing to L2. Several lookups can share one request, so even a
          plain copy scores well above zero.
      l1.bw_utilization:
        name: Bandwidth Utilization
        formula: 100 * l1.bw / peak(l1.bw)
        about: L1 lookups as a share of one per compute unit and cycle.
      l1.utilization:
        name: Utilization
        formula: 100 * TCP_GATE_EN2_sum / l1_cycles
        about: Share of its clocked time that L1 had requests in hand.
      l1.coalescing:
        name: Coalescing
        formula: 100 * 64 * TA_TOTAL_WAVEFRONTS_sum / (4 * TCP_TOTAL_ACCESSES_sum)
        about: >-
          How far the address unit merged lanes into shared requests, from 25% (not at all) to 100%
          (four to one). Wide accesses are not merged, so a perfect copy of doubles also reads 25%.

  - id: 2
    title: vL1D cache stall metrics
    unit: "%"
    quartiles: true
    metrics:
      l1.l2_data_stall:
        name: Stalled on L2 Data
        formula: 100 * TCP_PENDING_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time spent waiting for data that it had asked L2 for.
      l1.l2_request_stall:
        name: Stalled on L2 Req
        formula: 100 * TCP_TCR_TCP_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time that L2 could not take its next request. High values mean that L2 or memory is saturated.
      l1.address_stall:
        name: Stalled on Address
        chips: gfx950
        formula: 100 * TCP_TCP_TA_ADDR_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time that it refused addresses from the address unit.
      l1.data_stall:
        name: Stalled on Data
        chips: gfx950
        formula: 100 * TCP_TCP_TA_DATA_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time that it refused store data from the address unit.
      l1.latency_fifo_stall:
        name: Stalled on Latency FIFO
        chips: gfx950
        formula: 100 * TCP_LFIFO_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time that it had as many accesses in flight as it can track.
      l1.request_fifo_stall:
        name: Stalled on Request FIFO
        chips: gfx950
        formula: 100 * TCP_RFIFO_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time that its queue of outgoing requests was full.
      l1.read_return_stall:
        name: Stalled on Read Return
        chips: gfx950
        formula: 100 * TCP_TCR_RDRET_STALL_sum / l1_cycles
        about: Share of L1's time that a write into it waited for returning read data.
      l1.read_tag_stall:
        name: Tag RAM Stall (Read)
        formula: 100 * TCP_READ_TAGCONFLICT_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time lost to loads that met in one tag bank. Strides of a power of two cause it.
      l1.write_tag_stall:
        name: Tag RAM Stall (Write)
        formula: 100 * TCP_WRITE_TAGCONFLICT_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time lost to stores that met in one tag bank.
      l1.atomic_tag_stall:
        name: Tag RAM Stall (Atomic)
        formula: 100 * TCP_ATOMIC_TAGCONFLICT_STALL_CYCLES_sum / l1_cycles
        about: Share of L1's time lost to atomics that met in one tag bank.

  - id: 3
    title: vL1D cache access metrics
    unit: requests
    metrics:
      l1.requests:
        name: Total Req
        formula: TCP_TOTAL_ACCESSES_sum / $denom
        about: Requests from the address unit, up to one for each lane.
      l1.reads:
        name: Read Req
        formula: TCP_TOTAL_READ_sum / $denom
        about: Requests from the address unit that read.
      l1.writes:
        name: Write Req
        formula: TCP_TOTAL_WRITE_sum / $denom
        about: Requests from the address unit that write.
      l1.atomics:
        name: Atomic Req
        formula: (TCP_TOTAL_ATOMIC_WITH_RET_sum + TCP_TOTAL_ATOMIC_WITHOUT_RET_sum) / $denom
        about: Atomic requests from the address unit. L1 passes them all on to L2.
      l1.bw:
        name: Cache BW
        unit: GB/s
        formula: l1_bytes / duration
        peak: l1_line_bytes * cu_ghz
        about: Bytes looked up in L1, at a whole line for each lookup. Scattered accesses raise it without moving more data.
      l1.access_hit_rate: {name: Cache Hit Rate, is: l1.hit_rate}
      l1.lookups:
        name: Cache Accesses
        formula: TCP_TOTAL_CACHE_ACCESSES_sum / $denom
        about: Lookups of a line in L1. Many for each memory instruction mean that its lanes are scattered.
      l1.hits:
        name: Cache Hits
        formula: l1_hits / $denom
        about: L1 lookups that sent nothing to L2.
      l1.invalidations:
        name: Invalidations
        formula: TCP_TOTAL_WRITEBACK_INVALIDATES_sum / $denom
        about: Times that an L1 was emptied, at the start of a kernel or by a memory fence.
      l1.l2_bw:
        name: L1-L2 BW
        unit: GB/s
        formula: l1_l2_bytes / duration
        about: Traffic between L1 and L2, at a line for each read and 64 bytes for each write or atomic.
      l1.tag_bank0_requests:
        name: Tag RAM 0 Req
        chips: gfx950
        formula: TCP_TAGRAM0_REQ_sum / $denom
        about: Requests to tag bank 0. The four banks work in parallel, so they should be even.
      l1.tag_bank1_requests:
        name: Tag RAM 1 Req
        chips: gfx950
        formula: TCP_TAGRAM1_REQ_sum / $denom
        about: Requests to tag bank 1.
      l1.tag_bank2_requests:
        name: Tag RAM 2 Req
        chips: gfx950
        formula: TCP_TAGRAM2_REQ_sum / $denom
        about: Requests to tag bank 2.
      l1.tag_bank3_requests:
        name: Tag RAM 3 Req
        chips: gfx950
        formula: TCP_TAGRAM3_REQ_sum / $denom
        about: Requests to tag bank 3.
      l1.l2_reads:
        name: L1-L2 Read
        formula: TCP_TCC_READ_REQ_sum / $denom
        about: Lines that L1 missed and read from L2.
      l1.l2_writes:
        name: L1-L2 Write
        formula: TCP_TCC_WRITE_REQ_sum / $denom
        about: Writes that L1 passed on to L2.
      l1.l2_atomics:
        name: L1-L2 Atomic
        formula: l1_l2_atomics / $denom
        about: Atomics that L1 passed on to L2.
      # MI300 has no counters for these three.
      l1.latency:
        name: L1 Access Latency
        chips: gfx908, gfx90a, gfx950
        unit: cycles
        formula: TCP_TCP_LATENCY_sum / TCP_TA_TCP_STATE_READ_sum
        about: Time that a vector memory instruction spends in L1, misses included.
      l1.l2_read_latency:
        name: L1-L2 Read Latency
        chips: gfx908, gfx90a, gfx950
        unit: cycles
        formula: TCP_TCC_READ_REQ_LATENCY_sum / (TCP_TCC_READ_REQ_sum + TCP_TCC_ATOMIC_WITH_RET_REQ_sum)
        about: Time from a read, or an atomic that returns a value, leaving L1 to its data coming back.
      l1.l2_write_latency:
        name: L1-L2 Write Latency
        chips: gfx908, gfx90a, gfx950
        unit: cycles
        formula: TCP_TCC_WRITE_REQ_LATENCY_sum / (TCP_TCC_WRITE_REQ_sum + TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum)
        about: Time from a write, or an atomic that returns nothing, leaving L1 to its acknowledgement.

  - id: 4
    title: L1D - L2 Transactions
    unit: requests
    metrics:
      l1.nc_reads:
        name: NC - Read
        formula: TCP_TCC_NC_READ_REQ_sum / $denom
        about: Reads from L2 of memory that is cached without being kept coherent (NC).
      l1.uc_reads:
        name: UC - Read
        formula: TCP_TCC_UC_READ_REQ_sum / $denom
        about: Reads through L2 of uncached memory (UC), such as fine-grained host allocations.
      l1.cc_reads:
        name: CC - Read
        formula: TCP_TCC_CC_READ_REQ_sum / $denom
        about: Reads from L2 of memory that is cached coherently (CC).
      l1.rw_reads:
        name: RW - Read
        formula: TCP_TCC_RW_READ_REQ_sum / $denom
        about: Reads from L2 of memory that is cached for reading and writing (RW).
      l1.rw_writes:
        name: RW - Write
        formula: TCP_TCC_RW_WRITE_REQ_sum / $denom
        about: Writes to L2 of memory that is cached for reading and writing (RW).
      l1.nc_writes:
        name: NC - Write
        formula: TCP_TCC_NC_WRITE_REQ_sum / $denom
        about: Writes to L2 of memory that is cached without being kept coherent (NC).
      l1.uc_writes:
        name: UC - Write
        formula: TCP_TCC_UC_WRITE_REQ_sum / $denom
        about: Writes through L2 to uncached memory (UC).
      l1.cc_writes:
        name: CC - Write
        formula: TCP_TCC_CC_WRITE_REQ_sum / $denom
        about: Writes to L2 of memory that is cached coherently (CC).
      l1.nc_atomics:
        name: NC - Atomic
        formula: TCP_TCC_NC_ATOMIC_REQ_sum / $denom
        about: Atomics on memory that is cached without being kept coherent (NC).
      l1.uc_atomics:
        name: UC - Atomic
        formula: TCP_TCC_UC_ATOMIC_REQ_sum / $denom
        about: Atomics on uncached memory (UC). They go out to the fabric, and are slow.
      l1.cc_atomics:
        name: CC - Atomic
        formula: TCP_TCC_CC_ATOMIC_REQ_sum / $denom
        about: Atomics on memory that is cached coherently (CC).
      l1.rw_atomics:
        name: RW - Atomic
        formula: TCP_TCC_RW_ATOMIC_REQ_sum / $denom
        about: Atomics on memory that is cached for reading and writing (RW).

  - id: 5
    title: L1 Unified Translation Cache (UTCL1)
    unit: requests
    metrics:
      tlb.requests:
        name: Req
        formula: TCP_UTCL1_REQUEST_sum / $denom
        about: Addresses that L1 asked its TLB to translate.
      tlb.in_flight:
        name: Inflight Req
        chips: gfx950
        formula: TCP_CLIENT_UTCL1_INFLIGHT_sum / $denom
        about: Translations in flight, added over cycles. Divide by the requests for their latency.
      tlb.hit_rate:
        name: Hit Ratio
        unit: "%"
        formula: 100 * TCP_UTCL1_TRANSLATION_HIT_sum / TCP_UTCL1_REQUEST_sum
        about: Share of translations that the first-level TLB held. Accesses spread over many pages lower it.
      tlb.hits:
        name: Hits
        formula: TCP_UTCL1_TRANSLATION_HIT_sum / $denom
        about: Translations that the first-level TLB held.
      tlb.misses:
        name: Translation Misses
        formula: TCP_UTCL1_TRANSLATION_MISS_sum / $denom
        about: Translations that had to go to the second-level TLB.
      tlb.duplicate_misses:
        name: Misses under Translation Miss
        chips: gfx950
        formula: TCP_UTCL1_TRANSLATION_MISS_UNDER_MISS_sum / $denom
        about: Translations that missed while an earlier miss was still outstanding.
      tlb.permission_misses:
        name: Permission Misses
        formula: TCP_UTCL1_PERMISSION_MISS_sum / $denom
        about: Translations that found their page without the permission that they needed. Normally zero.

  - id: 6
    title: L1D Addr Translation Stalls
    chips: gfx950
    unit: cycles
    metrics:
      tlb.full_stall_cycles:
        name: Cache Full Stall
        formula: TCP_UTCL1_STALL_INFLIGHT_MAX_sum / $denom
        about: Time that the TLB had as many translations in flight as it can track.
      tlb.miss_stall_cycles:
        name: Cache Miss Stall
        formula: TCP_UTCL1_STALL_MULTI_MISS_sum / $denom
        about: Time lost because several translations missed at once.
      tlb.serialization_stall_cycles:
        name: Serialization Stall
        formula: TCP_UTCL1_SERIALIZATION_STALL_sum / $denom
        about: Time lost because translations had to go through the TLB one by one.
      tlb.thrashing_stall_cycles:
        name: Thrashing Stall
        formula: TCP_UTCL1_THRASHING_STALL_sum / $denom
        about: Time that the TLB held back requests so as not to evict entries still in use.
      tlb.latency_fifo_stall_cycles:
        name: Latency FIFO Stall
        formula: TCP_UTCL1_LFIFO_FULL_sum / $denom
        about: Time that the queue of requests waiting for a translation was full.
      tlb.not_resident_stall_cycles:
        name: Resident Page Full Stall
        formula: TCP_UTCL1_STALL_LFIFO_NO_RES_sum / $denom
        about: Time that the oldest waiting request still had no translation.
      tlb.credit_stall_cycles:
        name: UTCL2 Stall
        formula: TCP_UTCL1_STALL_UTCL2_REQ_OUT_OF_CREDITS_sum / $denom
        about: Time that the second-level TLB could not take another miss.
