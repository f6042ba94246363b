version: 2

macros:
  - name: is_package
    description: Whether Tallymark is installed in another dbt project.
  - name: ref
    description: dbt's `ref`, which in Tallymark's models never finds a team's model of the same name.
  - name: generate_schema_name
    description: Puts the package's relations in its own schema, whatever a team's project does with theirs.
  - name: generate_alias_name
    description: Keeps the package's relations under their models' names.
  - name: own_schema
    description: The schema of Tallymark's relations and functions. `DBT_TALLYMARK_SCHEMA` names another.
  - name: get_var
    description: One of Tallymark's vars, with the same value in a team's model as in Tallymark's.
  - name: in_force
    description: The macro that dispatch found for a definition, but Tallymark's own in Tallymark's unit tests.
  - name: overridden_definitions
    description: The names of the definitions that a team's project overrides.
  - name: unparsed
    description: SQL that PostgreSQL reads as it is, and that dbt does not spend time parsing.
  - name: replace_parameters
    description: Compiled SQL with something else in place of each parameter.
  - name: built_in_measures
    description: The names of the package's own measures.
  - name: measure_ref
    description: The `ref` of a measure, Tallymark's or a team's.
  - name: measure_rows
    description: A workspace's rows of a measure, or of a session measure once for each of the session's checks.
  - name: changes_unlogged
    description: Whether a view reads the clock or a team's table, so that it cannot be stored.
  - name: columns_of
    description: The names of a model's columns, as far as they are known.
  - name: cannot_apply
    description: A mark of the filters that a read has no column for.
  - name: measures_with_metrics
    description: The measures of sessions, or of calls, that declare metrics in their YAML.
  - name: added_metrics
    description: The names of those metrics, for the end of a select list.
  - name: session_columns_in_metrics
    description: The columns of session_measures that quality_metrics needs summed by procedure.
  - name: with_added_metrics
    description: The sums of each period and part of a breakdown, with the declared metrics beside them.
  - name: ratio
    description: A declared metric, from its measure's sums.
  - name: sums_by_part
    description: A measure's sums for each period and part of a breakdown.
  - name: parameter_type
    description: The SQL type of a shared parameter, or of one that an endpoint's YAML declares.
  - name: create_tested_rows
    description: The function that runs a served model on the newest records, for dbt's tests of its columns.
  - name: statement_of
    description: The view that holds a served model's SQL.
