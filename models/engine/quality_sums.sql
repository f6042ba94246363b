{% set measures = ['session_measures', 'check_measures', 'session_cost_measures'] %}
{% set columns = summed_columns(measures) | reject('in', session_columns_in_metrics()) | list %}

{% call with_added_metrics('started_at') %}
select *, {{ is_of_one_procedure('part') }} as is_one_procedure
from ({{ summed_parts(measures, ref('quality_by_key'), ref('quality_keys'), columns) }}) as parts
{% endcall %}
