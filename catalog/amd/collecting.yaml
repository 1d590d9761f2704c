# What `kernscope profile` needs to know about AMD devices. The figures are rocprof-compute's (MIT).
chips: amd

# The names that sysinfo.csv and workload folders use, by PCI device id. Virtual GPUs have their own.
models:
  MI100: {series: MI100, ids: [29580]}
  MI210: {series: MI200, ids: [29711]}
  MI250: {series: MI200, ids: [29708]}
  MI250X: {series: MI200, ids: [29704]}
  MI300A_A0: {chips: gfx940, series: MI300, ids: [29856, 29876]}
  MI300X_A0: {chips: gfx941, series: MI300, ids: [29857, 29877]}
  MI300A_A1: {chips: gfx942, series: MI300, ids: [29856, 29876]}
  MI300X_A1: {chips: gfx942, series: MI300, ids: [29857, 29877]}
  MI300XHF: {series: MI300, ids: [29865, 29885]}
  MI308X: {series: MI300, ids: [29858, 29878]}
  MI308XHF: {series: MI300, ids: [29864, 29884]}
  MI325X: {series: MI300, ids: [29861, 29881]}
  MI350: {series: MI350, ids: [30112, 30128]}
  MI350P: {series: MI350, ids: [30120, 30136]}
  MI355: {series: MI350, ids: [30115, 30131]}
  MI358: {series: MI350, ids: [30114, 30130]}
  GFX1250: {series: GFX1250_SERIES, ids: [30145, 30161]}

# A chip's default method is the first that it has. `interval` is the default, in `unit`s.
pc_sampling:
  stochastic: {chips: "since_mi300, gfx1250", unit: cycles, interval: 1048576, least: 256, power_of_two: true}
  host_trap: {chips: "since_mi200, gfx1250", unit: time, interval: 512, least: 1} # microseconds
