puzzle: ricochet
name: Café “Été”
expect: 2
board: |
  R..D.
  .D...
  ..G..
  D.DD.
