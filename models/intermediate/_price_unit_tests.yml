version: 2

unit_tests:
  - name: a_model_finds_its_closest_entry
    model: int_model_rates
    given:
      - input: ref('tallymark', 'stg_models')
        format: sql
        rows: |
          select 'w' as workspace, model, provider, '' as service_tier, true as is_common
          from (values
              ('FOO-4', ''), ('maker/foo-4', ''), ('foo-4-20260101', ''), ('foo-4@1.13.0', ''), ('foo-4-latest', ''),
              ('foo-4-2026-01-01-v1:0', ''), ('foo-4-0125-20260101', ''), ('ft:foo-4-20260101:acme::x1', ''),
              ('shop/foo-4', ''), ('shop_ai:foo-4-latest', ''), ('foo-4', 'api.Shop.com'), ('shop/foo-4', 'sdk'),
              ('foo-4', 'gateway'), ('foo-4-0125', 'shop'), ('bar', 'shop'), ('shop/bar', 'sdk'),
              ('foo-4-123', ''), ('foo-4-mini', ''), ('foo-4.1-nano', ''), ('foo-4-v3.1', ''), ('foo-4-8192', ''),
              ('foo-4-0125:free', ''), ('foo-4-20260101.ft-x', ''), ('laptop/foo-4:latest', ''), ('foo-4', 'laptop'),
              ('laptop/foo-4', 'shop'), ('foo-4', 'shop-eu'), ('lab/foo-4-20260101', 'shop'), ('bar', 'sky')
          ) as called (model, provider)
      - input: ref('tallymark', 'provider_spellings')
        format: csv
        rows: |
          spelling,provider,kind
          shop,shop,host
          shop-ai,shop,host
          shop-eu,eu,host
          sky,sky,cloud
          laptop,laptop,runtime
          sdk,sdk,api
      - input: ref('tallymark', 'int_workspace_prices')
        rows: []
      - input: ref('tallymark', 'int_shared_prices')
        rows:
          - {model: foo-4, provider: maker, <<: &default {source: default, service_tier: "", effective_from: "2026-01-01"}}
          - {model: foo-4-0125, provider: maker, <<: *default}
          - {model: "ft:foo-4", provider: maker, <<: *default}
          - {model: shop/foo-4, provider: shop, <<: *default}
          - {model: eu/foo-4, provider: eu, <<: *default}
          - {model: lab/foo-4, provider: lab, <<: *default}
          - {model: bar, provider: maker, <<: *default}
    expect:
      rows:
        - {model: "FOO-4", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "maker/foo-4", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4-20260101", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4@1.13.0", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4-latest", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4-2026-01-01-v1:0", provider: "", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4-0125-20260101", provider: "", price_entry: "foo-4-0125", is_stand_in: false}
        - {model: "ft:foo-4-20260101:acme::x1", provider: "", price_entry: "ft:foo-4", is_stand_in: false}
        - {model: "shop/foo-4", provider: "", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "shop_ai:foo-4-latest", provider: "", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "foo-4", provider: "api.Shop.com", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "shop/foo-4", provider: "sdk", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "foo-4", provider: "gateway", price_entry: "foo-4", is_stand_in: false}
        - {model: "foo-4-0125", provider: "shop", price_entry: "foo-4-0125", is_stand_in: true}
        - {model: "bar", provider: "shop", price_entry: "bar", is_stand_in: true}
        - {model: "shop/bar", provider: "sdk", price_entry: "bar", is_stand_in: true}
        - {model: "foo-4-123", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4-mini", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4.1-nano", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4-v3.1", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4-8192", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4-0125:free", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4-20260101.ft-x", provider: "", price_entry: null, is_stand_in: null}
        - {model: "laptop/foo-4:latest", provider: "", price_entry: null, is_stand_in: null}
        - {model: "foo-4", provider: "laptop", price_entry: null, is_stand_in: null}
        - {model: "laptop/foo-4", provider: "shop", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "foo-4", provider: "shop-eu", price_entry: "eu/foo-4", is_stand_in: false}
        - {model: "lab/foo-4-20260101", provider: "shop", price_entry: "shop/foo-4", is_stand_in: false}
        - {model: "bar", provider: "sky", price_entry: "bar", is_stand_in: false}

  - name: the_first_source_wins_from_its_date_whatever_the_tier
    model: int_model_rates
    given:
      - input: ref('tallymark', 'stg_models')
        rows:
          - {workspace: w, model: bar, provider: "", service_tier: ""}
          - {workspace: w, model: bar, provider: "", service_tier: batch}
          - {workspace: other, model: bar, provider: "", service_tier: ""}
      - input: ref('tallymark', 'provider_spellings')
        rows: []
      - input: ref('tallymark', 'int_workspace_prices')
        rows:
          - {workspace: w, model: Bar, precedence: 1, service_tier: "", effective_from: "2026-03-01", rates: '{"input_tokens": 7}'}
          - {workspace: w, model: Bar, precedence: 1, service_tier: "", effective_from: "2026-05-01", rates: '{"input_tokens": 8}'}
          - {workspace: w, model: Bar, precedence: 1, service_tier: batch, effective_from: "2026-04-01", rates: '{"input_tokens": 4}'}
      - input: ref('tallymark', 'int_shared_prices')
        rows:
          - {model: bar, source: env, precedence: 2, service_tier: "", effective_from: "2026-02-01", rates: '{"input_tokens": 6}'}
          - {model: bar, source: default, precedence: 3, service_tier: "", effective_from: "2026-01-01", rates: '{"input_tokens": 5}'}
          - {model: bar, source: default, precedence: 3, service_tier: batch, effective_from: "2026-01-01", rates: '{"input_tokens": 2}'}
    expect:
      format: csv
      rows: |
        workspace,effective_from,effective_until,input,cache_read,is_stand_in
        w,2026-01-01,2026-02-01,5,5,false
        w,2026-02-01,2026-03-01,6,6,false
        w,2026-03-01,2026-05-01,7,7,false
        w,2026-05-01,infinity,8,8,false
        w,2026-01-01,2026-02-01,2,2,false
        w,2026-02-01,2026-03-01,6,6,true
        w,2026-03-01,2026-04-01,7,7,true
        w,2026-04-01,infinity,4,4,false
        other,2026-01-01,2026-02-01,5,5,false
        other,2026-02-01,infinity,6,6,false

  - name: a_part_adds_only_what_its_wholes_have_not_paid
    model: int_workspace_prices
    given:
      - input: ref('tallymark', 'stg_prices')
        rows:
          - {input: 4, output: 16, cache_read: 1, extra_prices: '{"audio": 32, "cached_audio": 2, "searches": 10}'}
          - {input: 3, output: 15, extra_prices: '{"cached_audio": 2, "scans": 0.5, "odd_tokens": 7}'}
          - {input: 1, output: 1}
      - input: ref('tallymark', 'int_price_units')
        rows:
          - {unit: searches, per: 1000, paid_through: '[]'}
          - {unit: audio, per: 1000000, paid_through: '[{"weight": 1, "units": ["input_tokens"]}]'}
          - unit: cached_audio
            per: 1000000
            paid_through: >-
              [{"weight": 1, "units": ["audio", "input_tokens"]},
              {"weight": 1, "units": ["cache_read_tokens", "input_tokens"]},
              {"weight": -1, "units": ["input_tokens"]}]
    expect:
      rows:
        # Cached audio has paid 32 + 1 - 4, and should pay 2.
        - {input: 4, surcharges: '{"audio": 28, "cached_audio": -27, "searches": 10000}'}
        - {input: 3, surcharges: '{"cached_audio": -1, "scans": 500000, "odd_tokens": 7}'}
        - {input: 1, surcharges: null}

  - name: a_call_pays_the_rates_of_its_day_and_tier
    model: int_model_calls
    given:
      - input: ref('tallymark', 'int_real_calls')
        format: csv
        rows: |
          workspace,call_id,model,day,input_tokens,cache_read_tokens,cache_write_tokens,output_tokens,cost_usd,is_aggregate,error
          w,cache reads,m,2026-03-01,10000,8000,,100,,,
          w,reads and writes,m,2026-03-01,10000,6000,3000,100,,,
          w,on the threshold,m,2026-03-01,200000,,,,,,
          w,past the threshold,m,2026-03-01,200001,,,,,,
          w,many requests,m,2026-03-01,1000000,,,,,true,
          w,a tier with cache,m,2026-03-01,250000,200000,40000,1000,,,
          w,only output,m,2026-03-31,,,,1000,,,
          w,a new price,m,2026-04-01,,,,1000,,,
          w,before any price,m,2026-02-28,1000,,,1000,,,
          w,no counts,m,2026-03-01,,,,,,,
          w,no price,unknown,2026-03-01,1000,,,1000,,,
          w,reported as free,m,2026-03-01,1000,,,,0,,
          w,refused,unknown,2026-03-01,,,,,,,429
          w,timed out,m,2026-03-01,,,,,,,APITimeoutError
          w,timed out with zeros,m,2026-03-01,0,,,0,,,no answer on port=443
          w,failed midway,m,2026-03-01,1000,,,1000,,,429
          other,another workspace,m,2026-03-01,1000,,,1000,,,
      - input: ref('tallymark', 'int_price_units')
        rows: []
      - input: ref('tallymark', 'int_model_rates')
        rows:
          - &march {workspace: w, model: m, provider: "", service_tier: "", effective_from: "2026-03-01",
            effective_until: "2026-04-01", above: -1, up_to: 200000, is_common: true,
            input: "3.00", cache_read: "0.30", cache_write: "3.75", output: "15.00"}
          - {<<: *march, above: 200000, up_to: null, input: "6.00", cache_read: "0.60", cache_write: "7.50", output: "22.50"}
          - {<<: *march, effective_from: "2026-04-01", effective_until: infinity, input: "1.00", output: "5.00"}
    # dbt compares numbers as text. Rates with 2 places, per million tokens, give costs with 8.
    expect:
      format: csv
      rows: |
        call_id,table_cost_usd,cost_usd,billed_usd
        cache reads,0.00990000,0.00990000,0.00990000
        reads and writes,0.01755000,0.01755000,0.01755000
        on the threshold,0.60000000,0.60000000,0.60000000
        past the threshold,1.20000600,1.20000600,1.20000600
        many requests,3.00000000,3.00000000,3.00000000
        a tier with cache,0.50250000,0.50250000,0.50250000
        only output,0.01500000,0.01500000,0.01500000
        a new price,0.00500000,0.00500000,0.00500000
        before any price,,,
        no counts,,,
        no price,,,
        reported as free,0.00300000,0,0
        refused,0,0,
        timed out,,,
        timed out with zeros,,,
        failed midway,0.01800000,0.01800000,0.01800000
        another workspace,,,

  - name: usage_without_a_rate_leaves_a_call_partly_priced
    model: int_model_calls
    given:
      - input: ref('tallymark', 'int_real_calls')
        rows:
          - &call {workspace: w, call_id: plain, model: m, day: "2026-03-01", input_tokens: 1000, output_tokens: 0}
          - {<<: *call, call_id: no output, output_tokens: null}
          - {<<: *call, call_id: no input, input_tokens: null, output_tokens: 100}
          - {<<: *call, call_id: routed, service_tier: routed}
          - {<<: *call, call_id: no search of any type, service_tier: typed}
          - {<<: *call, call_id: a search of some type, service_tier: typed, extra_usage: '{"searches": 1}'}
          - {<<: *call, call_id: under the minimum, service_tier: least, extra_usage: '{"searches": 1}'}
          - {<<: *call, call_id: over the minimum, service_tier: least, extra_usage: '{"searches": 4}'}
          - {<<: *call, call_id: summed minimums, service_tier: least, extra_usage: '{"searches": 4}', is_aggregate: true}
          - {<<: *call, call_id: failed, output_tokens: null, error: timeout}
          - {<<: *call, call_id: embedding, output_tokens: null, service_tier: free output}
          - {<<: *call, call_id: searches, extra_usage: '{"searches": 2}'}
          - {<<: *call, call_id: text, extra_usage: '{"text": 1000}'}
          - {<<: *call, call_id: audio, extra_usage: '{"audio": 500, "searches": 1}'}
          - {<<: *call, call_id: unknown, extra_usage: '{"scans": 1}'}
          - {<<: *call, call_id: reported, extra_usage: '{"scans": 1}', cost_usd: 1}
          - {<<: *call, call_id: no tokens, extra_usage: '{"searches": 1}', input_tokens: null, output_tokens: null}
          - {<<: *call, call_id: flex, service_tier: flex}
          - {<<: *call, call_id: unpriced, model: other, extra_usage: '{"scans": 1}'}
          - {<<: *call, call_id: no token rates, service_tier: by search, extra_usage: '{"searches": 1}'}
          - {<<: *call, call_id: a fee, service_tier: fee}
          - {<<: *call, call_id: four fees, service_tier: fee, is_aggregate: true, requests: 4}
          - {<<: *call, call_id: uncounted fees, service_tier: fee, is_aggregate: true}
          - {<<: *call, call_id: uncounted with no fee, is_aggregate: true}
          - {<<: *call, call_id: by night, service_tier: timed, called_at: "2026-03-01 01:59:59+00"}
          - {<<: *call, call_id: by day, service_tier: timed, called_at: "2026-03-01 02:00:00+00"}
          - {<<: *call, call_id: long prompts, service_tier: long, is_aggregate: true, extra_usage: '{"context_above": 200}'}
      - input: ref('tallymark', 'int_price_units')
        rows:
          - {unit: text, needs_own_rate: false}
          - {unit: audio, needs_own_rate: true}
          - {unit: searches, needs_own_rate: true}
      - input: ref('tallymark', 'int_model_rates')
        rows:
          - &rates {workspace: w, model: m, provider: "", service_tier: "", effective_from: "2026-01-01",
            effective_until: infinity, above: -1, input: 3, output: 15, surcharges: '{"searches": 10000}',
            surcharged_units: "{searches}", is_stand_in: false, is_common: false}
          - {<<: *rates, service_tier: flex, is_stand_in: true, is_common: true}
          - {<<: *rates, service_tier: free output, output: 0}
          - {<<: *rates, service_tier: routed, terms: '{"varies": "input_tokens"}'}
          - {<<: *rates, service_tier: typed, terms: '{"varies": "searches"}'}
          - {<<: *rates, service_tier: least, terms: '{"minimums": {"searches": 3}}'}
          - {<<: *rates, service_tier: by search, input: null, output: null}
          - {<<: *rates, service_tier: fee, request_fee: 5000}
          - {<<: *rates, service_tier: timed, minutes: "{[0,120)}", input: 1}
          - {<<: *rates, service_tier: timed, minutes: "{[120,1440)}"}
          - {<<: *rates, service_tier: long, up_to: 200}
          - {<<: *rates, service_tier: long, above: 200, input: 6}
    expect:
      format: csv
      rows: |
        call_id,cost_usd,is_partly_priced
        plain,0.003000,false
        no output,0.003000,true
        no input,0.001500,true
        routed,0.003000,true
        no search of any type,0.003000,false
        a search of some type,0.013000,true
        under the minimum,0.033000,false
        over the minimum,0.043000,false
        summed minimums,0.043000,true
        failed,0.003000,false
        embedding,0.003000,false
        searches,0.023000,false
        text,0.003000,false
        audio,0.013000,true
        unknown,0.003000,true
        reported,1,false
        no tokens,0.010000,true
        flex,0.003000,true
        unpriced,,false
        no token rates,0.010000,true
        a fee,0.008000,false
        four fees,0.023000,false
        uncounted fees,0.008000,true
        uncounted with no fee,0.003000,false
        by night,0.001000,false
        by day,0.003000,false
        long prompts,0.006000,false

  - name: a_cost_far_above_or_below_the_tables_is_suspect
    model: int_session_calls
    overrides:
      vars: {suspect_factor: 10}
    given:
      - input: ref('tallymark', 'int_model_calls')
        format: csv
        rows: |
          call_id,input_tokens,output_tokens,reported_cost_usd,table_cost_usd
          ten times,100,0,20,2
          over ten times,100,0,20.01,2
          a tenth,100,0,0.2,2
          under a tenth,100,0,0.19,2
          free by both,100,0,0,0
          from a cache,0,0,0,0.005
          no price,100,0,0,
      - input: ref('tallymark', 'stg_sessions')
        rows: []
    expect:
      format: csv
      rows: |
        call_id,is_suspect
        ten times,false
        over ten times,true
        a tenth,false
        under a tenth,true
        free by both,false
        from a cache,false
        no price,false

  - name: a_default_tier_ends_where_the_next_begins
    model: int_default_prices
    given:
      - input: ref('tallymark', 'default_prices')
        rows:
          - {part: prices, items: '[{"names": ["m"], "prices": [{"above": 300}, {}, {"above": 100}]}]'}
          - {part: units, items: '[{"names": ["not a model"], "prices": [{}]}]'}
      - {input: "ref('tallymark', 'int_price_units')", rows: []}
    expect:
      rows: [{model: m, above: -1, up_to: 100}, {model: m, above: 100, up_to: 300}, {model: m, above: 300, up_to: null}]
