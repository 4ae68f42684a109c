# The walls leave one way: two down, two right, two up, one right.
puzzle: new-puzzle
name: example
expect: 7
board: |
  S#.G
  .#.#
  ...#
