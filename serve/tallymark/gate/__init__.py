"""`tallymark gate`: a client of the API that turns its decision into an exit code."""
