version: 2

macros:
  - name: signature_columns
    description: Who gave a verdict or an override, when, and why.
    config:
      meta:
        columns: {note: text, reviewer: text, received_at: timestamptz}
  - name: next_offset
    description: The `offset` of the page after this one; null on the last.
  - name: is_asked_rule
    description: True of a row of the rule that the request names, under any of its ids.
  - name: asked_rule_wordings
    description: That rule's wording keys, as an array.
