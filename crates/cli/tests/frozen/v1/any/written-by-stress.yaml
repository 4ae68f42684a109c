puzzle: marbles
name: found by stress with seed 1
expect: 1
max_moves: 10
board: |
  ####
  #R.#
  #OB#
  ####
