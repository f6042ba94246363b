{{ tile_set(ref('window_sessions'), ref('window_checks')) }}
