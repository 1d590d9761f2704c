# On this chip UTCL1 is the second-level TLB, between each WGP's UTCL0 (panel 9) and UTCL2.
chips: gfx1250
panel: {id: 16, title: UTCL1 (Translation Cache L1), alias: utcl1}

tables:
  - id: 1
    title: UTCL1 Metrics
    unit: requests
    metrics:
      tlb2.requests:
        name: Total Requests from UTCL0
        formula: UTCL1_REQS_sum / $denom
        about: Translations that the first-level TLBs missed and asked of UTCL1.
      tlb2.returns:
        name: Total Returns to UTCL0
        formula: UTCL1_RTNS_sum / $denom
        about: Answers that UTCL1 sent back.
      tlb2.hit_rate:
        name: UTCL1 Lookup Hit Rate
        unit: "%"
        formula: 100 * UTCL1_HITS_sum / UTCL1_REQS_sum
        about: Share of its translations that UTCL1 held. If this is low too, the kernel touches too many pages at once.
      tlb2.misses:
        name: UTCL1-UTCL2 Requests
        formula: UTCL1_UTCL2_REQS_sum / $denom
        about: Translations that had to go on to UTCL2.
      tlb2.miss_returns:
        name: UTCL1-UTCL2 Returns
        formula: UTCL1_UTCL2_RET_CNT_sum / $denom
        about: Answers that came back from UTCL2.
      tlb2.miss_latency:
        name: UTCL1-UTCL2 Request Latency
        unit: cycles
        formula: UTCL1_UTCL2_REQS_OUTSTANDING_sum / UTCL1_UTCL2_REQS_sum
        about: Time that a miss in UTCL1 takes to be answered, any walk of the page table included.
      tlb2.credit_stall:
        name: UTCL1-UTCL2 Request Stall Rate
        unit: "%"
        formula: 100 * UTCL1_STALL_UTCL2_CREDITS_sum / UTCL1_XLAT_REQ_BUSY_sum
        about: Share of UTCL1's busy time that UTCL2 could not take another miss.
      tlb2.miss_fifo_stall:
        name: UTCL1 Miss Handler FIFO Full Rate
        unit: "%"
        formula: 100 * UTCL1_STALL_MH_FULL_sum / UTCL1_XLAT_REQ_BUSY_sum
        about: Share of UTCL1's busy time that its queue of misses was full.
