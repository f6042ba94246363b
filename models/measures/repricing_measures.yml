version: 2

models:
  - name: repricing_measures
    description: A row per call, and per unit of its extra usage, with what an estimate needs to price it on another model.
    config:
      meta:
        time: called_at
        keys: [purpose, model, provider, service_tier, has_session, is_priced, has_price, is_uncounted, lacks_output,
          least_size, extra_units, unit]
    columns:
      - {name: has_session, description: "Whether it names a session."}
      - {name: is_priced, description: "Whether its cost is known."}
      - {name: has_price, description: "Whether its model has a price."}
      - {name: is_uncounted, description: "Whether it has no token counts, or was refused."}
      - {name: lacks_output, description: "Whether its count of output tokens is missing."}
      - {name: least_size, description: "The start of its prompt's size tier, among those of all prices."}
      - {name: extra_units, description: "The units of its extra usage."}
      - {name: unit, description: "One of those, or null in the row of the call's own counts."}
      - name: calls
        data_type: bigint
        description: The requests that it stands for.
      - name: cost_usd
        data_type: numeric
        description: Its cost. Null if it is unpriced, or a request that was refused.
      - name: partly_priced_calls
        data_type: bigint
        description: Its requests, if it is partly priced.
      - name: quantity
        data_type: numeric
        description: Its count of the row's unit.
      - name: input_tokens
        data_type: bigint
        description: Its input tokens.
      - name: output_tokens
        data_type: bigint
        description: Its output tokens.
      - name: cache_read_tokens
        data_type: bigint
        description: Its cache reads.
      - name: cache_write_tokens
        data_type: bigint
        description: Its cache writes.
