# What `kernscope catalog check` accepts in formulas. Nsight Compute has thousands of metrics, so
# only their form is checked: UNIT__COUNTER, or one of those that it gathers from the source.
chips: nvidia

counter_patterns: [derived__*, device__*, dram__*, fbpa__*, fe__*, gcc__*, gpc__*, gpu__*, gr__*, idc__*,
                   l1tex__*, launch__*, ltc__*, lts__*, nvlrx__*, nvltx__*, pcie__*, profiler__*, sass__*,
                   sm__*, smsp__*, sys__*, tpc__*, inst_executed, thread_inst_executed*, memory_l1_*, memory_l2_*]
device_fields: [cu_per_gpu, simd_per_cu, max_waves_per_cu, wave_size, max_sclk, max_mclk, memory_bus_bits,
                memory_bytes, l2_cache_bytes]
