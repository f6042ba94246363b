version: 2

models:
  - name: session_cost_measures
    description: A row per rated check and call of its session, at the session's start. Shadow calls are left out.
    config:
      meta: {time: started_at, keys: [release, procedure_id], in_breakdowns: true, shortest_sliced: 180}
    columns:
      - name: calls
        data_type: bigint
        description: The call's requests. It adds up within one procedure.
      - name: cost_usd
        data_type: numeric
        description: The call's cost. It adds up within one procedure.
      - name: unpriced_calls
        data_type: bigint
        description: Its requests, if it has no cost. It adds up within one procedure.
      - name: partly_priced_calls
        data_type: bigint
        description: Its requests, if only part of its usage has a price. It adds up within one procedure.
      - name: session_calls
        data_type: bigint
        description: Its requests, at one of its session's checks only.
      - name: session_cost_usd
        data_type: numeric
        description: The call's cost, at one of its session's checks only.
      - name: session_unpriced_calls
        data_type: bigint
        description: Its requests if it has no cost, at one of its session's checks only.
      - name: session_partly_priced_calls
        data_type: bigint
        description: Its requests if it is partly priced, at one of its session's checks only.
