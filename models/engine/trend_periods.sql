{{ window_by(trend_bucket()) }}
