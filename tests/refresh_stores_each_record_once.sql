-- The answers are right even if nothing is stored, so this looks at the engine's own tables: in the worked workspace, and in
-- a neighbour that was refreshed before it and must stay as it was.
{{ config(tags=['worked']) }}
-- depends_on: {{ ref('worked_rows') }} {{ ref('session_measures') }} {{ ref('call_measures') }} {{ ref('finding_measures') }} {{ ref('check_measures') }}
{% set own, worked = engine_schema(), '/*:workspace*/null::text' %}
{% set measures = ['session_measures', 'call_measures', 'finding_measures', 'check_measures'] %}
{% set neighbour = worked ~ " || '_neighbour'" %}

{% set set_up %}
    do $$
    begin
        perform {{ own }}.load_worked_rows({{ neighbour }}, 1);
        perform {{ own }}.note_changes({{ neighbour }});
        delete from {{ own }}.rollup_state where workspace = {{ neighbour }} and measure not in ('session_measures', 'call_measures', 'check_measures');
        for _turn in 1..50 loop
            exit when {{ own }}.refresh_stretch({{ neighbour }}, _most => 20) is null;
        end loop;
    end
    $$
{% endset %}

{% set statement %}
    with workspaces (workspace, whose, most) as (
        values ({{ worked }}, 'worked', 48), ({{ neighbour }}, 'neighbour', 20)
    ),

    records as materialized (
        select workspace, 'started_at' as time, started_at as at from tallymark_raw.sessions where workspace in ({{ worked }}, {{ neighbour }})
        union all
        select workspace, 'called_at', called_at from tallymark_raw.model_calls where workspace in ({{ worked }}, {{ neighbour }})
    ),

    states as (
        select states.*, is_correctable from {{ own }}.rollup_state as states inner join {{ own }}.stored_measures using (measure)
        where workspace in ({{ worked }}, {{ neighbour }}) and measure in ('{{ measures | join("', '") }}')
    ),

    stretches as materialized (
        select * from {{ own }}.rollup_stretches where workspace in ({{ worked }}, {{ neighbour }})
    ),

    -- Each stretch, and the one of twice its length that it is half of. One that ends after the newest change holds a 32nd.
    sized as (
        select workspace, stretch, repack_at, doubled, slots, upper(span) as end_at, found, room, upper(span) > newest as is_open
        from stretches
        inner join workspaces using (workspace)
        cross join lateral (select least(max(slot), now()) as newest from tallymark_raw.changes where workspace = stretches.workspace) as log
        cross join lateral (values (false, 1), (true, 2)) as spans (doubled, times)
        cross join lateral (select times * extract(epoch from upper(during) - lower(during))::int / 900 as slots) as lengths
        cross join date_bin(slots * interval '15 minutes', lower(during), 'epoch') as first_at
        cross join tstzrange(first_at, first_at + slots * interval '15 minutes') as span
        cross join lateral (
            select count(*) as found, most as room from records
            where (records.workspace, records.time) = (stretches.workspace, stretches.time) and at <@ span
        ) as counts
        where not is_correction
    ),

    facts (workspace, fact) as (
        select workspace, 'corrected by ' || sign from stretches where is_correction
        union
        select workspace, 'due' from stretches where repack_at = '-infinity'
        union
        select workspace, measure || ' is pending' from states where pending <> '{}' and is_correctable
        union
        select workspace, 'a wrong length' from sized
        where slots between 2 and 32768 and doubled <> (found > room / case when is_open then 32 else 1 end)
        union
        select workspace, 'a wrong time to grow' from sized
        where doubled and slots <= 32768 and repack_at is distinct from case when found <= room then end_at end
        union
        select workspace, 'a record is not in one stretch' from records
        where (workspace, time) in (select workspace, time from states) and 1 <> (
            select count(*) from stretches
            where (stretches.workspace, stretches.time) = (records.workspace, records.time) and during @> at and extent @> at and not is_correction
        )
        {%- for table in ['labels', 'bitmaps'] + measures %}
        union
        select workspace, '{{ table }} of no stretch' from {{ own }}.rollup_{{ table }}
        where workspace in ({{ worked }}, {{ neighbour }}) and (workspace, stretch) not in (select workspace, stretch from stretches)
        {%- endfor %}
        {%- for measure, time in [('session_measures', 'started_at'), ('call_measures', 'called_at')] %}
        union
        select workspace, '{{ measure }} is miscounted' from states
        where measure = '{{ measure }}' and (select count(*) from records where workspace = states.workspace and time = '{{ time }}') <> (
            select coalesce(sum(row_count), 0) from {{ own }}.rollup_{{ measure }} where workspace = states.workspace and not is_timeline
        )
        {%- endfor %}
    )

    select 200, json_build_object(
        'is_stored', (select count(*) = 4 from states where workspace = {{ worked }}),
        'facts', array(select whose || ': ' || fact from facts inner join workspaces using (workspace))
    )
{% endset %}
{% set file = {'set_up': set_up, 'questions': [{'ask': {}}]} %}

-- A project may have measures that cannot be stored.
with answers as materialized (
    select * from {{ own }}.answer_worked_questions($quoted${{ statement }}$quoted$, $quoted${{ tojson(file) }}$quoted$)
    where (answer ->> 'is_stored')::boolean
),

-- The late records are in no stretch before the second refresh.
found as (
    select reading, fact from answers cross join json_array_elements_text(answer -> 'facts') as fact
    where reading = 'fresh rollups' or fact !~ '^worked: (a wrong|a record|\w+ is miscounted)'
),

-- A verdict makes nothing stale: it is stored as corrections, until its stretches are packed again.
expected as (
    select reading, 'worked: ' || fact as fact
    from answers cross join unnest('{corrected by -1, corrected by 1, due}'::text[]) as fact
    where reading = 'partly stale rollups'
)

select * from ({{ differences('found', 'expected') }}) as differing
