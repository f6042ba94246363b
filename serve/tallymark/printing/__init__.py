"""Printing: what commands write for a terminal or a pull request."""
