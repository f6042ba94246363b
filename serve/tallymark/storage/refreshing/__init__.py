"""Refreshing: keeping the rollups up to date."""
