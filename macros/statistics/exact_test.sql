{% macro exact_p(a_fails, a_n, b_fails, b_n, broke, fixed) -%}
    {{ tallymark.engine_relation('exact_tail') }}({{ a_fails }}, {{ a_n }}, {{ b_fails }}, {{ b_n }}, {{ broke }}, {{ fixed }})
{%- endmacro %}


{# By chance, B's unpaired fails are hypergeometric and the pairs that broke are binomial. This is the upper tail of
   their sum. Terms are kept as logarithms and floored, because PostgreSQL raises an error where a float underflows. #}
{% macro create_exact_tail() %}
    {%- set log_factorial = tallymark.engine_relation('log_factorial') %}
    {%- set log_choose = tallymark.engine_relation('log_choose') %}
    create or replace function {{ log_factorial }}(n float8)
    returns float8 language sql immutable parallel safe as $$
        select case
            when n < 20 then ln(factorial(least(n, 20)::bigint)::float8)
            else (n + 0.5) * ln(n) - n + ln(2 * pi()) / 2 + 1 / (12 * n) - 1 / (360 * n ^ 3) + 1 / (1260 * n ^ 5)
        end
    $$;

    create or replace function {{ log_choose }}(n float8, k float8)
    returns float8 language plpgsql immutable strict parallel safe as $$
    begin
        return {{ log_factorial }}(n) - {{ log_factorial }}(k) - {{ log_factorial }}(n - k);
    end
    $$;

    create or replace function {{ tallymark.engine_relation('exact_tail') }}(
        a_fails float8, a_n float8, b_fails float8, b_n float8, broke float8, fixed float8
    )
    returns float8 language plpgsql immutable strict parallel safe as $$
    declare
        fails constant float8 := a_fails + b_fails;
        changed constant float8 := broke + fixed;
        expected constant float8 := fails * b_n / greatest(a_n + b_n, 1);
        -- Each step of the last loop moves one fail from the pairs, k, to the unpaired, x.
        x float8 := greatest(0, fails - a_n, b_fails - fixed, least(b_fails, floor(expected - 9 * sqrt(expected))));
        k float8 := greatest(0, b_fails + broke - x);
        log_x float8 := {{ log_choose }}(b_n, x) + {{ log_choose }}(a_n, fails - x) - {{ log_choose }}(a_n + b_n, fails);
        log_k float8 := {{ log_choose }}(changed, k) - changed * ln(2::float8);
        log_term float8 := log_k;
        at_least_k float8 := 0;
        term float8;
        total float8 := 0;
    begin
        for j in k::bigint .. changed::bigint loop
            term := exp(greatest(log_term, -340));
            at_least_k := at_least_k + term;
            exit when j = changed or (2 * j > changed and (term < at_least_k * 1e-12 or log_term < -340));
            log_term := log_term + ln((changed - j) / (j + 1));
        end loop;
        loop
            term := exp(greatest(log_x, -340));
            total := total + term * at_least_k;
            exit when x = least(fails, b_n) or (x > expected and (term < total * 1e-12 or log_x < -340));
            log_x := log_x + ln((b_n - x) * (fails - x) / ((x + 1) * (a_n - fails + x + 1)));
            x := x + 1;
            if k > 0 then
                log_k := log_k + ln(k / (changed - k + 1));
                k := k - 1;
                at_least_k := at_least_k + exp(greatest(log_k, -340));
            end if;
        end loop;
        return least(total, 1);
    end
    $$;
{% endmacro %}
