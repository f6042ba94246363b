version: 2

macros:
  - name: releases_in_order
    description: >-
      A select of the releases that were run or published, with `release_order`. Given `among`, a relation with a
      `release`, it dates and numbers only those, so that an answer pays for no others.
  - name: is_version_number
    description: Whether a release is a number or a version number, such as 4, 1.10 or v2.3.0-rc1, and not a name.
  - name: version_parts
    description: A version number's parts, as an array that sorts.
  - name: version_suffix_key
    description: Text that sorts version numbers whose parts are equal.
