//! Plays a solution into a picture.

use puzzle_core::Game;
use puzzle_core::scene::Scene;
use puzzle_render::Replay;

/// The most moves to draw. Each takes a scene of the whole board, so this bounds the time.
pub fn most_moves(scene: &Scene) -> usize {
    let size = scene.tiles.len() + 8 * (scene.walls.len() + scene.marks.len());
    // Items may spread over the whole board.
    let size = if scene.items.is_empty() { size } else { 32 * size };
    (2_500_000_000 / (size + 500 * scene.pieces.len()).max(1)).min(20_000)
}

/// Whether a scene is small enough for a browser or a notebook to show.
pub fn fits_a_page(scene: &Scene) -> bool {
    scene.tiles.len() <= 200 * 200
}

/// Plays some moves into a new replay, unless that is too much for a browser or a notebook.
pub fn film(game: &mut Game, moves: &[String]) -> Option<Replay> {
    let start =
        game.scene().filter(|scene| fits_a_page(scene) && moves.len() <= most_moves(scene))?;
    let mut replay = Replay::new(start);
    play_all(game, &mut replay, moves);
    Some(replay)
}

/// Plays the first of `moves` that is not minor, and the minor ones before it. Returns how many
/// moves that is.
pub fn play_turn(game: &mut Game, replay: &mut Replay, moves: &[String]) -> usize {
    let ends_turn = |name: &String| {
        let (Some(choice), Some(scene)) = (game.play(name), game.scene()) else { return true };
        replay.push(name, &choice.gesture, scene);
        !choice.is_minor
    };
    let count = moves.iter().position(ends_turn).map_or(moves.len(), |last| last + 1);
    if count > 1 {
        replay.join(count, &game.join_moves(&moves[..count]));
    }
    count
}

/// Plays all the moves, a [turn](play_turn) at a time.
pub fn play_all(game: &mut Game, replay: &mut Replay, mut moves: &[String]) {
    while !moves.is_empty() {
        moves = &moves[play_turn(game, replay, moves)..];
    }
}
