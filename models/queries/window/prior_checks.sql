{{ windowed('daily_checks', filters=check_filters(), period='prior') }}
