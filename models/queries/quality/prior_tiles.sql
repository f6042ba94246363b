{{ tile_set(ref('prior_sessions'), ref('prior_checks')) }}
