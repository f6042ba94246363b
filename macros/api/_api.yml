version: 2

macros:
  - name: respond
    description: An endpoint's one row, an HTTP status and a JSON body. The body is the row of `answer`, unless a refusal holds.
  - name: not_found
    description: A refusal for when a step has no rows, with a message that quotes some parameters.
  - name: quoted
    description: A text in quotes, for a message.
  - name: echo_columns
    description: The `filters` and `thresholds` that a quality endpoint echoes.
    config:
      meta:
        columns:
          filters: echo_window
          thresholds: json
          thresholds.min_n: integer
          thresholds.flag_points: numeric
  - name: echo_window
    description: The `filters` that an endpoint echoes.
    config:
      meta:
        columns:
          start: timestamptz
          end: timestamptz
          prior_start: timestamptz
          prior_end: timestamptz
          timezone: text
          agent: text
          channel: text
          test: text
          procedure: text
          purpose: text
          model: text
          provider: text
          release: release[]
          attributes: jsonb
  - name: json_rows
    description: The rows of the select in the call block, in its order, as a JSON array.
  - name: json_row
    description: The one row of the select in the call block as a JSON object; null if there is none.
  - name: fields
    description: A select list of the fields that the model's YAML lists below a path, each shown as its data_type says.
  - name: fields_of_macro
    description: A select list of the fields that a macro's YAML lists, each shown as its data_type says.
  - name: contract_columns
    description: A select list of the columns in a mart's contract.
  - name: shown
    description: One such field. Instants are in ISO 8601, money is rounded, and a missing list or object is an empty one.
  - name: nested
    description: For a join, a row per group with its rows as the list that the model's YAML describes at a path.
  - name: json_instant
    description: An instant in ISO 8601, in UTC.
  - name: json_release
    description: A release as a JSON number if it is a whole number, else as a string.
  - name: json_fields
    description: A row as a JSON object, less some columns and with further fields.
  - name: json_value
    description: A value as JSON, with a JSON null for none.
  - name: session_columns
    description: A session as the API shows it.
    config:
      meta:
        columns:
          session_id: text
          started_at: timestamptz
          ended_at: timestamptz
          status: text
          agent: text
          release: release
          channel: text
          test: text
          version: text
          config_hash: text
          case_id: text
          attributes: jsonb
  - name: call_columns
    description: A model call as the API shows it.
    config:
      meta:
        columns:
          call_id: text
          called_at: timestamptz
          model: text
          provider: text
          service_tier: text
          purpose: text
          session_id: text
          input_tokens: bigint
          output_tokens: bigint
          cache_read_tokens: bigint
          cache_write_tokens: bigint
          extra_usage: jsonb
          is_aggregate: boolean
          requests: bigint
          error: text
          cost_usd: numeric
          partly_priced: boolean
          reported_cost_usd: numeric
          table_cost_usd: numeric
          price_entry: text
          price_source: text
          input_hash: text
          quality_score: numeric
          is_shadow: boolean
          latency_ms: float8
          attributes: jsonb
          trace_id: text
          span_id: text
          parent_span_id: text
  - name: price_columns
    description: A price's rates as the API shows them.
    config:
      meta:
        columns:
          input_per_m: numeric
          output_per_m: numeric
          cache_read_per_m: numeric
          cache_write_per_m: numeric
          extra_prices: jsonb
  - name: breakdown_rows
    description: Each part of a breakdown as an object, with its key, metrics, change and prior metrics.
  - name: breakdown_fields
    description: The `by`, `total`, `rows` and `others` of a breakdown, and its paging.
  - name: in_session
    description: A model, cut down to the session that the request names.
  - name: is_asked_result
    description: True of a rule result that a search asks for.
  - name: is_asked_version
    description: True of a row of the version that a search names.
  - name: is_asked_wording
    description: True of a row of a rule that a search names.
  - name: is_among_findings
    description: Whether a search asks only about findings.
  - name: unknown_order
    description: Refuses an `order` that is no metric of the breakdown.
  - name: is_paged
    description: Whether the request asks for a page of all of a breakdown's rows.
  - name: in_asked_order
    description: What to sort by, for a number to run in the direction of the request's `order`.
  - name: is_asked_kind_of_call
    description: True of calls of the kinds that the request's search asks for.
  - name: is_searched_call
    description: True of a call that the request's search lets through.
