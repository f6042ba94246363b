{# The chance of a chi-squared statistic at least this large. #}
{% macro chi_squared_p(statistic, degrees) -%}
    {{ tallymark.engine_relation('chi_squared_tail') }}(({{ statistic }})::float8, ({{ degrees }})::int)
{%- endmacro %}


{# The regularised upper incomplete gamma function at (degrees / 2, statistic / 2): by its series below the
   mean, and by its continued fraction above. PostgreSQL 15 has neither erfc nor lgamma. #}
{% macro create_chi_squared_tail() %}
    create or replace function {{ tallymark.engine_relation('chi_squared_tail') }}(statistic float8, degrees int)
    returns float8 language plpgsql immutable strict parallel safe as $$
    declare
        a constant float8 := degrees / 2.0;
        -- PostgreSQL raises an error where a float would underflow to zero.
        x constant float8 := greatest(statistic, 1e-300) / 2;
        log_scale float8;
        term float8 := 1 / a;
        series float8 := 0;
        fraction float8 := 0;
        step int := 0;
    begin
        log_scale := a * ln(x) - x - (degrees % 2) * ln(pi()) / 2;
        for twice in reverse degrees - 2 .. 1 by 2 loop
            log_scale := log_scale - ln(twice / 2.0::float8);
        end loop;
        if log_scale < -680 then
            return (x < a)::int;
        end if;
        if x < a + 1 then
            while term > series * 1e-16 loop
                series := series + term;
                step := step + 1;
                term := term * x / (a + step);
            end loop;
            return 1 - exp(log_scale) * series;
        end if;
        for depth in reverse 8 + ceil(100 / x + 6 * sqrt(a))::int .. 1 loop
            fraction := depth * (a - depth) / (x + 2 * depth + 1 - a + fraction);
        end loop;
        return exp(log_scale) / (x + 1 - a + fraction);
    end
    $$;
{% endmacro %}
