version: 2

macros:
  - name: param
    description: A request's parameter, as a literal that the service replaces with a placeholder.
  - name: parameter_types
    description: Every parameter's name and SQL type.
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
  - name: ids_with_attribute
    description: The ids of the records that have any asked value of an attribute, found through an index.
  - name: for_each_row
    description: A lateral select that is run for each row so far, through an index.
  - name: once
    description: Lateral columns that are worked out once a row, however often they are used.
  - name: left_join_session
    description: Joins each row's session by its key, and only where one of its columns is used.
  - name: one_session
    description: The columns that partition a window function by session, and let filters pass through it.
  - name: computed_first
    description: Marks a step that is worked out once, and whole, before it is used.
  - name: filtered_first
    description: Marks a step that is used twice, and that a reader's filters should still reach.
  - name: by_hashing
    description: A constant for `group by` that makes PostgreSQL group by hashing.
  - name: planner_settings
    description: The settings under which dbt's tests run, as the service's queries do.
  - name: describe_measure
    description: What the engine knows of a measure model, from its YAML.
  - name: ladder
    description: The lengths of the stored spans, in minutes.
  - name: aggregated
    description: Each column of a measure, added up.
  - name: sums_of
    description: Every column of some measures, added up again.
  - name: topics_of
    description: The topics of the change log that can alter a measure, from the sources that it reads.
  - name: text_array
    description: A list of names as an SQL array.
  - name: summed
    description: A measure's columns added up over the request's window and filters, from stored spans and live rows.
  - name: measured
    description: The same rows before they are added up.
  - name: choose_layers
    description: Which of a rollup's layers can answer a request, and what of it is stale.
  - name: filters_of
    description: The request's filters that a measure has a column for.
  - name: breakdown_key
    description: A record's value of the dimension that a parameter names.
  - name: breakdown_columns
    description: Each column that a breakdown can go by, with its name in a request.
  - name: between_instants
    description: True from one instant up to, and not including, another.
  - name: day_start
    description: The first instant of a date in a time zone.
  - name: local_date
    description: An instant's date in a time zone.
  - name: create_span_functions
    description: Creates the functions that cut a time into stored spans and live parts.
  - name: utc_days_of
    description: A range of time, cut at UTC midnights.
  - name: window_by
    description: The window cut into days, weeks or months, as periods for `summed`.
  - name: half_hour
    description: The start of the half hour that holds an instant.
  - name: create_rollup
    description: Runs after each measure model, and makes its empty rollup and the functions that fill it.
  - name: stored_columns
    description: The columns of a measure's rollup.
  - name: as_corrections
    description: Single records, with the columns and types of a rollup's rows.
  - name: create_counting
    description: Creates the function that brings one week of a rollup up to date.
  - name: needed_columns
    description: The columns of a measure that its rollup is counted from.
  - name: store_day
    description: Adds one day's records to every layer and span up to a day.
  - name: create_correcting
    description: Creates the function that stores the difference that a write made to some sessions.
  - name: create_correction_functions
    description: Creates the functions that find which sessions a verdict, theme or link changes.
  - name: stale_times
    description: The times at which each of a workspace's rollups is stale.
  - name: rollup_basis
    description: What a rollup was counted under, beside its records.
  - name: create_refresh_functions
    description: Creates the functions that a refresh calls.
  - name: prepare_schema
    description: Runs before every dbt command, and creates the engine's tables and functions.
  - name: create_state_tables
    description: Creates the tables that say which measures are stored, and how fresh each rollup is.
  - name: engine_schema
    description: The quoted name of the schema that holds the engine's tables and functions.
  - name: engine_relation
    description: The qualified name of one of them.
  - name: can_build
    description: Whether the raw tables exist. Stops a command that selects Tallymark's models and could not build them.
  - name: times_with
    description: The times in the window at which a measure may have a row that meets a condition.
  - name: newest_first
    description: The parts of the window that a list has to read, newest first.
  - name: newest_in_request
    description: One column of the request's newest records, as a sample.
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
  - name: is_time
    description: Whether a `by` is day, week or month.
  - name: is_by_time
    description: Whether a breakdown goes by a time.
  - name: is_only_by_time
    description: Whether it goes by nothing else.
  - name: breakdown_order
    description: The order of a breakdown's rows.
  - name: by_every_dimension
    description: A measure summed under each value of every dimension and few-valued attribute.
  - name: beside_the_whole
    description: Those sums with a row per part, beside the whole's.
  - name: dearest
    description: An aggregate that keeps the dearest few of some rows.
  - name: create_dearest
    description: Creates that aggregate.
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
  - name: distribute_by_workspace
    description: On Citus, puts a table's rows beside the raw rows of the same workspace.
  - name: copy_to_every_worker
    description: On Citus, makes the model a reference table.
  - name: let_shards_move
    description: Lets Citus move the shards of a table that has no primary key.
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
  - name: has_column
    description: Whether a relation has a column.
