with echoed as (
    select {{ echo_window(['procedure', 'purpose', 'model', 'provider']) }}
),

answer as (
    select
        -- The service names the window's fields here, for a model that does not read the window.
        {{ json_fields('echoed.filters', except=['unapplied']) }} as filters,
        to_json(array(select found from (
            /*rows*/select
        ) as found)) as rows
    from echoed
)

{{ respond('answer') }}
