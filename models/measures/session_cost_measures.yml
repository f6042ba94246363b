version: 2

models:
  - name: session_cost_measures
    description: A row per rated check whose session has calls, with their sums. Shadow calls are left out.
    config:
      meta: {time: started_at, keys: [procedure_id], keeps_records: true}
    columns:
      - name: calls
        data_type: bigint
        description: The calls' requests. It adds up within one procedure.
      - name: cost_usd
        data_type: numeric
        description: The calls' cost. It adds up within one procedure.
      - name: unpriced_calls
        data_type: bigint
        description: Their requests with no cost. It adds up within one procedure.
      - name: partly_priced_calls
        data_type: bigint
        description: Their partly priced requests. It adds up within one procedure.
      - name: session_calls
        data_type: bigint
        description: Their requests, at one of its session's checks only.
      - name: session_cost_usd
        data_type: numeric
        description: The calls' cost, at one of its session's checks only.
      - name: session_unpriced_calls
        data_type: bigint
        description: Their requests with no cost, at one of its session's checks only.
      - name: session_partly_priced_calls
        data_type: bigint
        description: Their partly priced requests, at one of its session's checks only.
