%YAML 1.2
---
puzzle: ricochet
board: |-
  R..D.
  .D...
  ..G..
  D.DD.
...
---
puzzle: ricochet
board: |2
  R..D.
  .D...
  ..G..
  D.DD.
name: 7
