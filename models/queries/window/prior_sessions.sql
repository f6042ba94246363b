{{ windowed('daily_sessions', filters=session_filters(), period='prior') }}
