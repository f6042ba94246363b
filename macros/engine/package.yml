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
