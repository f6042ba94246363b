version: 2

models:
  - name: latency_measures
    description: A row per call with a latency. Counts by rounded latency add up, where percentiles do not.
    config:
      meta: {time: called_at, keys: [latency_ms], dimensions: [purpose, model, provider], keeps_records: true}
    columns:
      - name: calls
        data_type: integer
        description: Always 1.
