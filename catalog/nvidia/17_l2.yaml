chips: nvidia
panel: {id: 17, title: L2 Cache and DRAM, alias: l2}

tables:
  - id: 1
    title: L2 Cache
    metrics:
      l2.throughput:
        name: L2 Throughput
        unit: "%"
        formula: weighted(l2_busy, duration)
        about: Load of the busiest part of L2.
      l2.hit_rate:
        name: L2 Hit Rate
        unit: "%"
        formula: weighted(lts__t_sector_hit_rate.pct, either(l2_sectors, duration))
        about: Share of the 32-byte sectors looked up in L2 that were there. Writes count as hits.
      l2.read_hit_rate:
        name: L2 Read Hit Rate
        unit: "%"
        formula: >-
          weighted(lts__t_sector_op_read_hit_rate.pct,
          either(lts__t_sectors_op_read.sum, lts__t_sectors_srcunit_tex_op_read.sum, duration))
        about: The same for reads alone, which shows whether data is used again.
      l2.bw:
        name: L2 Bandwidth
        unit: GB/s
        formula: 32 * l2_sectors / duration
        about: Bytes looked up in L2, at a whole sector for each lookup.

  - id: 2
    title: DRAM
    metrics:
      hbm.throughput:
        name: DRAM Throughput
        unit: "%"
        formula: weighted(dram_busy, duration)
        about: Share of the time that device memory was transferring data.
      hbm.bw:
        name: DRAM Bandwidth
        unit: GB/s
        formula: dram_gbs
        peak: hbm.peak_bw
        about: Data read from and written to device memory.
      fabric.read_bw:
        name: DRAM Read Bandwidth
        unit: GB/s
        formula: either(weighted(dram__bytes_read.sum.per_second / 1e9, duration), dram_read_bytes / duration)
        peak: hbm.peak_bw
        about: Data that L2 reads from device memory.
      fabric.write_bw:
        name: DRAM Write Bandwidth
        unit: GB/s
        formula: either(weighted(dram__bytes_write.sum.per_second / 1e9, duration), dram_write_bytes / duration)
        peak: hbm.peak_bw
        about: Data that L2 writes to device memory. What a short kernel writes may still be in L2 when it ends.
      hbm.peak_bw:
        name: Peak Bandwidth
        unit: GB/s
        formula: weighted(dram_peak_gbs, duration)
        about: The most that device memory can move at its clock.
      hbm.bytes:
        name: Traffic
        unit: bytes
        formula: hbm_bytes / $denom
        about: Bytes read and written. Where the export has no counts, it is the rate times the duration.
      hbm.read_bytes:
        name: Read
        unit: bytes
        formula: dram_read_bytes / $denom
        about: Bytes read from device memory.
      hbm.write_bytes:
        name: Written
        unit: bytes
        formula: dram_write_bytes / $denom
        about: Bytes written to device memory.
