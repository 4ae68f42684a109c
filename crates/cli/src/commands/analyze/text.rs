//! The figures of a level, for people.

use std::io::{self, Write};

use puzzle_core::input::printable;
use puzzle_design::{Figures, Level, MOST_IDEAS, Part, PartKind};
use puzzle_render::View;
use puzzle_session::{Analysis, Ending, amount};

use crate::report::{self, name_of};
use crate::terminal::grouped;

pub(super) fn write(analysis: &Analysis, level: &Level, out: &mut dyn Write) -> io::Result<()> {
    let Analysis { answer, figures, same_as } = analysis;
    report::write_result(answer, out)?;
    let spare = figures.spare.as_deref().unwrap_or_default();
    write!(out, "{}", picture(level, spare))?;

    let Figures { states, dead, hardest, ideas, limit, .. } = figures;
    let is_solved = matches!(answer.ending, Ending::Solved { .. });
    let solutions = answer.solutions.as_ref().filter(|_| is_solved);
    let rows = [
        ("positions", states.map(|count| grouped(count as u64))),
        ("dead ends", dead.map(|count| grouped(count as u64))),
        ("hardest", hardest.as_ref().map(|far| amount(far.cost, level.game().metric()))),
        ("solutions", solutions.cloned()),
        (
            "ideas",
            ideas.filter(|_| is_solved).map(|count| match count {
                MOST_IDEAS => format!("{count} or more"),
                _ => count.to_string(),
            }),
        ),
        ("spare", figures.spare.as_ref().filter(|_| is_solved).map(|spare| describe(spare, level))),
        ("same as", same_as.map(|position| format!("board {position}"))),
    ];
    for (name, value) in rows {
        value.map_or(Ok(()), |value| writeln!(out, "{name:11}{value}"))?;
    }
    if let Some(limit) = limit {
        writeln!(out, "gave up on the other figures at {}", name_of(*limit))?;
    }
    writeln!(out)
}

fn picture(level: &Level, spare: &[Part]) -> String {
    let mut view = View::default();
    for Part { what, cells } in spare {
        match (what, &cells[..]) {
            (PartKind::Wall, &[one, other]) => view.marked_walls.push([one, other]),
            _ => view.marked_cells.extend(cells),
        }
    }
    level.scene().map(|scene| report::picture(scene.clone(), view)).unwrap_or_default()
}

/// The spare parts in a line: the pieces by their labels, and a count of the walls.
fn describe(spare: &[Part], level: &Level) -> String {
    let all = level.scene().map_or(&[][..], |scene| &scene.pieces);
    let label = |part: &Part| {
        let piece =
            all.iter().find(|piece| part.cells.iter().all(|cell| piece.cells.contains(cell)));
        Some(printable(&piece.filter(|_| part.what == PartKind::Piece)?.label).into_owned())
    };
    let labels = Vec::from_iter(spare.iter().filter_map(label));
    let pieces = format!("{} ({})", amount(labels.len() as u64, "pieces"), labels.join(" "));
    let walls = amount((spare.len() - labels.len()) as u64, "walls");
    match labels.len() {
        _ if spare.is_empty() => "nothing".to_owned(),
        0 => format!("{walls}, marked ?"),
        count if count == spare.len() => format!("{pieces}, marked ?"),
        _ => format!("{pieces} and {walls}, marked ?"),
    }
}
