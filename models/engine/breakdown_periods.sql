{% set unit -%}
    case
        when not {{ is_time(param('by')) }} then case when {{ is_time(param('then_by')) }} then {{ param('then_by') }} end
        when {{ is_time(param('then_by')) }} then 'day'
        else {{ param('by') }}
    end
{%- endset %}

{{ window_by(unit) }}
union all
select * from {{ ref('both_periods') }}
where period = 'prior' or not {{ is_by_time() }}
