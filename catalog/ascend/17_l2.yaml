chips: ascend
panel: {id: 17, title: Caches and GM, alias: l2}

terms:
  icache_miss_pct: >-
    either(100 * block_icache_misses / (block_icache_hits + block_icache_misses),
    weighted(either(max(aic_icache_miss_pct, aiv_icache_miss_pct), aic_icache_miss_pct, aiv_icache_miss_pct), duration))
  this_block_time: either(bandwidth_ns, block_ns[i])

tables:
  - id: 1
    title: L2 Cache and GM
    metrics:
      l2.hit_rate:
        name: Hit Rate
        unit: "%"
        formula: either(100 * l2_hits / (l2_hits + l2_misses), weighted(aic_l2_hit_pct, duration))
        about: Share of L2 lookups that found their line.
      l2.read_hit_rate:
        name: Read Hit Rate
        unit: "%"
        formula: 100 * l2_read_hits / (l2_read_hits + l2_read_misses)
        about: Share of reads that found their line. Data that is read only once must miss.
      l2.write_hit_rate:
        name: Write Hit Rate
        unit: "%"
        formula: 100 * l2_write_hits / (l2_write_hits + l2_write_misses)
        about: Share of writes that found their line.
      l2.hits:
        name: Hits
        unit: requests
        formula: l2_hits / $denom
        about: L2 lookups that found their line.
      l2.misses:
        name: Misses
        unit: requests
        formula: l2_misses / $denom
        about: L2 lookups that did not find their line.
      l2.bw:
        name: Bandwidth
        unit: GB/s
        formula: (l2_read_bytes + l2_write_bytes) / duration
        peak: l2_peak
        about: Bytes that all cores read and write through L2, which the vendor calls main memory traffic.
      l2.read_bw:
        name: Read Bandwidth
        unit: GB/s
        formula: l2_read_bytes / duration
        about: Bytes that all cores read, L2 hits included.
      l2.write_bw:
        name: Write Bandwidth
        unit: GB/s
        formula: l2_write_bytes / duration
        about: Bytes that all cores write.
      fabric.read_bw:
        name: GM Read BW
        unit: GB/s
        formula: hbm_read_bytes / duration
        peak: hbm_peak
        unbounded: true
        about: Bytes that L2 reads from device memory. Some boards have faster memory than the peak says.
      fabric.write_bw:
        name: GM Write BW
        unit: GB/s
        formula: hbm_write_bytes / duration
        peak: hbm_peak
        unbounded: true
        about: Bytes that L2 writes to device memory, as the profiler estimates them.
      hbm.bw:
        name: GM Bandwidth
        unit: GB/s
        formula: (hbm_read_bytes + hbm_write_bytes) / duration
        peak: hbm_peak
        unbounded: true
        about: Bytes that pass between L2 and device memory, in both directions.
      icache.hit_rate:
        name: Instruction Cache Hit Rate
        unit: "%"
        formula: 100 - icache_miss_pct
        about: Share of instruction fetches that hit. From the CSV files, it is that of the worse kind of core.

  - id: 2
    title: Blocks' L2 Lookups
    each: $block_count
    metrics:
      block.l2_hit_rate:
        name: Blocks' L2 Lookups
        unit: "%"
        formula: 100 * block_l2_hits[i] / (block_l2_hits[i] + block_l2_misses[i])
        about: Each block's hit rate, and its lookups.
        columns:
          hit_pct: {name: All, formula: block.l2_hit_rate}
          read_hit_pct: {name: Read, formula: "100 * block_l2_read_hits[i] / (block_l2_read_hits[i] + block_l2_read_misses[i])"}
          write_hit_pct: {name: Write, formula: "100 * block_l2_write_hits[i] / (block_l2_write_hits[i] + block_l2_write_misses[i])"}
          read_hits: {name: Read hits, unit: "", formula: "block_l2_read_hits[i]"}
          read_misses: {name: Read misses, unit: "", formula: "block_l2_read_misses[i]"}
          write_hits: {name: Write hits, unit: "", formula: "block_l2_write_hits[i]"}
          write_misses: {name: Write misses, unit: "", formula: "block_l2_write_misses[i]"}

  - id: 3
    title: Blocks' Traffic Between L2 and GM
    each: $block_count
    metrics:
      block.gm_bw:
        name: Blocks' Traffic Between L2 and GM
        unit: GB/s
        formula: block_gm_to_l2_bytes[i] / this_block_time
        about: As the file gives it. Files of 2024 count L2's hits here too. The main value is that of reads.
        columns:
          read_gbs: {name: GM>L2, formula: block.gm_bw}
          write_gbs: {name: L2>GM, formula: "block_l2_to_gm_bytes[i] / this_block_time"}
          read_requests: {name: Reads, unit: "", formula: "block_gm_to_l2_requests[i]"}
          write_requests: {name: Writes, unit: "", formula: "block_l2_to_gm_requests[i]"}

  - id: 4
    title: Blocks' Instruction Fetches
    each: $block_count
    metrics:
      block.icache_hit_rate:
        name: Blocks' Instruction Fetches
        unit: "%"
        formula: 100 * block_icache_hits[i] / (block_icache_hits[i] + block_icache_misses[i])
        about: Each block's hit rate in the instruction cache, and its lookups; or from the CSV files, each sub-core's rate.
        columns:
          hit_pct: {name: Hit rate, formula: block.icache_hit_rate}
          hits: {name: Hits, unit: "", formula: "block_icache_hits[i]"}
          misses: {name: Misses, unit: "", formula: "block_icache_misses[i]"}
          cube_hit_pct: {name: Cube, formula: "100 - aic_icache_miss_pct[i]"}
          vector0_hit_pct: {name: Vector 0, formula: "100 - aiv_icache_miss_pct[i * $vectors_per_block]"}
          vector1_hit_pct: {name: Vector 1, formula: "100 - aiv_icache_miss_pct[2 * i + 1] if $vectors_per_block == 2 else None"}
