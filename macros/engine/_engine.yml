version: 2

macros:
  - name: param
    description: A request's parameter, as a literal that the service replaces with a placeholder.
  - name: parameter_types
    description: The name and SQL type of each parameter that the service works out.
  - name: as_literal
    description: A value of the `params` var as an SQL literal.
  - name: requested
    description: A column of the model `request`, such as first_at, last_at or zone.
  - name: when_given
    description: SQL that the service leaves out unless a parameter is given.
  - name: in_workspace
    description: A model, cut down to the request's workspace.
  - name: in_request
    description: A model of sessions, checks or calls, cut down to the request's workspace, window and filters.
  - name: in_window
    description: True of a row whose day and time are in the request's window.
  - name: in_scope
    description: True of a row that has the dimensions and attributes that the request asks for.
  - name: matches
    description: True if each column equals the parameter of its name, or that parameter was not given.
  - name: filtered_column
    description: The column that a filter reads.
  - name: session_filters
    description: The dimensions that are also parameters.
  - name: has_asked_attributes
    description: True of a row that has one of the asked values of each asked attribute.
  - name: for_each_row
    description: A lateral select that is run for each row so far, through an index.
  - name: once
    description: Lateral columns that are worked out once a row, however often they are used.
  - name: left_join_session
    description: Joins each call's session by its key, and only where one of its columns is used.
  - name: one_session
    description: The columns that partition a window function by session, and let filters pass through it.
  - name: by_hashing
    description: A constant for `group by` that makes PostgreSQL group by hashing.
  - name: describe_measure
    description: What the engine knows of a measure model, from its YAML.
  - name: sums_of
    description: Every column of some measures, added up again.
  - name: topics_of
    description: The topics of the change log that can alter a measure, from the sources that it reads.
  - name: text_array
    description: A list of names as an SQL array.
  - name: summed
    description: A measure's columns added up over the request's window and filters, from what is stored and from its view.
  - name: measured
    description: The same rows before they are added up.
  - name: breakdown_columns
    description: Each column that a breakdown can go by, with its name in a request.
  - name: day_start
    description: The first instant of a date in a time zone.
  - name: local_date
    description: An instant's date in a time zone.
  - name: utc_days_of
    description: The UTC days that a range of time touches.
  - name: window_by
    description: The window cut into days, weeks or months, as periods for `summed`.
  - name: create_rollup
    description: Runs after each measure model, and makes its empty rollup and the function that fills it.
  - name: stale_times
    description: The times at which each of a workspace's rollups is stale.
  - name: rollup_basis
    description: What a rollup was counted under, beside its records.
  - name: prepare_schema
    description: Runs before every dbt command, and creates the engine's tables and functions.
  - name: engine_schema
    description: The quoted name of the schema that holds the engine's tables and functions.
  - name: engine_relation
    description: The qualified name of one of them.
  - name: can_build
    description: Whether the raw tables exist. Stops a command that selects Tallymark's models and could not build them.
  - name: first_in_order
    description: A measure's rows among which are the first in the request's `order`.
  - name: asked_figure
    description: The column that the request's `order` names.
  - name: newest_first
    description: The parts of the window that a list has to read, newest first.
  - name: newest_in_request
    description: The request's newest records that meet a condition.
  - name: is_after_cursor
    description: True of the rows after the cursor, in a list that runs from the newest back.
  - name: next_cursor
    description: The cursor of the page after this one; null if there is none.
  - name: most_counted
    description: How far a search is counted, where the measures cannot give its total.
  - name: side_by_side
    description: The rows of several measures as one relation, each with nulls for the others' columns.
  - name: by_asked_keys
    description: A measure summed by a breakdown's keys, in the window and the prior one.
  - name: ranked_keys
    description: A breakdown's keys, each with its place.
  - name: in_parts
    description: Each row under the total, and under its key or the others.
  - name: summed_parts
    description: The measures' sums for each part of a breakdown and period, zeros included.
  - name: key_object
    description: A breakdown row's key, as JSON.
  - name: time_key
    description: The day, week or month of a row's `bucket`, if `by` is one of those.
  - name: is_time
    description: Whether a `by` is day, week or month.
  - name: is_by_time
    description: Whether a breakdown goes by a time.
  - name: is_only_by_time
    description: Whether it goes by nothing else.
  - name: by_every_dimension
    description: A measure summed under each value of every dimension and few-valued attribute.
  - name: unnest_rule_results
    description: A check's vectors as rows.
  - name: count_statuses
    description: How many of a check's rule results have a status for which a macro holds.
  - name: letters_of
    description: The letters of the statuses for which a macro holds.
  - name: is_finding_without_row
    description: Whether a status is a finding that has no row of its own.
  - name: result_of_wording
    description: The status and index of one wording's result in a check.
  - name: status_of_letter
    description: The status that a letter stands for.
  - name: distribute
    description: On Citus, puts a table's rows beside the raw rows of the same workspace.
  - name: is_distributed
    description: Whether the raw tables are distributed by Citus.
  - name: has_shards
    description: Whether a table is.
  - name: create_routing
    description: On Citus, creates the functions that send a statement to one worker.
  - name: route_to
    description: On Citus, sends the transaction's statements to a workspace's worker.
  - name: route_contract_check
    description: On Citus, lets dbt check a mart's contract.
  - name: follow_routing
    description: On Citus, makes a staging view name the workspace that the transaction was routed to.
  - name: create_routed_view
    description: On Citus, creates the view through which BI tools read a mart.
  - name: rows_during
    description: The rows of a relation that lie in a multirange of times.
  - name: slot_of
    description: The number of the quarter of an hour that holds an instant.
  - name: slot_range
    description: The time of some slots.
  - name: short_slot
    description: A slot's number within its stretch.
  - name: records_timed_by
    description: The model, id and dimensions of the sessions or calls that a measure's rows belong to.
  - name: summed_columns
    description: The names of some measures' columns that are sums.
  - name: bitmap_functions
    description: The functions that turn numbers into bitmaps, and count in them.
  - name: padded
    description: Bits, filled up with zeros to a length.
  - name: ones
    description: So many bits, all set.
  - name: stretch_functions
    description: The functions that store a stretch and its labels.
  - name: lock_rollup_state
    description: Holds a workspace's rollups until the commit.
  - name: refresh_functions
    description: The functions that a refresh calls.
  - name: refresh_rollups
    description: For `dbt run-operation`. Fills this schema's rollups, as the service does for the live build.
  - name: correction_functions
    description: The functions that keep the rollups right through a verdict, theme or link.
  - name: create_engine_tables
    description: Creates the tables that all measures share.
  - name: records_of
    description: A measure's own rows in the request, for what does not add up.
  - name: describe_question
    description: What is asked of a measure, in the terms of what is stored.
  - name: value_of
    description: A row's value of a label or key.
  - name: from_totals
    description: The sums of the blocks that are wanted whole.
  - name: from_blocks
    description: The sums or rows of the others.
  - name: filter_mask
    description: The rows of a stretch that pass the request's filters.
  - name: pieces_of_block
    description: A block's first and last row in each piece of time.
  - name: of_mask
    description: A column's aggregate over the rows in a mask.
  - name: keys_and_labels
    description: A block's keys, and the value of each label that is grouped by.
  - name: session_has
    description: In a search for sessions, true of one that has a row in a model which meets a condition.
  - name: in_piece
    description: True of a row in the piece of the window that a list is reading.
  - name: is_among
    description: True if a text is among a select's. It reaches into a view before that groups.
  - name: from_view
    description: A measure's rows at the times that are not stored.
  - name: filtered_rows
    description: A measure's rows at some times, under some filters.
  - name: create_live_function
    description: Creates the function that adds those rows up.
  - name: filters_of
    description: The request's filters that a measure has a column for.
  - name: as_blocks
    description: A measure's rows as blocks, each with its totals, bitmaps and arrays.
  - name: bitmap_length
    description: The bits in a bitmap of these rows.
  - name: aggregated
    description: A measure's column under its aggregate.
  - name: run_statements
    description: Runs the statements in the call block, one by one.
  - name: is_filtered
    description: True if the request filters by a dimension or an attribute.
  - name: instant_of
    description: The time of a block's row, from its slot and its stored microseconds.
  - name: stored_rows
    description: One of the engine's tables, with a `where` for the request's workspace.
  - name: is_of_one_procedure
    description: True where only one procedure's checks are counted.
