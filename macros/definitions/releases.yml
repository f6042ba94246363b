version: 2

macros:
  - name: releases_in_order
    description: >-
      A select of the releases that were run or published, with `release_order`. Only those for which `where` holds are
      dated and numbered, so that an answer pays for no others. It can read `release`, and the `first_at` and `last_at`
      of its sessions.
  - name: is_version_number
    description: Whether a release is a number or a version number, such as 4, 1.10 or v2.3.0-rc1, and not a name.
  - name: version_parts
    description: A version number's parts, as an array that sorts.
  - name: version_suffix_key
    description: Text that sorts version numbers whose parts are equal.
