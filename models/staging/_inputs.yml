version: 2

sources:
  - name: tallymark_raw
    tables:
      - name: inputs
        description: When each input was last read, and what is wrong with it.
        columns:
          - {name: input, description: The input model's name.}
          - {name: kind, description: The kind of record that it gives.}
          - {name: source_keeps, description: How long it says that its table keeps rows.}
          - {name: read_at, description: When it was last read.}
          - {name: fully_read_at, description: When all of it was last read.}
          - {name: problem, description: What is wrong with it.}
          - {name: ignored_columns, description: Its columns that are no field of a record.}
      - name: input_days
        description: The number of keys and the checksum of each day of each input.
        columns:
          - {name: workspace, description: Whose row it is.}
          - {name: input, description: The input model's name.}
          - {name: day, description: A UTC day.}
          - {name: kind, description: The kind of record that it gives.}
          - {name: keys, description: How many keys it has.}
          - {name: kept_keys, description: How many more have a record and no longer a row.}
          - {name: checksum, description: The sum of its rows' digests.}
          - {name: model_hash, description: A hash of the SQL that last read it whole.}
      - name: input_rows
        description: A hash of each row of each input, and why it was refused if it was.
        columns:
          - {name: workspace, description: Whose row it is.}
          - {name: key_hash, description: A 64-bit hash of the key.}
          - {name: row_time, description: The row's time.}
          - {name: day, description: Its UTC day. 1970-01-01 if it has no time.}
          - {name: is_stored, description: Whether the stored record came from this row.}
          - {name: is_replaced, description: Whether its record was replaced or deleted another way.}
          - {name: is_missing, description: Whether the source no longer has it.}
          - {name: judge_at, description: When to judge whether it was erased. Null if its record stays in any case.}
          - {name: input, description: The input model's name.}
          - {name: kind, description: The kind of record that it gives.}
          - {name: key, description: The record's key.}
          - {name: digest, description: A hash of the whole row.}
          - {name: refusal, description: Why it was refused.}

models:
  - name: stg_inputs
    description: A row per input, which is a model that maps a team's own table onto a record kind.
  - name: stg_input_days
    description: How many keys each input had on each UTC day when that was last read.
  - name: stg_input_refusals
    description: The rows of each input that were refused, and why.
