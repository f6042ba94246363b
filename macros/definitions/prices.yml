version: 2

macros:
  - name: rates_of
    description: >-
      A select of the rates in force for each model, in the shape of `int_model_rates`. This is the one definition
      of which price entry a call gets.
    arguments:
      - name: named
        description: A relation from `entry_names`. It is read twice.
  - name: entry_names
    description: A select of models, each with who served it and the names of the entries that can price it, the closest first.
    arguments:
      - name: models
        description: A relation with the columns of `stg_models`.
  - name: rates_today
    description: >-
      A select of today's rates in the request's workspace, for those models that have any. A rate that changes with
      the time of day is taken at noon UTC.
    arguments:
      - name: models
        description: A relation of distinct model and service_tier.
  - name: token_units
    description: The units of the four token counts, as an array.
  - name: first_listed
    description: The first of an array of units for which an object of rates has one.
  - name: billed_count
    description: The count that a key and value of usage pays for, which is no less than the rates' minimum.
  - name: surcharges
    description: >-
      A select of one row: what each extra unit costs beyond what it has paid as a part of other counts, in USD per
      million. A call's cost is then a plain sum of counts times rates.
    arguments:
      - name: rates
        description: A JSON object of all the entry's prices by unit.
  - name: in_effect
    description: Whether a row of rates holds on a UTC day.
  - name: in_tier
    description: Whether a row of rates holds for a prompt of this size.
  - name: at_time_of_day
    description: Whether a row of rates holds at this instant's time of day.
  - name: with_costs
    description: A select of calls, each with its price entry, its costs and whether it is partly priced.
    arguments:
      - name: calls
        description: A relation with the columns of `stg_model_calls`.
      - name: keeping
        description: Further columns of `calls` to pass on.
  - name: applies_to
    description: Whether a row of rates is the one for a call.
  - name: requests
    description: How many requests a row of calls stands for.
  - name: prompt_size
    description: The size that picks a call's long-context tier. An aggregate row's is what its export says.
  - name: call_cost
    description: What a call, or a sum of calls, costs at a row of rates. Null if none of its usage has a rate.
  - name: token_cost
    description: The part of `call_cost` for the four token counts and the requests. Null without a price or a count.
  - name: was_refused
    description: Whether a call has no usage and an error that means a 4xx, so that it cost nothing.
  - name: failed_with_no_usage
    description: Whether a call has an error, and no counts or only zeros.
  - name: priced_per
    description: How many of a unit its price is for.
  - name: price_gap
    description: Why some rates would leave a call partly priced, as a sentence. Null if they would not.
  - name: included_units
    description: The units in `extra_usage` that need no rate of their own, as an array.
