# What verdicts and advice share on every chip. docs/verdicts.md gives the reasons for each figure.
# This file sorts first, so any other can replace a term, a condition or a rule.

rule_terms:
  saturated_pct: 80
  memory_bound_pct: 60
  compute_bound_pct: 60

  # An empty launch takes a few microseconds, and the gap before the next as much again.
  empty_launch_ns: 5000
  short_launch_ns: 10000

  all_measured: unmeasured_units == 0
  little_work: all_measured and busiest_pct < 25

  # With one side unmeasured, only a saturated unit is surely the limit. One impossible load puts
  # the others in doubt.
  one_side_busy: memory_pct >= memory_bound_pct or compute_pct >= compute_bound_pct
  unit_limits: >-
    not has_impossible_load
    and (busiest_pct >= saturated_pct or known(memory_pct + compute_pct) and one_side_busy)

verdict:
  launch: >-
    not either(unit_limits, 0)
    and (mean_ns < empty_launch_ns or mean_ns < short_launch_ns and little_work)
  busiest: unit_limits
  latency: all_measured and known(mean_ns) and not has_impossible_load

rules:
  tiny_launches:
    when: is_launch_bound and (launches > 5 or run_launches > 5 and run_mean_ns < short_launch_ns)
    message: >-
      {launches > 5?Its {launches} launches last {mean_ns / 1000} us each|It lasts {mean_ns / 1000} us,
      in a run of {run_launches} launches that average {run_mean_ns / 1000} us}, so starting and
      finishing them costs more than their work.
    advice: >-
      Fuse it with the kernel before or after, batch more work into each launch, or replay the
      sequence as a graph.
    saves: 1 - 1 / launches if launches > 5 else 1
    evidence: [launch.duration, launch.grid_size]
