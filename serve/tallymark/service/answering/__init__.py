"""Answering: running the live build's compiled queries."""
