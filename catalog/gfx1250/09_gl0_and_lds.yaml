# GL0 and the LDS are one block of each WGP (VMW), with two ports. "Busy time" below is that block's,
# whichever of the two it is serving. UTCL0 is its first-level TLB.
chips: gfx1250
panel: {id: 9, title: GL0 Cache and LDS, alias: gl0}

terms:
  # The LDS's load, store and atomic counters run even in kernels that have no LDS instruction.
  lds_used: 1 if TX_VMW_LDS_INPUT_ACTIVE_sum > 0 else 0

tables:
  - id: 1
    title: WGP Cache Utilization (LDS + GL0)
    metrics:
      l1.utilization:
        name: Utilization
        unit: "%"
        formula: 100 * gl0_busy_cycles / cu_cycles
        about: Share of the time that GL0 or the LDS had requests in hand. The stall rates below are shares of this time.

  - id: 2
    title: Cache Requests
    unit: requests
    metrics:
      l1.requests:
        name: Total Requests
        formula: TX_VMW_REQ_sum / $denom
        about: Requests to GL0. Many for each memory instruction mean that its lanes are scattered.
      l1.reads:
        name: Total Requests - Read
        formula: TX_VMW_REQ_READ_sum / $denom
        about: Read requests to GL0.
      l1.writes:
        name: Total Requests - Write
        formula: TX_VMW_REQ_WRITE_sum / $denom
        about: Write requests to GL0.
      l1.address_stall:
        name: Request Stall Rate
        unit: "%"
        formula: 100 * TX_VMW_VMW_VCA_REQ_STALL_sum / gl0_clocked_cycles
        about: Share of its clocked time that GL0 refused requests from the address unit.
      l1.latency:
        name: Request Latency
        unit: cycles
        formula: TX_VMW_VMW_LATENCY_sum / TX_VMW_REQ_sum
        about: Time that a request spends in GL0, misses included.
      l1.sectors:
        name: Total Requests - Sectors
        unit: sectors
        formula: TX_VMW_SECTORS_sum / $denom
        about: Sectors that requests touch. Few for each request mean that lines are used only in part.
      l1.read_sectors:
        name: Total Requests - Sector Reads
        unit: sectors
        formula: TX_VMW_SECTORS_READ_sum / $denom
        about: Sectors that reads touch.
      l1.write_sectors:
        name: Total Requests - Sector Writes
        unit: sectors
        formula: TX_VMW_SECTORS_WRITE_sum / $denom
        about: Sectors that writes touch.

  - id: 3
    title: Cache Lookup
    unit: "%"
    metrics:
      l1.hit_rate:
        name: Cache Lookup Hit Rate
        formula: 100 * (TX_VMW_REQ_sum - TX_VMW_REQ_MISS_sum) / TX_VMW_REQ_sum
        about: Share of GL0 requests that did not miss.
      l1.sector_hit_rate:
        name: Cache Sector Lookup Hit Rate
        formula: 100 * (TX_VMW_SECTORS_sum - TX_VMW_SECTOR_MISS_sum) / TX_VMW_SECTORS_sum
        about: Share of the sectors asked of GL0 that it held. It weighs hits by their size.
      l1.capacity_stall:
        name: Cache Capacity Stall Rate
        formula: 100 * TX_VMW_ALLOC_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that a miss found no line free to replace.
      l1.conflict_stall:
        name: Cache Total Conflict Stall Rate
        formula: 100 * TX_VMW_TOTAL_CONFLICT_STALLS_sum / gl0_busy_cycles
        about: Share of the busy time lost to conflicts of any kind. Strides of a power of two cause them.
      l1.latency_fifo_stall:
        name: Latency FIFO Stall Rate
        formula: 100 * TX_VMW_LFIFO_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that GL0 had as many accesses in flight as it can track.
      l1.request_fifo_stall:
        name: GL1 Memory Request FIFO Stall Rate
        formula: 100 * TX_VMW_MEM_REQ_FIFO_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that the queue of requests to GL1 was full.
      l1.gl1_data_stall:
        name: Return Queue Pending Stall Rate
        formula: 100 * TX_VMW_GL1_PENDING_STALL_sum / gl0_busy_cycles
        about: Share of the busy time spent waiting for data that GL0 had asked GL1 for.
      l1.read_return_stall:
        name: Cache Write Stall Rate - GL1 Read Return
        formula: 100 * TX_VMW_GL1_VMW_RDRET_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that a write into GL0 waited for returning read data.
      l1.read_tag_stall:
        name: Set Conflict Stall Rate - Cache Read
        formula: 100 * TX_VMW_READ_SETCONFLICT_STALL_sum / gl0_busy_cycles
        about: Share of the busy time lost to loads that met in one set.
      l1.write_tag_stall:
        name: Set Conflict Stall Rate - Cache Write
        formula: 100 * TX_VMW_WRITE_SETCONFLICT_STALL_sum / gl0_busy_cycles
        about: Share of the busy time lost to stores that met in one set.
      l1.atomic_tag_stall:
        name: Set Conflict Stall Rate - Atomics
        formula: 100 * TX_VMW_ATOMIC_SETCONFLICT_STALL_sum / gl0_busy_cycles
        about: Share of the busy time lost to atomics that met in one set.
      l1.read_bank_stall:
        name: Cache RAM Bank Conflict Stall Rate - Read
        formula: 100 * TX_VMW_READ_DATACONFLICT_STALL_sum / gl0_busy_cycles
        about: Share of the busy time lost to loads whose data lay in one bank.
      l1.write_bank_stall:
        name: Cache RAM Bank Conflict Stall Rate - Write
        formula: 100 * TX_VMW_WRITE_DATACONFLICT_STALL_sum / gl0_busy_cycles
        about: Share of the busy time lost to stores whose data lay in one bank.
      l1.segment_stall:
        name: Segment Conflict Stall Rate - Cache
        formula: 100 * TX_VMW_CROSS_PORT_SEGMENT_CONFLICT_VC_STALLED_CYCLES_sum / gl0_busy_cycles
        about: Share of the busy time that a GL0 access waited because the other port was using its segment of memory.

  - id: 4
    title: LDS Accesses
    unit: "%"
    metrics:
      lds.utilization:
        name: LDS Utilization
        formula: 100 * TX_VMW_LDS_INPUT_ACTIVE_sum / gl0_busy_cycles
        about: Share of the busy time of GL0 and the LDS that went to LDS accesses, conflicts included.
      lds.load_utilization:
        name: LDS Utilization - Load
        formula: 100 * lds_used * TX_VMW_LDS_ACTIVE_LOAD_CNT_sum / gl0_busy_cycles
        about: Share of the busy time spent on LDS loads. Its counter sees other traffic too, so take it as an upper bound.
      lds.store_utilization:
        name: LDS Utilization - Store
        formula: 100 * lds_used * TX_VMW_LDS_ACTIVE_STORE_CNT_sum / gl0_busy_cycles
        about: Share of the busy time spent on LDS stores. Its counter sees other traffic too, so take it as an upper bound.
      lds.atomic_utilization:
        name: LDS Utilization - Atomics
        formula: 100 * lds_used * TX_VMW_LDS_ACTIVE_ATOMIC_CNT_sum / gl0_busy_cycles
        about: Share of the busy time spent on LDS atomics. Its counter sees other traffic too, so take it as an upper bound.
      lds.bank_conflict_stall:
        name: LDS Bank Conflict Stall Rate
        formula: 100 * TX_VMW_LDS_BANK_CONFLICT_sum / gl0_busy_cycles
        about: Share of the busy time lost because lanes addressed different words of one bank. Pad or swizzle the tile.
      lds.load_conflict_stall:
        name: LDS Bank Conflict Stall Rate - Read
        formula: 100 * TX_VMW_LDS_BANKCONF_LOAD_CNT_sum / gl0_busy_cycles
        about: Share of the busy time lost to bank conflicts of loads.
      lds.store_conflict_stall:
        name: LDS Bank Conflict Stall Rate - Write
        formula: 100 * TX_VMW_LDS_BANKCONF_STORE_CNT_sum / gl0_busy_cycles
        about: Share of the busy time lost to bank conflicts of stores.
      lds.atomic_conflict_stall:
        name: LDS Bank Conflict Stall Rate - Atomic
        formula: 100 * TX_VMW_LDS_BANKCONF_ATOMIC_CNT_sum / gl0_busy_cycles
        about: Share of the busy time lost to bank conflicts of atomics.
      lds.address_conflict_stall:
        name: LDS Address Conflict Stall Rate
        formula: 100 * TX_VMW_LDS_ADDR_CONFLICT_sum / gl0_busy_cycles
        about: Share of the busy time lost because lanes updated the same address, as atomics on one counter do.
      lds.segment_stall:
        name: Segment Conflict Stall Rate - LDS
        formula: 100 * TX_VMW_CROSS_PORT_SEGMENT_CONFLICT_LDS_STALLED_CYCLES_sum / gl0_busy_cycles
        about: Share of the busy time that an LDS access waited because the other port was using its segment of memory.
      lds.stall:
        name: LDS Stall Rate
        formula: 100 * TX_VMW_LDS_LDS_EXECUTION_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that the LDS's pipeline was stalled.

  - id: 5
    title: Set-Slot Dynamics
    unit: "%"
    metrics:
      l1.slot_replacement_rate:
        name: Slot Replacement Rate
        formula: 100 * TX_VMW_SLOT_REPLACEMENT_sum / gl0_busy_cycles
        about: Share of the busy cycles in which a lookup had to bring its set into a slot, in place of another.
      l1.slot_hit_rate:
        name: Slot Hit Rate
        formula: 100 * TX_VMW_SLOT_HIT_sum / gl0_busy_cycles
        about: Share of the busy cycles, not of lookups, in which a lookup found its set already in a slot.
      l1.same_port_set_stall:
        name: Set Conflict Stall - Same Port
        formula: 100 * TX_VMW_SET_CONFLICT_STALL_SAME_PORT_sum / gl0_busy_cycles
        about: Share of the busy time lost to lookups from one port that met in one set.
      l1.same_port_slot_stall:
        name: Slot Replacement Stall - Same Port
        formula: 100 * TX_VMW_SLOT_STALL_SAME_PORT_sum / gl0_busy_cycles
        about: Share of the busy time that a lookup waited for a slot that its own port was using.
      l1.cross_port_slot_stall:
        name: Slot Replacement Stall - Cross Port
        formula: 100 * TX_VMW_SLOT_STALL_CROSS_PORT_sum / gl0_busy_cycles
        about: Share of the busy time that a lookup waited for a slot that the other port was using.

  - id: 6
    title: GL0-GL1 Interface - Requests and Bandwidth
    unit: requests
    metrics:
      l1.gl1_reads:
        name: GL0-GL1 Read Requests
        formula: TX_VMW_GL1_REQ_READ_sum / $denom
        about: Reads that missed in GL0 and went on to GL1.
      l1.gl1_read_bw:
        name: GL0-GL1 Read Bandwidth
        unit: GB/s
        formula: >-
          (64 * TX_VMW_GL1_REQ_READ_64B_sum + 128 * TX_VMW_GL1_REQ_READ_128B_sum
          + 256 * TX_VMW_GL1_READ_REQ_256B_sum) / duration
        about: Bytes that GL0 reads through GL1.
      l1.gl1_writes:
        name: GL0-GL1 Write Requests
        formula: TX_VMW_GL1_REQ_WRITE_sum / $denom
        about: Writes that GL0 passed on to GL1.
      l1.gl1_write_bw:
        name: GL0-GL1 Write Bandwidth
        unit: GB/s
        formula: (128 * TX_VMW_GL1_WRITE_REQ_128B_sum + 256 * TX_VMW_GL1_WRITE_REQ_256B_sum) / duration
        about: Bytes that GL0 writes through GL1, in requests of 128 and 256 bytes.
      l1.gl1_returning_atomics:
        name: GL0-GL1 Atomic Requests - With Return
        formula: TX_VMW_GL1_REQ_ATOMIC_WITH_RET_sum / $denom
        about: Atomics passed on to GL1 that return the old value.
      l1.gl1_posted_atomics:
        name: GL0-GL1 Atomic Requests - Without Return
        formula: TX_VMW_GL1_REQ_ATOMIC_WITHOUT_RET_sum / $denom
        about: Atomics passed on to GL1 that return nothing.
      l1.gl1_cluster_requests:
        name: GL0-GL1 Cluster Request
        formula: TX_VMW_GL1_CLUSTER_REQ_sum / $denom
        about: Reads that GL1 may merge with those of the cluster's other workgroups.
      l1.prefetches:
        name: GL0-GL1 Prefetch Request - CU Scope
        formula: TX_VMW_GL1_REQ_CU_PREFETCH_sum / $denom
        about: Prefetches that bring data all the way to the WGP.
      l1.l2_prefetches:
        name: GL0-GL1 Prefetch Request - GL2 Scope
        formula: TX_VMW_GL1_REQ_L2_PREFETCH_sum / $denom
        about: Prefetches that bring data only as far as GL2.

  - id: 7
    title: GL0-GL1 Interface - Latency
    unit: cycles
    metrics:
      l1.gl1_read_latency:
        name: GL0-GL1 Read Latency
        formula: TX_VMW_GL1_READ_LATENCY_sum / TX_VMW_GL1_REQ_READ_sum
        about: Time from a read leaving GL0 to its data coming back.
      l1.gl1_write_latency:
        name: GL0-GL1 Write Latency
        formula: TX_VMW_GL1_WRITE_LATENCY_sum / TX_VMW_GL1_REQ_WRITE_sum
        about: Time from a write leaving GL0 to its acknowledgement.
      l1.gl1_cluster_latency:
        name: GL0-GL1 Cluster Request Latency
        formula: TX_VMW_GL1_CLUSTER_LATENCY_sum / TX_VMW_GL1_CLUSTER_REQ_sum
        about: Time that a cluster read takes, the wait for the other workgroups included.

  - id: 8
    title: GL0-GL1 Interface - Stalls
    unit: "%"
    metrics:
      l1.gl1_request_stall:
        name: GL0-GL1 Request Stall
        formula: 100 * TX_VMW_GL1_VMW_BACK_PRESSURE_sum / gl0_busy_cycles
        about: Share of the busy time that GL1 could not take the next request. High values mean that a lower level is saturated.
      l1.fill_read_stall:
        name: GL0 Cache RAM Read Stall by GL1 Write
        formula: 100 * TX_VMW_GL1_GRANT_READ_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that a read of GL0 waited because traffic with GL1 had its memory.
      l1.fill_write_stall: {name: GL0 Cache RAM Write Stall by GL1 Return, is: l1.read_return_stall}

  - id: 9
    title: GL0-UTCL0 Interface
    metrics:
      tlb.requests:
        name: UTCL0 Requests
        unit: requests
        formula: TX_VMW_UTCL0_REQUEST_sum / $denom
        about: Addresses that GL0 asked its TLB to translate.
      tlb.thrashing_stall:
        name: UTCL0 Thrash Stall Rate
        unit: "%"
        formula: 100 * TX_VMW_UTCL0_STALL_THRASHING_STALL_sum / gl0_busy_cycles
        about: Share of the busy time that the TLB held back requests so as not to evict entries still in use.

  - id: 10
    title: UTCL0-UTCL1 Interface
    unit: requests
    metrics:
      tlb.misses:
        name: UTCL0-UTCL1 Requests
        formula: TX_VMW_UTCL0_UTCL1_REQUEST_sum / $denom
        about: Translations that had to go to the second-level TLB, UTCL1.
      tlb.retries:
        name: UTCL0-UTCL1 Requests - Internal Retry
        formula: TX_VMW_UTCL0_INTERNAL_RETRY_REQ_sum / $denom
        about: Translations that the TLB had to ask for again.
      tlb.returns:
        name: UTCL0-UTCL1 Returns
        formula: TX_VMW_UTCL0_UTCL1_RETURN_sum / $denom
        about: Answers that came back from UTCL1.
      tlb.permission_faults:
        name: UTCL0-UTCL1 Returns - Permission Fault
        formula: TX_VMW_UTCL0_UTCL1_PERM_FAULT_sum / $denom
        about: Answers that refused the access. Normally zero.
      tlb.retry_faults:
        name: UTCL0-UTCL1 Returns - XNACK Retry
        formula: TX_VMW_UTCL0_UTCL1_XNACK_RETRY_FAULT_sum / $denom
        about: Page faults after which the access is tried again, as when managed memory migrates. Prefetch it first.
      tlb.partial_resident_faults:
        name: UTCL0-UTCL1 Returns - Partial Resident Fault
        formula: TX_VMW_UTCL0_UTCL1_XNACK_PRT_FAULT_sum / $denom
        about: Accesses to the unmapped part of a sparse allocation.
      tlb.fatal_faults:
        name: UTCL0-UTCL1 Returns - No Retry Fault
        formula: TX_VMW_UTCL0_UTCL1_XNACK_NO_RETRY_FAULT_sum / $denom
        about: Page faults that cannot be retried. Any at all suggest a bad address.
      tlb.miss_latency:
        name: UTCL1 Request Latency
        unit: cycles
        formula: TX_VMW_UTCL0_UTCL1_INFLIGHT_sum / TX_VMW_UTCL0_UTCL1_REQUEST_sum
        about: Time that a miss in the first-level TLB takes to be answered.
      tlb.credit_stall:
        name: UTCL1 Request Stall
        unit: "%"
        formula: 100 * TX_VMW_UTCL0_STALL_UTCL1_REQ_OUT_OF_CREDITS_sum / gl0_busy_cycles
        about: Share of the busy time that UTCL1 could not take another miss.

  - id: 11
    title: UTCL0 Lookup
    unit: "%"
    metrics:
      tlb.hit_rate:
        name: UTCL0 Lookup Hit Rate
        formula: 100 * TX_VMW_UTCL0_TRANSLATION_HIT_sum / TX_VMW_UTCL0_REQUEST_sum
        about: Share of translations that the first-level TLB held. Accesses spread over many pages lower it.
      tlb.duplicate_miss_rate:
        name: UTCL0 Lookup Hit-on-Miss Rate
        formula: 100 * TX_VMW_UTCL0_MISS_UNDER_MISS_sum / TX_VMW_UTCL0_REQUEST_sum
        about: Share of translations that waited for an entry already on its way.
      tlb.latency:
        name: UTCL0 Lookup Latency
        unit: cycles
        formula: TX_VMW_UTCL0_INFLIGHT_sum / TX_VMW_UTCL0_REQUEST_sum
        about: Time that a translation takes, misses included.
      tlb.latency_fifo_stall:
        name: UTCL0 LFIFO Full Stall
        formula: 100 * TX_VMW_UTCL0_LFIFO_FULL_sum / gl0_busy_cycles
        about: Share of the busy time that the queue of requests waiting for a translation was full.
      tlb.full_stall:
        name: UTCL0 Max Inflight Stall
        formula: 100 * TX_VMW_UTCL0_STALL_INFLIGHT_MAX_sum / gl0_busy_cycles
        about: Share of the busy time that the TLB had as many translations in flight as it can track.
      tlb.miss_fifo_stall:
        name: UTCL0 Miss FIFO Stall
        formula: 100 * TX_VMW_UTCL0_STALL_MISSFIFO_FULL_sum / gl0_busy_cycles
        about: Share of the busy time that the TLB's queue of misses was full.
      tlb.not_resident_stall:
        name: UTCL0 LFIFO Not-Present Stall
        formula: 100 * TX_VMW_UTCL0_STALL_LFIFO_NOT_RES_sum / gl0_busy_cycles
        about: Share of the busy time that the oldest waiting request still had no translation.
