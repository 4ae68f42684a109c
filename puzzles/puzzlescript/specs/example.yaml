puzzle: puzzlescript
name: A door that the action key opens
expect: 4
level: 2
game: |
  OBJECTS
  Background
  black

  Player
  orange

  Door
  brown

  Exit
  green

  LEGEND
  . = Background
  P = Player
  D = Door
  E = Exit

  SOUNDS

  COLLISIONLAYERS
  Background
  Exit
  Player, Door

  RULES
  [ action Player | Door ] -> [ Player | ]

  WINCONDITIONS
  some Player on Exit

  LEVELS
  PE

  P.DE
