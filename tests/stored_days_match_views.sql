-- The newest stretch of real data that this schema has stored has the totals that each measure's view gives.
-- This comes after every measure:
-- depends_on: {{ ref('measures_unlike_their_views') }}

{% call(workspace, first_day) over_tested_workspaces() %}
    {{ damaged_rollups(workspace) }}
{% endcall %}
