{% macro is_version_number(release) -%}
    ({{ release }} ~ '^[vV]?[0-9]+(\.[0-9]+)*$' and {{ release }} !~ '^0[0-9]+$'
        or {{ release }} ~ '^[vV]?[0-9]+(\.[0-9]+){2,}([-+][0-9A-Za-z.+_-]+|(a|b|rc)[0-9]+)$')
{%- endmacro %}


{# Trailing zeros are dropped, so that 1.2 and 1.2.0 tie. #}
{% macro version_parts(release) -%}
    string_to_array(regexp_replace(ltrim({{ release }}, 'vV'), '(?:\.0+)*(?:[^0-9.].*)?$', ''), '.')::numeric[]
{%- endmacro %}


{# A pre-release comes before its version, and what `git describe` names comes after. Build metadata has no say.
   Numbers are padded, so that rc2 comes before rc10. #}
{% macro version_suffix_key(release) -%}
    case
        when {{ release }} ~ '^[vV]?[0-9.]+(\+|$)' then '1'
        else case when {{ release }} ~ '^[vV]?[0-9.]+-[0-9]+-g[0-9a-f]{4}' then '2' else '0' end || regexp_replace(
            regexp_replace(substring({{ release }} from '^[vV]?[0-9.]+-?([^+]*)'), '[0-9]+', repeat('0', 20) || '\&', 'g'),
            '0*([0-9]{20})', '\1', 'g'
        )
    end
{%- endmacro %}
