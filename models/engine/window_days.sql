{{ window_by("'day'") }}
