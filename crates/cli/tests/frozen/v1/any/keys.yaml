puzzle: block-move
name: every key
start: [[4, 0], [4, 1]]
goal: [0, 4]
costs: {shift: 3, rotate: 1}
board: |
  00000
  00010
  01000
  00000
  00100
---
puzzle: block-move
costs: {rotate: 0}
board: |
  00000
  00010
  01000
  00000
  00100
---
puzzle: race-track
costs:
  step: 7
  turn: 1000
board: |
  00000
  00010
  01000
  00000
  00100
---
puzzle: marbles
max_moves: 1
board: |
  ######
  #R..B#
  #.#..#
  #..O.#
  ######
---
puzzle: marbles
max-moves: 10
board: ["######", "#R..B#", "#.#..#", "#..O.#", "######"]
---
puzzle: rush-hour
target: T
metric: steps
board: |
  ...B.
  TT.B.
  ..x..
  CC...
  ..DDD
---
puzzle: rush-hour
board: ooooBoooooBoAAooBooooooooooooooooCCC
---
puzzle: sokoban
metric: moves
board: |2
    ####
  ###  #
  #@ $ #
  #  . #
  ######
---
puzzle: ricochet-robots
id: 0765+41+2E21BD0F+1C
---
puzzle: ricochet-robots
tiles: [1A, 4B, 3B, 2B]
robots: {red: [2, 14], green: [2, 1], blue: [11, 13], yellow: [0, 15]}
target: {colour: green, shape: square}
---
puzzle: ricochet-robots
tiles: [0, 7, 6, 5]
robots: {red: [2, 14], green: [2, 1], blue: [11, 13], yellow: [0, 15]}
target: {shape: vortex}
---
puzzle: ricochet-robots
tiles: [1a, 4b, 3b, 2b]
robots: {red: [2, 14], green: [2, 1], blue: [11, 13], yellow: [0, 15]}
target: {at: [1, 12]}
---
puzzle: ricochet-robots
tiles: [1A, 4B, 3B, 2B]
robots: {red: [2, 14], green: [2, 1], blue: [11, 13], yellow: [0, 15]}
target: {color: green, shape: square}
---
puzzle: ricochet-robots
size: [4, 5]
walls: [[1, 1, E], [2, 3, N], [3, 2, W], [0, 3, S]]
robots: {Ada: [0, 0], Bob Two: [3, 4]}
target: {robot: any, at: [1, 2]}
---
puzzle: ricochet-robots
size: 5
barriers: [[0, 2, "\\", blue], [4, 2, /, red]]
must_ricochet: true
robots: {red: [0, 0], blue: [2, 4]}
target: {robot: red, at: [4, 4]}
