version: 2

models:
  - name: audit_objects
    description: The rows of `audited_rates`, each with the object `audit`. The columns here are that object's fields.
    columns:
      - {name: "n", data_type: bigint, description: The audited checks.}
      - {name: passed_n, data_type: bigint, description: Those that the checker passed.}
      - {name: failed_n, data_type: bigint, description: Those that it did not.}
      - {name: first_at, data_type: timestamptz, description: When the first audited check ran.}
      - {name: last_at, data_type: timestamptz}
      - {name: missed, data_type: bigint, description: "Of `passed_n`, those that the person failed."}
      - {name: false_alarms, data_type: bigint, description: "Of `failed_n`, those that the person passed."}
      - {name: pass_rate, data_type: bigint, description: What people would find if they audited every check.}
      - {name: interval, data_type: "integer[]"}
      - {name: recall, data_type: bigint, description: "Of the failures that people would find, the percentage that the checker did."}
      - {name: disagrees, data_type: boolean, description: Whether the checker's pass rate is outside the interval.}
      - {name: reason, data_type: text, description: Why there is no pass rate.}
      - {name: needed, data_type: bigint, description: The fewest further audits that could give one.}
