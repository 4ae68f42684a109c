//! Text pictures of hand-built scenes.

use puzzle_core::scene::{Colour, Gesture, Mark, Piece, Scene, Tile};
use puzzle_core::{Cell, Direction};
use puzzle_render::{Replay, View};

fn open(rows: usize, cols: usize) -> Scene {
    Scene::new(rows, cols, |_| Tile::Free)
}

fn disc(label: &str, row: usize, col: usize, colour: Colour) -> Piece {
    Piece::disc(label, Cell::new(row, col), colour)
}

fn plain(replay: &Replay) -> Vec<String> {
    replay.text(&View::default()).lines().map(str::to_owned).collect()
}

fn on_screen(replay: &Replay, width: usize, height: usize) -> String {
    replay.text(&View { screen: Some((width, height)), ..View::default() })
}

#[test]
fn walls_goals_diagonals_and_robots_with_one_initial_differ_without_colour() {
    let scene = open(2, 3)
        .wall(Cell::new(0, 0), Direction::Right)
        .wall(Cell::new(1, 2), Direction::Up)
        .goal(Cell::new(0, 0), Colour::Blue)
        .mark(Cell::new(1, 0), Mark::Slash, Colour::Grey)
        .piece(disc("blue", 0, 0, Colour::Blue))
        .piece(disc("black", 0, 2, Colour::Grey));
    let replay = Replay::new(scene);
    let expected =
        ["┏━━━┳━━━━━━━┓", "┃(B)┃ ·   L ┃", "┃   ╹   ╺━━━┫", "┃ /l  ·   · ┃", "┗━━━━━━━━━━━┛"];
    assert_eq!(plain(&replay), expected);
    assert!(replay.legend().starts_with("L black, B blue, ( ) goal of blue"));
}

#[test]
fn colour_changes_no_character() {
    let replay = Replay::new(open(1, 2).goal(Cell::new(0, 1), Colour::Red).piece(disc(
        "R",
        0,
        0,
        Colour::Red,
    )));
    let coloured = replay.text(&View { colour: true, ..View::default() });
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    let stripped = parts.fold(first, |text, part| text + part.split_once('m').unwrap().1);
    assert_ne!(coloured, stripped);
    assert_eq!(stripped, replay.text(&View::default()));
}

#[test]
fn of_identical_boxes_only_the_one_that_moved_leaves_a_trail() {
    let scene = |cols: [usize; 2]| {
        let boxes = cols.map(|col| Piece::block("$", [Cell::new(0, col)], Colour::Brown));
        boxes.into_iter().fold(open(1, 5), Scene::piece)
    };
    let mut replay = Replay::new(scene([0, 3]));
    replay.push("push", &Gesture::default(), scene([4, 0]));
    assert_eq!(plain(&replay)[1], "┃[$] ·  ·  •─[$]┃");
    replay.pop();
    assert_eq!(plain(&replay)[1], "┃[$] ·  · [$] · ┃");
}

#[test]
fn a_trail_turns_at_the_corners_of_its_gesture() {
    let scene = |row, col| open(2, 2).piece(disc("R", row, col, Colour::Red));
    let mut replay = Replay::new(scene(0, 0));
    replay.push("right", &Gesture::default().via(vec![Cell::new(0, 1)]), scene(1, 1));
    assert_eq!(plain(&replay)[1..3], ["┃ •──╮ ┃", "┃ ·  R ┃"]);
}

#[test]
fn a_label_that_is_wide_or_would_control_the_terminal_gets_a_plain_letter() {
    let labels = ["빨강", "\x1b", "\u{202e}"].into_iter().enumerate();
    let pieces = labels.map(|(col, label)| disc(label, 0, col, Colour::Red));
    let replay = Replay::new(pieces.fold(open(1, 3), Scene::piece));
    assert_eq!(plain(&replay)[1], "┃ A  B  C ┃");
    assert!(replay.legend().contains("A 빨강") && !replay.legend().contains(['\x1b', '\u{202e}']));
}

#[test]
fn a_picture_fits_any_screen_and_keeps_its_piece_in_sight() {
    for (row, col) in [(0, 0), (20, 31), (39, 39)] {
        let scene = open(40, 40).piece(disc("R", row, col, Colour::Red));
        for scene in [scene.clone(), scene.wall(Cell::new(3, 3), Direction::Down)] {
            let replay = Replay::new(scene);
            for (width, height) in [(1, 1), (2, 2), (9, 5), (80, 24), (200, 41), (200, 90)] {
                let text = on_screen(&replay, width, height);
                let text = text.replace("\x1b[4m", "").replace("\x1b[0m", "");
                assert!(text.lines().count() <= height, "{text}");
                assert!(text.lines().all(|line| line.chars().count() <= width), "{text}");
                assert!(text.contains('R'), "{width}x{height}\n{text}");
            }
        }
    }
}

#[test]
fn on_a_low_screen_thin_walls_become_underlines_and_every_row_shows() {
    let scene = open(16, 16).wall(Cell::new(0, 0), Direction::Down);
    let text = on_screen(&Replay::new(scene), 80, 17);
    assert_eq!(text.matches('·').count(), 16 * 16);
    assert!(text.lines().nth(1).unwrap().starts_with("┃\x1b[4m · \x1b[0m"), "{text}");
}

#[test]
fn a_part_of_a_large_board_says_which_it_is() {
    let replay = Replay::new(open(500, 500).piece(disc("R", 499, 0, Colour::Red)));
    assert_eq!(plain(&replay).last().unwrap(), "rows 436-499 of 500, columns 0-63 of 500");
}

#[test]
fn items_come_and_go_with_the_moves_and_return_with_an_undo() {
    let scene = |col: usize, glyph: char| {
        open(1, 3).item(Cell::new(0, col), glyph, Colour::Red).piece(disc("S", 0, 0, Colour::Blue))
    };
    let mut replay = Replay::new(scene(1, 'a'));
    replay.push("wait", &Gesture::default(), scene(2, '<'));
    assert_eq!(plain(&replay)[1], "┃ S  ·  < ┃");
    let svg = replay.svg("", "");
    assert!(svg.contains(">a</text>") && svg.contains(">&lt;</text>"));
    replay.pop();
    assert_eq!(plain(&replay)[1], "┃ S  a  · ┃");
}
