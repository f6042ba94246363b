version: 2

models:
  - name: asked_version
    description: The version that a search names, by its id or its letter.
  - name: asked_wordings
    description: Every wording of the rules that a search names.
  - name: found_sessions
    description: The sessions that a search finds, newest first, up to as many as are counted.
  - name: session_page
    description: One page of them and one more, each with its outcome.
  - name: session_total
    description: One row, with how many sessions the search finds. Null if that is more than are counted.
  - name: call_page
    description: One page of calls and one more, newest first or in the asked order.
  - name: call_total
    description: One row, with how many calls the search finds.
  - name: newest_records
    description: The newest sessions and calls, whose values the filters offer.
  - name: filter_values
    description: A row per channel, purpose, model and provider among the newest records.
  - name: attribute_values
    description: A row per attribute among the newest records.
    columns:
      - {name: name, data_type: text}
      - {name: values, data_type: "text[]", description: Its first values.}
      - {name: has_more, data_type: boolean, description: Whether it has further ones.}
