version: 2

sources:
  - name: tallymark_raw
    tables:
      - name: inputs
        description: When each input was last read, and what is wrong with it.
      - name: input_days
        description: The number of keys and the checksum of each day of each input.
      - name: input_rows
        description: A hash of each row of each input, and why it was refused if it was.

models:
  - name: stg_inputs
    description: A row per input, which is a model that maps a team's own table onto a record kind.
  - name: stg_input_days
    description: How many keys each input had on each UTC day when that was last read.
  - name: stg_input_refusals
    description: The rows of each input that were refused, and why.
