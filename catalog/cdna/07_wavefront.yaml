chips: cdna
panel: {id: 7, title: Wavefront, alias: wavefront}

terms:
  # The sequencer counts time in steps of four cycles.
  wave_cycles: 4 * SQ_WAVE_CYCLES
  wave_wait_cycles: 4 * SQ_WAIT_ANY
  wave_issue_wait_cycles: 4 * SQ_WAIT_INST_ANY
  wave_active_cycles: 4 * SQ_ACTIVE_INST_ANY

tables:
  - id: 1
    title: Wavefront Launch Stats
    metrics:
      launch.grid_size:
        name: Grid Size
        unit: work-items
        formula: grid_size
        about: Work-items in the whole launch, which is workgroups times their size.
      launch.group_size:
        name: Workgroup Size
        unit: work-items
        formula: group_size
        about: Work-items in a workgroup. Anything but a multiple of 64 leaves lanes idle.
      launch.waves:
        name: Total Wavefronts
        unit: waves
        formula: launched_waves
        about: Waves in the launch.
      launch.saved_waves:
        name: Saved Wavefronts
        unit: waves
        formula: SQ_WAVES_SAVED
        about: Waves written to memory by a context switch. Above zero, something preempted the kernel.
      launch.restored_waves:
        name: Restored Wavefronts
        unit: waves
        formula: SQ_WAVES_RESTORED
        about: Waves read back from memory after a context switch.
      launch.vector_regs:
        name: VGPRs
        unit: registers
        formula: vector_regs
        about: Vector registers allocated to each work-item. The more it has, the fewer waves fit on a SIMD.
      launch.accum_regs:
        name: AGPRs
        unit: registers
        formula: accum_regs
        about: Matrix accumulation registers allocated to each work-item. Since MI200 they share the VGPRs' file.
      launch.scalar_regs:
        name: SGPRs
        unit: registers
        formula: scalar_regs
        about: Scalar registers allocated to each wave.
      launch.shared_bytes:
        name: LDS Allocation
        unit: bytes
        formula: shared_bytes
        about: LDS allocated to each workgroup. The more it has, the fewer workgroups fit on a compute unit.
      launch.scratch_bytes:
        name: Scratch Allocation
        unit: bytes per work-item
        formula: scratch_bytes
        about: Private memory for spilled registers, the stack and indexed local arrays. It is as slow as global memory.

  - id: 2
    title: Wavefront Runtime Stats
    unit: cycles
    metrics:
      launch.duration:
        name: Kernel Time
        unit: ns
        formula: duration
        about: Time from the start of the launch to its end, while counters were being collected.
      launch.cycles:
        name: Kernel Time (Cycles)
        formula: gpu_cycles
        about: Cycles that the GPU was active for the launch, the profiler's own start and stop included.
      wave.instructions:
        name: Instructions per wavefront
        unit: instructions per wave
        formula: SQ_INSTS / SQ_WAVES
        about: Instructions of all kinds that the average wave executes. With very few, starting waves dominates.
      wave.cycles:
        name: Wave Cycles
        formula: wave_cycles / $denom
        about: Time that waves were resident, added over waves. The next three rows divide it up.
      wave.wait_cycles:
        name: Dependency Wait Cycles
        formula: wave_wait_cycles / $denom
        about: Time that waves waited for memory or at a barrier. It costs nothing while other waves have work.
      wave.issue_wait_cycles:
        name: Issue Wait Cycles
        formula: wave_issue_wait_cycles / $denom
        about: Time that waves had an instruction ready and could not issue it, usually as its pipeline was busy.
      wave.active_cycles:
        name: Active Cycles
        formula: wave_active_cycles / $denom
        about: Time that waves spent executing instructions.
      wave.occupancy:
        name: Wavefront Occupancy
        unit: waves
        formula: SQ_LEVEL_WAVES_ACCUM / gpu_cycles
        peak: $max_waves_per_cu * $cu_per_gpu
        about: >-
          Waves resident on the whole GPU, averaged over the launch. More waves hide more latency.
          It reads low for launches of a few microseconds.
