# Ascend chips, by the name that the profiler gives. One that is not here still gets every metric,
# but no clock, core count or bandwidth unless its files or --specs-correction give them.
architectures:
  Ascend910B1: {vendor: ascend, title: Atlas A2}
  Ascend910B2: {vendor: ascend, title: Atlas A2}
  Ascend910B2C: {vendor: ascend, title: Atlas A2}
  Ascend910B3: {vendor: ascend, title: Atlas A2}
  Ascend910B4: {vendor: ascend, title: Atlas A2}
  Ascend910B4-1: {vendor: ascend, title: Atlas A2}
  Ascend310P1: {vendor: ascend, title: Atlas inference, groups: [ascend310p]}
  Ascend310P3: {vendor: ascend, title: Atlas inference, groups: [ascend310p]}
