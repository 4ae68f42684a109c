---
puzzle: block-move
name: seed 3 board 1
expect: 20
board: |
  0010011100
  0000011000
  0110000011
  0001010000
  0010101001
  1000000000
  0100000001
  0000000011
  0001000110
  0100100000
---
puzzle: laser
name: seed 3 board 1
expect: 4
board: |
  *...*.C...
  ..*...*..*
  .***.*.*.*
  *..**....*
  .*.**..*..
  ...**.....
  ....*.*...
  ..C...*.*.
  .**.*.....
  ...**.*...
---
puzzle: marbles
name: seed 3 board 1
expect: 6
board: |
  ##########
  #...#...B#
  #...O#...#
  #..#.#...#
  #........#
  #........#
  #...#..###
  #........#
  #...#...R#
  ##########
---
puzzle: race-track
name: seed 3 board 1
expect: 4300
board: |
  0001100110
  0000011010
  1110000011
  1010001010
  0001000010
  0000001000
  0001000001
  0000110000
  0010000001
  0001000000
---
puzzle: ricochet
name: seed 3 board 1
expect: 8
board: |
  ....D....R
  D.DDD...D.
  .DDD..D...
  .DD.......
  D.........
  ...D......
  ..D.D..D..
  ..........
  D......D.D
  G...D.....
---
puzzle: ricochet-robots
name: seed 3 board 1
expect: 7
tiles: ["2A", "3D", "1C", "4C"]
robots: {blue: [10, 11], green: [5, 12], red: [7, 12], yellow: [3, 5]}
target: {colour: yellow, shape: hexagon, at: [12, 9]}
---
puzzle: rush-hour
name: seed 3 board 1
expect: 13
board: |
  BC.DD.
  BC.EF.
  AA.EF.
  .GGHIJ
  K..HIJ
  K.LLIJ
