{{ windowed('daily_call_sizes') }}
