with calls as (
    select * from {{ ref('int_real_calls') }}
)

select
    {{ sent_call_columns('calls', except=['attributes']) }},
    {{ dimensions('sessions') }},
    {{ call_attributes('sessions.attributes', 'calls.attributes') }} as attributes
from calls
{{ left_join_session('calls') }}
