"""The HTTP shim over the dbt project, and the process that serves it."""
