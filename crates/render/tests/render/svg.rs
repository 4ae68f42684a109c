//! Animated pictures of hand-built scenes.

use puzzle_core::Cell;
use puzzle_core::scene::{Colour, Gesture, Piece, Scene, Sprite, Tile};
use puzzle_render::Replay;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// The picture of a board on which each move leads to the next list of pieces.
fn film(side: usize, frames: impl IntoIterator<Item = Vec<Piece>>) -> String {
    let board = Scene::new(side, side, |_| Tile::Free);
    let mut scenes = frames.into_iter().map(|it| it.into_iter().fold(board.clone(), Scene::piece));
    let mut replay = Replay::new(scenes.next().unwrap());
    scenes.for_each(|scene| replay.push("move", &Gesture::default(), scene));
    replay.svg("title", "caption")
}

fn disc(label: &str, row: usize, col: usize) -> Piece {
    Piece::disc(label, Cell::new(row, col), Colour::Red)
}

/// An attribute of each child of the group with this id.
fn children(svg: &str, id: &str, attribute: &str) -> Vec<Option<String>> {
    let value = |tag: &BytesStart<'_>, name: &str| {
        Some(tag.try_get_attribute(name).unwrap()?.unescape_value().unwrap().into_owned())
    };
    let mut reader = Reader::from_str(svg);
    reader.config_mut().expand_empty_elements = true;
    let mut values = None;
    loop {
        match (reader.read_event().unwrap(), &mut values) {
            (Event::Start(tag), None) if value(&tag, "id").as_deref() == Some(id) => {
                values = Some(Vec::new());
            }
            (Event::Start(tag), Some(values)) => {
                values.push(value(&tag, attribute));
                reader.read_to_end(tag.name()).unwrap();
            }
            (Event::End(_), Some(_)) | (Event::Eof, _) => return values.unwrap(),
            _ => {}
        }
    }
}

#[test]
fn without_animation_it_shows_the_start_and_the_route() {
    let svg = film(3, [(0, 0), (0, 2), (2, 2)].map(|(row, col)| vec![disc("R", row, col)]));
    assert_eq!(children(&svg, "pieces", "transform"), [Some("translate(10 10)".to_owned())]);
    assert!(children(&svg, "route", "d")[0].as_ref().unwrap().starts_with("M10 10 50 10 50 50M"));
    assert!(svg.contains("100%{transform:translate(50px,50px)}"));
    assert!(svg.contains("@media (prefers-reduced-motion:reduce){*{animation:none!important}}"));
}

#[test]
fn any_text_stays_text() {
    let text = "</title><script>]]>&amp;\0\x1b\u{ffff}";
    let scene = |col| Scene::new(1, 2, |_| Tile::Free).piece(disc("<", 0, col));
    let mut replay = Replay::new(scene(0));
    replay.push(text, &Gesture::default(), scene(1));
    let svg = replay.svg(text, text);
    assert!(!["<script", "]]>", "\0", "\x1b", "\u{ffff}"].iter().any(|raw| svg.contains(raw)));
    let title = svg.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0;
    assert_eq!(unescape(title).unwrap(), "</title><script>]]>&amp;␀␛\u{fffd}");
}

#[test]
fn a_block_turns_the_way_that_its_free_end_swings() {
    let block = |cells: [(usize, usize); 2]| {
        vec![Piece::block("R", cells.map(|(row, col)| Cell::new(row, col)), Colour::Blue)]
    };
    let flat = [(0, 0), (0, 1)];
    assert!(film(2, [block(flat), block([(0, 0), (1, 0)])]).contains("rotate(90deg)"));
    assert!(film(2, [block(flat), block([(0, 1), (1, 1)])]).contains("rotate(-90deg)"));
}

#[test]
fn of_identical_pieces_only_the_one_that_moved_is_animated() {
    let frames = [vec![disc("$", 0, 0), disc("$", 0, 2)], vec![disc("$", 0, 2), disc("$", 1, 0)]];
    let classes = children(&film(3, frames), "pieces", "class");
    assert!(matches!(classes[..], [Some(_), None]), "{classes:?}");
}

#[test]
fn a_piece_that_comes_later_is_hidden_at_the_start() {
    let svg = film(2, [vec![disc("A", 0, 0)], vec![disc("B", 1, 1)]]);
    assert_eq!(children(&svg, "pieces", "opacity"), [None, Some("0".to_owned())]);
    assert_eq!(svg.matches("100%{opacity:1}").count(), 1);
}

#[test]
fn its_size_grows_with_the_moves_and_not_with_moves_times_cells() {
    let walk = |moves| film(200, (0..=moves).map(|at| vec![disc("R", at / 2, at.div_ceil(2))]));
    assert!(walk(0).len() < 6_000);
    assert!(walk(300).len() < 6_000 + 300 * 300);
}

#[test]
fn sprites_take_the_place_of_pieces_and_come_and_go_in_their_order() {
    let (red, blue) = (Some([255, 0, 0]), Some([0, 0, 255]));
    let sprite = |side, pixels| Sprite { name: String::new(), side, pixels };
    let sprites = vec![sprite(1, vec![blue]), sprite(2, vec![red, red, None, red])];
    let scene = |col| Scene {
        sprites: sprites.clone().into(),
        stamps: vec![(Cell::new(0, col), 1), (Cell::new(0, 0), 0), (Cell::new(0, 1), 0)],
        ..Scene::new(1, 2, |_| Tile::Free).piece(disc("R", 0, col))
    };
    let mut replay = Replay::new(scene(0));
    replay.push("right", &Gesture::default(), scene(1));
    let svg = replay.svg("title", "caption");

    let place = |path: &str| svg.find(path).expect(path);
    let floor = place(r##"<path fill="#0000ff" d="M0 0m0 0h1v1h-1zM1 0m0 0h1v1h-1z"/>"##);
    let first = place(r##"<path fill="#ff0000" d="M0 0m0 0h2v1h-2zm1 1h1v1h-1z"/>"##);
    let second = place(r##"<path fill="#ff0000" d="M2 0m0 0h2v1h-2zm1 1h1v1h-1z"/>"##);
    assert!(floor < first && first < second);
    assert!(
        !svg[floor..first].contains("opacity") && svg[first..second].contains(r#"opacity="0""#)
    );
    assert!(children(&svg, "pieces", "transform").is_empty());
}
