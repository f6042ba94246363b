"""Usage as providers, tracers and exports write it, as the fields of a model call. Imports nothing of the service."""
