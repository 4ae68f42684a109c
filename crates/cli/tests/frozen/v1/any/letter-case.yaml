Puzzle: Rush_Hour
NAME: cases
Metric: Steps
Expect: UNSOLVABLE
Board: |
  AA.B
  ...B
  ....
  ....
