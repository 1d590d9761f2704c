# The set that answers "what limits this kernel?" in at most four passes. Each family has more.
chips: amd

sets:
  triage:
    title: Triage
    about: What the summary, the roofline and the verdicts need.
    verdicts: true
    metrics: [roofline.hbm_bw, roofline.l2_bw, roofline.l1_bw, roofline.lds_bw, roofline.flops,
              roofline.hbm_intensity, roofline.l2_intensity, roofline.l1_intensity, sol.l2_hit_rate]
