select
    version_id,
    test,
    {{ total('sessions') }} as sessions,
    {{ total('untagged') }} as untagged,
    min(first_at) as first_at,
    max(last_at) as last_at
from ({{ windowed('daily_sessions', by=['test', 'version_id'], filters=['agent', 'release', 'channel']) }}) as days
group by version_id, test
