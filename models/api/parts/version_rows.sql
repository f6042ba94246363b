select
    place,
    is_on_page,
    letter_order,
    {% call json_row() %}
        select {{ fields(id='arm_id', config="config - 'prompt'", prompt="config -> 'prompt'", checked='coalesce(rated_sessions, 0)') }}
    {% endcall %} as version
from {{ ref('shown_versions') }}
