with answer as (
    select
        {{ echo_window(['procedure', 'purpose', 'model', 'provider']) }},
        to_json(array(select found from (
            /*rows*/select
        ) as found)) as rows
)

{{ respond('answer') }}
