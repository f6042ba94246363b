{{ as_last_run(ref('current_wordings')) }}
