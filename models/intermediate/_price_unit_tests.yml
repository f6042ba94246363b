version: 2

unit_tests:
  - name: a_model_finds_its_closest_entry_in_the_first_source
    model: int_model_rates
    given:
      - input: ref('stg_models')
        format: csv
        rows: |
          workspace,model
          w,FOO-4
          w,maker/foo-4
          w,shop/foo-4
          w,foo-4-20260101
          w,foo-4@1.13.0
          w,foo-4:v2
          w,foo-4-latest
          w,foo-4-0125-20260101
          w,foo-4-123
          w,foo-4-mini
          w,foo-4.1-nano
          w,bar
          w,tiered
          other,bar
      - input: ref('stg_prices')
        format: csv
        rows: |
          workspace,model,source,precedence,effective_from,above,input,cache_read
          w,Bar,workspace,1,2026-03-01,-1,7,
          w,Bar,workspace,1,2026-04-01,-1,8,
          w,tiered,workspace,1,2026-01-01,-1,3,0.3
          w,tiered,workspace,1,2026-01-01,200000,6,
      - input: ref('int_shared_prices')
        format: csv
        rows: |
          model,source,precedence,effective_from,above,input
          foo-4,default,3,2026-01-01,-1,1
          shop/foo-4,default,3,2026-01-01,-1,2
          foo-4-0125,default,3,2026-01-01,-1,4
          bar,env,2,2026-02-01,-1,6
          bar,default,3,2026-01-01,-1,5
    # An entry that is outranked from its first day ends as it begins.
    expect:
      format: csv
      rows: |
        workspace,model,price_entry,effective_from,effective_until,above,up_to,input,cache_read
        w,FOO-4,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,maker/foo-4,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,shop/foo-4,shop/foo-4,2026-01-01,infinity,-1,1000000000000000000,2,2
        w,shop/foo-4,foo-4,2026-01-01,2026-01-01,-1,1000000000000000000,1,1
        w,foo-4-20260101,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,foo-4@1.13.0,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,foo-4:v2,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,foo-4-latest,foo-4,2026-01-01,infinity,-1,1000000000000000000,1,1
        w,foo-4-0125-20260101,foo-4-0125,2026-01-01,infinity,-1,1000000000000000000,4,4
        w,foo-4-0125-20260101,foo-4,2026-01-01,2026-01-01,-1,1000000000000000000,1,1
        w,bar,bar,2026-01-01,2026-02-01,-1,1000000000000000000,5,5
        w,bar,bar,2026-02-01,2026-03-01,-1,1000000000000000000,6,6
        w,bar,Bar,2026-03-01,2026-04-01,-1,1000000000000000000,7,7
        w,bar,Bar,2026-04-01,infinity,-1,1000000000000000000,8,8
        w,tiered,tiered,2026-01-01,infinity,-1,200000,3,0.3
        w,tiered,tiered,2026-01-01,infinity,200000,1000000000000000000,6,6
        other,bar,bar,2026-01-01,2026-02-01,-1,1000000000000000000,5,5
        other,bar,bar,2026-02-01,infinity,-1,1000000000000000000,6,6

  - name: a_call_pays_the_rates_of_its_day_and_tier
    model: int_model_calls
    given:
      - input: ref('int_real_calls')
        format: csv
        rows: |
          workspace,call_id,model,day,input_tokens,cache_read_tokens,cache_write_tokens,output_tokens,cost_usd
          w,cache reads,m,2026-03-01,10000,8000,,100,
          w,reads and writes,m,2026-03-01,10000,6000,3000,100,
          w,on the threshold,m,2026-03-01,200000,,,,
          w,past the threshold,m,2026-03-01,200001,,,,
          w,a tier with cache,m,2026-03-01,250000,200000,40000,1000,
          w,only output,m,2026-03-31,,,,1000,
          w,a new price,m,2026-04-01,,,,1000,
          w,before any price,m,2026-02-28,1000,,,1000,
          w,no counts,m,2026-03-01,,,,,
          w,no price,unknown,2026-03-01,1000,,,1000,
          w,reported as free,m,2026-03-01,1000,,,,0
          other,another workspace,m,2026-03-01,1000,,,1000,
      - input: ref('int_model_rates')
        format: csv
        rows: |
          workspace,model,effective_from,effective_until,above,up_to,input,cache_read,cache_write,output
          w,m,2026-03-01,2026-04-01,-1,200000,3.00,0.30,3.75,15.00
          w,m,2026-03-01,2026-04-01,200000,2000000000,6.00,0.60,7.50,22.50
          w,m,2026-04-01,infinity,-1,2000000000,1.00,1.00,1.00,5.00
    # dbt compares numbers as text. Rates with 2 places, per million tokens, give costs with 8.
    expect:
      format: csv
      rows: |
        call_id,table_cost_usd,cost_usd
        cache reads,0.00990000,0.00990000
        reads and writes,0.01755000,0.01755000
        on the threshold,0.60000000,0.60000000
        past the threshold,1.20000600,1.20000600
        a tier with cache,0.50250000,0.50250000
        only output,0.01500000,0.01500000
        a new price,0.00500000,0.00500000
        before any price,,
        no counts,,
        no price,,
        reported as free,0.00300000,0
        another workspace,,
