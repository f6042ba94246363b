version: 2

macros:
  - name: signature_columns
    description: Who gave a verdict or an override, when, and why.
    config:
      meta:
        columns: {note: text, reviewer: text, received_at: timestamptz}
  - name: next_offset
    description: The `offset` of the page after this one; null on the last.
