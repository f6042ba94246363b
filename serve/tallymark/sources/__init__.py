"""The ways in other than plain HTTP."""
