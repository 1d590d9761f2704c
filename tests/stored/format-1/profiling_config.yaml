dispatch: null
filter_blocks: []
format_rocprof_output: rocpd
iteration_multiplexing: null
join_type: grid
kernel: null
no_roof: true
remaining:
- "true"
- "synthetic counters from the stand-in collector"
roof_only: false
set_selected: null
