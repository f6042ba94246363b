version: 2

models:
  - name: call_size_measures
    description: >-
      A row per call with input tokens, but for shadow calls and rows of exports. A median does not add up, so calls are
      binned by size, a few bins to each doubling: the bins' counts say which holds the median, and only its arrays
      are opened.
    config:
      meta: {time: called_at, keys: [purpose, size_bin], dimensions: [model, provider], spans: [1440], sliced: false}
    columns:
      - name: calls
        data_type: integer
        description: Always 1.
      - name: least_input_tokens
        data_type: bigint
        description: Its input tokens.
        config: {meta: {aggregate: min}}
      - name: most_input_tokens
        data_type: bigint
        description: Its input tokens.
        config: {meta: {aggregate: max}}
      - name: dearest_cost_usd
        data_type: numeric
        description: Its cost.
        config: {meta: {aggregate: max}}
      - name: input_tokens
        data_type: bigint[]
        description: Its input tokens.
        config: {meta: {aggregate: collect}}
      - name: costs_usd
        data_type: numeric[]
        description: Its cost.
        config: {meta: {aggregate: collect}}
      - name: call_ids
        data_type: text[]
        description: Its id.
        config: {meta: {aggregate: collect}}
