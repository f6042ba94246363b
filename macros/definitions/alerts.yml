version: 2

macros:
  - name: has_reached
    description: Whether some spend has reached a percentage of a budget, before any rounding.
  - name: violation_key
    description: The key of the alert about a never rule's day.
  - name: dashboard_link
    description: The path of a dashboard page. `query` gives SQL for each parameter; one that is null is left out.
  - name: percent_encoded
    description: A value as it is written in a URL's query.
  - name: dollars
    description: An amount for a message, such as $1,234.50. It is a lower bound if calls are left out of it.
  - name: movers_in_words
    description: >-
      The two best movers that meet a condition, such as "agent bot", each with a detail.
      An attribute's value is named only if the var `alert_attributes` lists it.
