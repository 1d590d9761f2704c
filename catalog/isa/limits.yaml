# What limits occupancy on each chip. docs/isa.md explains the fields and the arithmetic.
#
# AMD: LLVM's AMDGPU back end; the LDS granules are from LLVM (gfx9, gfx1250; pull request 208046 for
# gfx950) and Mesa (gfx10 to gfx12). NVIDIA: cuda_occupancy.h, and the launch bounds that ptxas accepts.
isa_chips:
  gfx900:
    isa: amdgpu
    wave_size: 64
    simds: 4
    max_waves: 10
    max_groups: 16
    max_group_size: 1024
    register_file: 256
    register_granule: 4
    max_registers: 256
    scalar_steps: {80: 10, 88: 9, 100: 8, 128: 7}
    scalar_reserved: 4
    shared_bytes: 65536
    shared_granule: 512
  gfx902: {like: gfx900}
  gfx904: {like: gfx900}
  gfx906: {like: gfx900}
  gfx908: {like: gfx900}
  gfx909: {like: gfx900}
  gfx90c: {like: gfx900}
  gfx90a: {like: gfx900, max_waves: 8, register_file: 512, register_granule: 8, max_registers: 512,
           accum_granule: 4}
  gfx940: {like: gfx942}
  gfx941: {like: gfx942}
  gfx942: {like: gfx90a, scalar_reserved: 6}
  gfx950: {like: gfx942, shared_bytes: 163840, shared_granule: 1280}

  # The unit is a work-group processor, which is two compute units, running wave32.
  gfx1030:
    isa: amdgpu
    wave_size: 32
    simds: 4
    compute_units: 2
    max_waves: 16
    max_groups: 32
    max_group_size: 1024
    register_file: 1024
    register_granule: 16
    max_registers: 256
    shared_bytes: 131072
    shared_granule: 1024
  gfx1010: {like: gfx1030, max_waves: 20, register_granule: 8}
  gfx1011: {like: gfx1010}
  gfx1012: {like: gfx1010}
  gfx1013: {like: gfx1010}
  gfx1031: {like: gfx1030}
  gfx1032: {like: gfx1030}
  gfx1033: {like: gfx1030}
  gfx1034: {like: gfx1030}
  gfx1035: {like: gfx1030}
  gfx1036: {like: gfx1030}
  gfx1100: {like: gfx1030, register_file: 1536, register_granule: 24}
  gfx1101: {like: gfx1100}
  gfx1102: {like: gfx1030}
  gfx1103: {like: gfx1030}
  gfx1150: {like: gfx1030}
  gfx1151: {like: gfx1100}
  gfx1152: {like: gfx1030}
  gfx1153: {like: gfx1030}
  gfx1200: {like: gfx1100}
  gfx1201: {like: gfx1100}
  gfx1250: {like: gfx1030, compute_units: 1, max_groups: 16, max_registers: 1024,
            shared_bytes: 327680, shared_granule: 2048}

  # An SM has four partitions, each with 16,384 registers: 512 for each of 32 lanes.
  sm_70:
    isa: sass
    wave_size: 32
    simds: 4
    max_waves: 16
    max_groups: 32
    max_group_size: 1024
    register_file: 512
    register_granule: 8
    max_registers: 256
    shared_bytes: 98304
    shared_granule: 256
  sm_72: {like: sm_70}
  sm_75: {like: sm_70, max_waves: 8, max_groups: 16, shared_bytes: 65536}
  sm_80: {like: sm_70, shared_bytes: 167936, shared_granule: 128, shared_reserved: 1024}
  sm_86: {like: sm_87, shared_bytes: 102400}
  sm_87: {like: sm_80, max_waves: 12, max_groups: 16}
  sm_88: {like: sm_86}
  sm_89: {like: sm_86, max_groups: 24}
  sm_90: {like: sm_80, shared_bytes: 233472, barriers: 64, listed_with_reserved: 1}
  sm_100: {like: sm_90}
  sm_103: {like: sm_90}
  sm_110: {like: sm_90, max_waves: 12, max_groups: 24, barriers: 24}
  sm_120: {like: sm_110, shared_bytes: 102400}
  sm_121: {like: sm_120}
