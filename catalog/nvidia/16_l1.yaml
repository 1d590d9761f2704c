chips: nvidia
panel: {id: 16, title: L1 Cache, alias: l1}

terms:
  l1_l2_read_bytes: l1tex__m_xbar2l1tex_read_bytes.sum
  l1_l2_write_bytes: l1tex__m_l1tex2xbar_write_bytes.sum

tables:
  - id: 1
    title: L1 Cache
    metrics:
      l1.throughput:
        name: L1 Throughput
        unit: "%"
        formula: weighted(l1_busy, duration)
        about: Load of the busiest part of L1, which also holds shared memory, over the time that it was active.
      l1.hit_rate:
        name: L1 Hit Rate
        unit: "%"
        formula: weighted(l1tex__t_sector_hit_rate.pct, either(l1_sectors, duration))
        about: Share of the 32-byte sectors looked up in L1 that were there.
      l1.bw:
        name: L1 Bandwidth
        unit: GB/s
        formula: 32 * l1_sectors / duration
        about: Bytes looked up in L1, at a whole sector for each lookup. Shared memory is not counted.
      l1.l2_read_bw:
        name: L2 to L1
        unit: GB/s
        formula: l1_l2_read_bytes / duration
        about: Data that arrives at the SMs from L2, and from other SMs of a cluster.
      l1.l2_write_bw:
        name: L1 to L2
        unit: GB/s
        formula: l1_l2_write_bytes / duration
        about: Data that the SMs send to L2, and to other SMs of a cluster.
      l1.l2_bw:
        name: L1-L2 Bandwidth
        unit: GB/s
        formula: (l1_l2_read_bytes + l1_l2_write_bytes) / duration
        about: Traffic between L1 and L2, both ways.

  - id: 2
    title: Access Pattern
    metrics:
      l1.sector_efficiency:
        name: Coalescing
        unit: "%"
        formula: 100 * memory_l2_theoretical_sectors_global_ideal / memory_l2_theoretical_sectors_global
        about: The sectors that global accesses would touch if each warp's addresses were adjacent, out of those that they did.
      l1.sectors_per_load:
        name: Sectors per Global Load
        unit: sectors
        formula: global_load_sectors / l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
        about: Adjacent threads touch 4 sectors with 4 bytes each, and 16 with 16 bytes each. Scattered ones touch 32.
      l1.sectors_per_store:
        name: Sectors per Global Store
        unit: sectors
        formula: global_store_sectors / l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
        about: As for loads.
      l1.local_share:
        name: Local Memory Share
        unit: "%"
        formula: 100 * local_sectors / (local_sectors + global_load_sectors + global_store_sectors)
        about: Share of loaded and stored sectors that are spilled registers, the stack or indexed local arrays.
