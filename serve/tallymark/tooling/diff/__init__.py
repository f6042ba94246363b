"""`tallymark diff`: which numbers an edit to the dbt project would change."""
