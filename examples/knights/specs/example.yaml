# Each knight is one leap from a goal: 0,0>2,1 and 0,3>2,2.
puzzle: knights
expect: 2
board: |
  K..K
  .##.
  .GG.
