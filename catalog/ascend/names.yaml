# What `kernscope catalog check` accepts in formulas: the names that the readers give their counters.
chips: ascend

counter_patterns: [aic_*, aiv_*, block_*, core_aic_*, core_aiv_*, stall_*, hbm_read_bytes, hbm_write_bytes,
                   bandwidth_ns, wait_ns, clock_mhz, rated_mhz, ai_cpu, communication]
device_fields: [core_clk]
