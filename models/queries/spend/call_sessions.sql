select {{ total('sessions', 'previous_call_at is null or previous_call_at < ' ~ param('start')) }} as sessions
from ({{ windowed('daily_call_sessions') }}) as days
