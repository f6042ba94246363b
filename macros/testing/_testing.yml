version: 2

macros:
  - name: worked_answers
    description: A test that a served model gives the answers in the call block, which is JSON, for the worked workspace.
    arguments:
      - {name: served_model, type: relation, description: "An endpoint or alert, as `ref` gives it."}
      - {name: for_any_definitions, type: bool, description: The answers hold even where a team overrides a definition.}
  - name: worked_thresholds
    description: The thresholds of the worked answers, which stand whatever the project's vars are.
  - name: as_worked
    description: Compiled SQL with the worked thresholds, and a mark for each parameter.
  - name: create_worked_functions
    description: Creates the functions that put questions to the worked workspace.
  - name: over_tested_workspaces
    description: The select in the call block, once for each workspace among the newest `tested_days` days with records.
  - name: over_tested_days
    description: The same, a day at a time.
  - name: newest_workspace
    description: The name of the workspace that was created last, as a literal.
  - name: of_workspace
    description: A relation's rows in one workspace.
  - name: of_tested_day
    description: A relation's rows in one workspace, on the day that `over_tested_days` has reached.
  - name: differences
    description: The rows that two relations with the same columns do not share.
  - name: bad_keys
    description: The keys that are repeated, or hold a null.
  - name: get_show_sql
    description: What `dbt show` runs. It picks a workspace if none is given, and prints an endpoint's whole body.
  - name: set_planner
    description: Gives the transaction the planner settings that the service uses.
  - name: planner_clauses
    description: Those settings, as clauses of a function or in another form.
  - name: get_test_sql
    description: dbt's own, run with the service's planner settings.
  - name: get_columns_for_unit_tests
    description: dbt's own, but with the full type of an array column.
  - name: make_temp_relation
    description: dbt's own, but in Tallymark's schema for a unit test.
  - name: get_create_table_as_sql
    description: dbt's own, but not temporary for a unit test.
