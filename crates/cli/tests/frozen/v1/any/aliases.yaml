puzzle: race-track
board:
  - &open "0000"
  - "0110"
  - *open
