"""Builds of the dbt project: making one, putting it live, refreshing its rollups and reading from it."""
