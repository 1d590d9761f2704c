# How busy each pipe of an Ascend core is. docs/ascend.md explains the verdicts that follow.
chips: ascend

rule_terms:
  # A vector operator starts no cube core, so the pipes of one are idle, and not unmeasured.
  unstarted_cube_load: >-
    0 if known(sol.vector_utilization + launch.vector_cores) and not known(launch.cube_cores) else None

  # A kind of core that did not run has no pipes to measure.
  all_measured: known(either(cube_load, vector_load) + mte2_load + scalar_load) and either(blocks_fit, 1)

  # Starting and finishing a task takes a few microseconds. Far more than that has another cause.
  usual_overhead: launch.overhead <= 20000
  mostly_overhead: either(launch.overhead_share >= 50 and usual_overhead, 0)

verdict:
  launch: >-
    mostly_overhead or not either(unit_limits, 0)
    and (mean_ns < empty_launch_ns or mean_ns < short_launch_ns and little_work)

units:
  cube:
    name: Cube
    side: compute
    load: either(sol.matrix_utilization, unstarted_cube_load)
    about: Share of the cores' time that the cube units multiplied.
  vector: {name: Vector, side: compute, load: sol.vector_utilization, about: Share of the cores' time that the vector units were active.}
  scalar: {name: Scalar, side: compute, load: sol.scalar_utilization, about: Share of the cores' time that the scalar units were active.}
  mte1:
    name: MTE1
    side: memory
    load: either(sol.mte1_utilization, unstarted_cube_load)
    about: Share of the cores' time spent copying from L1 to L0.
  mte2: {name: MTE2, side: memory, essential: true, load: sol.mte2_utilization, about: Share of the cores' time spent loading from GM.}
  mte3: {name: MTE3, side: memory, load: sol.mte3_utilization, about: Share of the cores' time spent storing to GM.}
  fixp:
    name: FIXP
    side: memory
    load: either(sol.fixp_utilization, unstarted_cube_load)
    about: Share of the cores' time spent moving results out of L0C.
