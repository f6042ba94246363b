{# A var's value between two comments, by which the worked answers find it and put their own in its place. #}
{% macro threshold(name) -%}
    {{ tallymark.marked(name, tallymark.get_var(name)) }}
{%- endmacro %}


{% macro marked(name, value) -%}
    /*={{ name }}*/{{ value }}/*=*/
{%- endmacro %}
