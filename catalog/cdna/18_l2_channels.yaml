# Addresses are interleaved over the channels of L2. A stride that matches the interleave sends all
# accesses to a few channels, and only these tables show it.
chips: cdna
panel: {id: 18, title: L2 Cache (per Channel), alias: l2_per_channel}

tables:
  - id: 1
    title: Aggregate Stats (All channels)
    metrics:
      l2_channel.overall_hit_rate: {name: L2 Cache Hit Rate, is: l2.hit_rate}

  - id: 2
    title: L2 Cache Hit Rate (pct)
    each: $total_l2_chan
    metrics:
      l2_channel.hit_rate:
        name: Hit Rate
        unit: "%"
        formula: 100 * TCC_HIT[i] / (TCC_HIT[i] + TCC_MISS[i])
        about: Share of one channel's lookups that found their line.

  - id: 3
    title: L2 Requests (per normUnit)
    each: $total_l2_chan
    metrics:
      l2_channel.requests:
        name: Requests
        unit: requests
        formula: TCC_REQ[i] / $denom
        about: Requests to one channel. If a few take most of them, pad the arrays to change the stride.

  - id: 4
    title: L2 Requests (per normUnit)
    each: $total_l2_chan
    metrics:
      l2_channel.requests_by_kind:
        name: Requests
        unit: requests
        columns:
          read: TCC_READ[i] / $denom
          write: TCC_WRITE[i] / $denom
          atomic: TCC_ATOMIC[i] / $denom
        about: Reads, writes and atomics that one channel receives. Atomics on one address all land in one channel.

  - id: 5
    title: L2-Fabric Requests (per normUnit)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_requests:
        name: Fabric Requests
        unit: requests
        columns:
          read: TCC_EA0_RDREQ[i] / $denom
          write: TCC_EA0_WRREQ[i] / $denom
          atomic: TCC_EA0_ATOMIC[i] / $denom
        about: Requests that one channel sends to the fabric. The writes include the atomics.

  - id: 6
    title: L2-Fabric Read Latency (Cycles)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_read_latency:
        name: Read Latency
        unit: cycles
        formula: TCC_EA0_RDREQ_LEVEL[i] / TCC_EA0_RDREQ[i]
        about: Time from a read leaving one channel to its data coming back.

  - id: 7
    title: L2-Fabric Write and Atomic Latency (Cycles)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_write_latency:
        name: Write and Atomic Latency
        unit: cycles
        formula: TCC_EA0_WRREQ_LEVEL[i] / TCC_EA0_WRREQ[i]
        about: Time from a write or an atomic leaving one channel to its acknowledgement.

  - id: 8
    title: L2-Fabric Atomic Latency (Cycles)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_atomic_latency:
        name: Atomic Latency
        unit: cycles
        formula: TCC_EA0_ATOMIC_LEVEL[i] / TCC_EA0_ATOMIC[i]
        about: Time from an atomic leaving one channel to its completion.

  - id: 9
    title: L2-Fabric Read Stall (Cycles per normUnit)
    chips: gfx950
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_read_stall_cycles:
        name: Read Stall
        unit: cycles
        columns:
          pcie: TCC_EA0_RDREQ_IO_CREDIT_STALL[i] / $denom
          if: TCC_EA0_RDREQ_GMI_CREDIT_STALL[i] / $denom
          hbm: TCC_EA0_RDREQ_DRAM_CREDIT_STALL[i] / $denom
        about: Time that one channel's reads waited for PCIe, for an Infinity Fabric link (if) or for HBM.

  - id: 10
    title: L2-Fabric Write and Atomic Stall (Cycles per normUnit)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_write_stall_cycles:
        name: Write and Atomic Stall
        unit: cycles
        columns:
          pcie: {chips: gfx950, formula: "TCC_EA0_WRREQ_IO_CREDIT_STALL[i] / $denom"}
          if: {chips: gfx950, formula: "TCC_EA0_WRREQ_GMI_CREDIT_STALL[i] / $denom"}
          hbm: {chips: gfx950, formula: "TCC_EA0_WRREQ_DRAM_CREDIT_STALL[i] / $denom"}
          starve: TCC_TOO_MANY_EA_WRREQS_STALL[i] / $denom
        about: >-
          Time that one channel's writes waited because it had as many outstanding as it may (starve). MI350
          also counts the waits for PCIe, for an Infinity Fabric link (if) and for HBM.

  - id: 12
    title: L2-Fabric (128B read requests per normUnit)
    each: $total_l2_chan
    metrics:
      l2_channel.fabric_reads_128b:
        name: Read (128B)
        unit: requests
        formula: TCC_BUBBLE[i] / $denom
        about: One channel's TCC_BUBBLE count. That is its fabric reads of 128 bytes on MI300, and only there.
