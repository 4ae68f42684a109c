//! Reads moves as solvers, courses and the game's cards write them: `B+3`, `BD3`, `B down 3` and
//! the rows of a table `car,move`.

use puzzle_core::Direction;
use puzzle_core::notation::{direction, shown, words};

use crate::rules::{Name, RushHour};
use crate::spec::{MAX_SIDE, Metric};

pub(crate) fn read(puzzle: &RushHour, text: &str) -> Result<Vec<String>, String> {
    let all = words(text);
    let mut words = match &all[..] {
        [car, _, rest @ ..] if car.eq_ignore_ascii_case("car") => rest,
        all => all,
    };
    let mut slides: Vec<Slide> = Vec::new();
    while let [word, rest @ ..] = words {
        let Some((slide, used)) = slide(puzzle, word, rest) else {
            if *word == "→" {
                words = rest;
                continue;
            }
            return Err(format!(
                "move {}, `{}`, is not a piece of this board and a distance, as in `A+2` or `AR2`",
                slides.len() + 1,
                shown(word)
            ));
        };
        slides.push(slide);
        words = &rest[used..];
    }
    stop_at_exit(puzzle, &mut slides);
    Ok(slides.into_iter().flat_map(|slide| slide.names(puzzle)).collect())
}

struct Slide {
    piece: usize,
    direction: Direction,
    cells: usize,
}

impl Slide {
    /// Where each cell is a move, `A+2` is short for `A+1 A+1`.
    fn names(self, puzzle: &RushHour) -> Vec<String> {
        let (piece, Self { direction, cells, .. }) = (&puzzle.pieces[self.piece], self);
        let sign = if direction == piece.forward { '+' } else { '-' };
        if direction.is_vertical() != piece.forward.is_vertical() {
            vec![format!("{} {direction} {cells}", piece.name)]
        } else if puzzle.metric == Metric::Steps && (1..MAX_SIDE).contains(&cells) {
            vec![format!("{}{sign}1", piece.name); cells]
        } else {
            vec![format!("{}{sign}{cells}", piece.name)]
        }
    }
}

/// The move that starts with `word`, and how many of the words after it are a part of it.
fn slide(puzzle: &RushHour, word: &str, after: &[&str]) -> Option<(Slide, usize)> {
    let named = |name: &str| {
        let find =
            |name: &str| puzzle.pieces.iter().position(|piece| Some(piece.name) == Name::new(name));
        find(name).or_else(|| find(&name.to_uppercase())).or_else(|| find(&name.to_lowercase()))
    };
    // The shorter name comes first: `AD3` is `A` down 3, and `AD+3` is a move of `AD`.
    let candidates = [1, 2].into_iter().filter_map(|length| {
        let (name, rest) = word.split_at_checked(length)?;
        Some((named(name)?, rest))
    });
    let whole = named(word).map(|piece| (piece, ""));
    whole.into_iter().chain(candidates).find_map(|(piece, rest)| {
        (0..=after.len().min(2)).rev().find_map(|used| {
            let parts = [&[rest], &after[..used]].concat();
            let (direction, cells) = motion(&parts, puzzle.pieces[piece].forward)?;
            Some((Slide { piece, direction, cells }, used))
        })
    })
}

/// Reads `+3`, `3`, `D3`, `down`, `down 3` or `3 down`.
fn motion(parts: &[&str], forward: Direction) -> Option<(Direction, usize)> {
    let text = parts.join(" ").replace('−', "-");
    let text = text.trim_start_matches([' ', ':', '=']);
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, rest) = text.split_at(text.find(is_digit).unwrap_or(text.len()));
    let (digits, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
    let toward = |word: &str| direction(word.trim_matches([' ', '-', ':', '_']));
    let direction = match (before.trim(), after.trim()) {
        ("+", "") => forward,
        ("-", "") => forward.opposite(),
        ("", "") if !digits.is_empty() => forward,
        (word, "") => toward(word)?,
        // After a number, a lone letter is the next piece.
        ("", word) if word.len() > 1 || word == after => toward(word)?,
        _ => return None,
    };
    Some((direction, if digits.is_empty() { 1 } else { digits.parse().ok()? }))
}

/// On the game's cards the last move drives the target off the board. Here it ends at the edge.
fn stop_at_exit(puzzle: &RushHour, slides: &mut Vec<Slide>) {
    let target = &puzzle.pieces[puzzle.target];
    let is_leaving = |slide: &Slide| slide.piece == puzzle.target && slide.direction == puzzle.exit;
    let progress = |slide: &Slide| {
        let cells = slide.cells.min(2 * MAX_SIDE) as isize;
        if is_leaving(slide) { cells } else { -cells }
    };
    let driven: isize =
        slides.iter().filter(|slide| slide.piece == puzzle.target).map(progress).sum();
    let beyond = driven - puzzle.start.of(puzzle.target).abs_diff(puzzle.goal) as isize;
    let mut beyond =
        usize::try_from(beyond).ok().filter(|&cells| cells <= target.length + 1).unwrap_or(0);
    while let Some(last) = slides.last_mut().filter(|last| beyond > 0 && is_leaving(last)) {
        let cut = beyond.min(last.cells);
        (last.cells, beyond) = (last.cells - cut, beyond - cut);
        slides.pop_if(|last| last.cells == 0);
    }
}
