"""Tallymark: the analytics layer for teams that run AI agents."""
