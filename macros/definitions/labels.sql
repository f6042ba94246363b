{# 1 is A, 26 is Z, 27 is AA. A label of k letters comes after the (26^k - 26) / 25 shorter ones. #}
{% macro default__version_label(position) -%}
    (
        select string_agg(
            chr(65 + (({{ position }} - (26 * place - 1) / 25) / place % 26)::int), '' order by place desc
        )
        from unnest(array[1, 26, 676, 17576, 456976, 11881376]::bigint[]) as place
        where {{ position }} >= (26 * place - 1) / 25
    )
{%- endmacro %}
