//! Links every bundled puzzle. The linker drops a crate that nothing names, and with it its entry
//! in the registry; so each is named here, and a program says `use puzzle_all as _;`.

use puzzle_block_move as _;
use puzzle_escape as _;
use puzzle_laser as _;
use puzzle_marbles as _;
use puzzle_maze as _;
use puzzle_puzzlescript as _;
use puzzle_race_track as _;
use puzzle_ricochet as _;
use puzzle_ricochet_robots as _;
use puzzle_rush_hour as _;
use puzzle_sliding_blocks as _;
use puzzle_sliding_tiles as _;
use puzzle_sokoban as _;
