# What `kernscope profile` asks `msprof op` for besides Default, and the panel that needs each.
chips: ascend

aic_metrics:
  Roofline: 4
  Occupancy: {default: 18, ascend310p: ~}
