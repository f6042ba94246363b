"""Alerts: the dbt project says what there is to tell, and this package records it and posts it to webhooks."""
