"""Building: running dbt beside the live build, and switching to the result."""
