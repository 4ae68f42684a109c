puzzle: block-move
board:
  - 00000
  - 00010
  - 01000
  - 00000
  - 00100
---
puzzle: race-track
name: 007
board: [000, 010, 000]
