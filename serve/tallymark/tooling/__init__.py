"""Building, testing and comparing the dbt project."""
