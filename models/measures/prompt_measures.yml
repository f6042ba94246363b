version: 2

models:
  - name: prompt_measures
    description: A row per call with a system prompt.
    config:
      meta: {time: called_at, keys: [input_hash, is_shadow], dimensions: [purpose, model, provider], spans: [1440, 180], sliced: false}
    columns:
      - name: calls
        data_type: bigint
        description: The requests that it stands for.
      - name: cost_usd
        data_type: numeric
        description: Its cost.
      - name: input_calls
        data_type: bigint
        description: Its requests, if it has a count of input tokens.
      - name: input_tokens
        data_type: bigint
        description: Its input tokens.
      - name: least_call_id
        data_type: text
        description: Its id.
        config: {meta: {aggregate: min}}
