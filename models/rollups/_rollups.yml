version: 2

# Each stores whole days of a counting macro in macros/daily/, and one more row per day with its stamp. A slice is
# a release, agent, channel, test and version. Sliced days are stored again by release alone: filter on `level`.
models:
  - name: daily_sessions
    description: Sessions per day, slice and status. For the status tiles, release markers and versions.
  - name: daily_checks
    description: Checks and session outcomes per day, slice and procedure. For tiles, trends and procedure rates.
  - name: daily_rules
    description: Rule results per day, slice and wording. For rule rates and the impact of warning signs.
  - name: daily_findings
    description: Findings per day, slice, wording and failure mode. For patterns.
  - name: daily_themes
    description: Sessions with a finding per day, slice, procedure and theme. Findings do not add up to this count.
  - name: daily_session_costs
    description: The calls and cost of rated sessions per session day, slice and procedure. For cost per session.
  - name: daily_spend
    description: >-
      Calls, tokens and cost per day, purpose, model, price and size band, with shadow and sessionless calls apart. For
      usage and estimates.
  - name: daily_call_sessions
    description: Sessions with a call, per day and time of their previous call. For distinct sessions over any window.
  - name: daily_suspect_calls
    description: Each day's dearest calls among those that report many times their table cost. For the suspect list.
  - name: daily_prompts
    description: Calls and cost per day and system prompt, with shadow calls apart. For the dearest prompts.
  - name: daily_call_sizes
    description: Input sizes and costs, as arrays per day, purpose and size bin. For medians and bloated calls.
