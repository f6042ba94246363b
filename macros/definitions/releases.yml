version: 2

macros:
  - name: releases_in_order
    description: >-
      A select of the releases that were run or published, with `release_order`. Given `among`, a relation with a
      `release`, it dates and numbers only those, so that an answer pays for no others.
