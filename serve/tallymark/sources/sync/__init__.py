"""Following a team's own tables, through the dbt models that map them onto record kinds."""
