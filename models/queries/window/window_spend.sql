{{ windowed('daily_spend') }}
