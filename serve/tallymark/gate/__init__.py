"""`tallymark gate`: a client of the API that turns its flags into an exit code."""
