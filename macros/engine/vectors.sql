{# A check stores its rule results as vectors, with a letter for each status. The storage format itself says which
   letter is which, in functions of tallymark_raw that PostgreSQL works out once, when it plans. #}

{# A check's vectors as rows, to be joined laterally. #}
{% macro unnest_rule_results(check, with_details=false) -%}
    select
        unnest({{ check }}.wording_keys) as wording_key,
        {{ tallymark.status_of_letter('unnest(string_to_array(lower(' ~ check ~ '.statuses), null))') }} as status
        {%- if with_details %},
        unnest({{ check }}.indexes) as index,
        ascii(unnest(string_to_array({{ check }}.statuses, null))) < ascii('a') as required,
        generate_series(1, length({{ check }}.statuses)) as position
        {%- endif %}
{%- endmacro %}


{# How many of a check's rule results have a status for which the macro `condition` holds. #}
{% macro count_statuses(statuses, condition) -%}
    (length({{ statuses }}) - length(translate(lower({{ statuses }}), {{ tallymark.letters_of(condition) }}, '')))
{%- endmacro %}


{% macro letters_of(condition) -%}
    (
        {%- for place in range(1, 11) %}
        case when {{ condition('(tallymark_raw.rule_statuses())[' ~ place ~ ']') }}
            then substr(tallymark_raw.status_letters(), {{ place }}, 1) else '' end {{ '||' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}


{% macro is_finding_without_row(status) -%}
    ({{ tallymark.is_finding(status) }} and {{ status }} <> all(tallymark_raw.statuses_with_rows()))
{%- endmacro %}


{# The columns `status` and `index` of one wording's result in a check. #}
{% macro result_of_wording(check, wording_key) -%}
    {%- set place = 'array_position(' ~ check ~ '.wording_keys, ' ~ wording_key ~ ')' -%}
    {{ tallymark.status_of_letter('lower(substr(' ~ check ~ '.statuses, ' ~ place ~ ', 1))') }} as status,
    {{ check }}.indexes[{{ place }}] as index
{%- endmacro %}


{% macro status_of_letter(letter) -%}
    (tallymark_raw.rule_statuses())[strpos(tallymark_raw.status_letters(), {{ letter }})] collate "C"
{%- endmacro %}
