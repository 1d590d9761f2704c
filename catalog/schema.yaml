# The shape of a catalog file, against which `kernscope catalog check` and --config-dir test each one.
#
#   {a: T, b: T}   a map with these fields, all optional, and `chips`
#   {"*": T}       a map with any keys
#   [T]            a list
#   A or B         B if the value is a map with one of B's fields, else A
#
# The other types are those named here, and: text, number, flag, any; `formula`, about one launch;
# `key`, of a metric. A map from selectors to values can stand for any type but a map.
schema:
  file:
    schema: any
    architectures: {"*": {vendor: text, title: text, groups: [text]}}
    device_fields: [text]
    aliases: {"*": text}
    terms: {"*": formula}
    panel: {id: number, title: text, alias: text}
    tables: [table]
    sets: {"*": {title: text, about: text, metrics: [text], verdicts: flag}}

    counter_blocks:
      "*": {slots: number, prefixes: [text], channels: number, die_channels: number, collector_name: text}
    counters: [{chips: any, "*": any}]
    counter_definitions: {"*": text or definition}
    counter_exclusions: [[text]]
    counter_patterns: [text]
    models: {"*": {series: text, ids: [number]}}
    pc_sampling: {"*": {unit: text, interval: number, least: number, power_of_two: flag}}
    aic_metrics: {"*": number}

    rules: {"*": rule}
    cautions: {"*": {when: text, message: text}}
    rule_terms: {"*": text}
    units: {"*": {name: text, about: text, side: text, essential: flag, load: text}}
    verdict: {launch: text, busiest: text, latency: text}
    roofline_levels: {"*": {name: text, intensity: text, measured: text, specified: text}}
    roofline_precisions: {"*": {name: text, rate: text, measured: text, specified: text}}
    chart_boxes: {"*": {title: text, row: number, column: number, span: number, metrics: {"*": key}}}
    chart_arrows: [{from: text, to: text, label: text, metric: key}]

    isa_rules: {"*": {when: text, message: text, advice: text, saves: text, evidence: [text]}}
    isa_rule_terms: {"*": text}
    isa_chips: {"*": {"*": any}}
    isa_opcodes: {amdgpu: [any], sass: [any]}

    nvidia_labels: {"*": {"*": text}}
    upstream_names: {"*": text}
    upstream_headings: {"*": {"*": text}}

  table:
    id: number
    title: text
    unit: text
    quartiles: flag
    summary: flag
    each: formula
    parts: formula
    metrics: {"*": metric}
  metric:
    name: text
    about: text
    unit: text
    formula: formula
    peak: formula
    is: key
    index: number
    unbounded: flag
    columns: {"*": formula or column}
  column: {formula: formula, name: text, unit: text}
  definition: {expression: text, built_in: flag}
  rule: {when: text, message: text, advice: text, saves: text, evidence: [key]}
