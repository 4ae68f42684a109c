//! The rules against a plain solver that moves letters about, and the errors.

use std::collections::{BTreeSet, HashSet};

use puzzle_core::input::{Expect, Reader};
use puzzle_core::{Algorithm, Options, Plugin, parse, solve};
use puzzle_rush_hour::RushHour;
use rand::{Rng, SeedableRng};

puzzle_core::conformance!(RushHour);

/// The board after a piece slides one cell, if it can.
fn nudge(board: &[u8], cols: usize, letter: u8, sign: isize) -> Option<Vec<u8>> {
    let cells: Vec<usize> = (0..board.len()).filter(|&at| board[at] == letter).collect();
    let step = (cells[1] - cells[0]) as isize * sign;
    let mut next: Vec<u8> =
        board.iter().map(|&cell| if cell == letter { b'.' } else { cell }).collect();
    for at in cells {
        let to =
            at.checked_add_signed(step).filter(|to| step.abs() > 1 || to / cols == at / cols)?;
        *next.get_mut(to).filter(|cell| **cell == b'.')? = letter;
    }
    Some(next)
}

/// The optimum or its absence; or nothing, if the board has more than `most` positions.
fn plain_optimum(start: &[u8], cols: usize, longest: usize, most: usize) -> Option<Option<u64>> {
    let letters: BTreeSet<u8> =
        start.iter().copied().filter(|cell| !b".x".contains(cell)).collect();
    let (mut seen, mut layer) = (HashSet::from([start.to_vec()]), vec![start.to_vec()]);
    for depth in 0.. {
        for board in std::mem::take(&mut layer) {
            let last = board.iter().rposition(|&cell| cell == b'A').unwrap();
            if if board[last - 1] == b'A' {
                last % cols == cols - 1
            } else {
                last + cols >= board.len()
            } {
                return Some(Some(depth));
            }
            for (&letter, sign) in letters.iter().flat_map(|letter| [(letter, 1), (letter, -1)]) {
                let slides = std::iter::successors(Some(board.clone()), |board| {
                    nudge(board, cols, letter, sign)
                });
                layer.extend(slides.skip(1).take(longest).filter(|next| seen.insert(next.clone())));
            }
            if seen.len() > most {
                return None;
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    Some(None)
}

#[test]
fn both_metrics_agree_with_a_plain_solver_at_every_size() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(6);
    let (mut compared, mut bounded) = (0, 0);
    for round in 0..400 {
        let most = [6, 6, 9, 16][round % 4];
        let (rows, cols) = (rng.random_range(most / 2..=most), rng.random_range(most / 2..=most));
        let mut board = vec![b'.'; rows * cols];
        let mut letters = (b'A'..=b'W').peekable();
        for _ in 0..3 * most {
            let (step, length, at) = (
                if rng.random() { 1 } else { cols },
                rng.random_range(2..=3),
                rng.random_range(0..board.len()),
            );
            let cells: Vec<usize> = (0..length).map(|index| at + index * step).collect();
            if cells.iter().all(|&cell| {
                board.get(cell) == Some(&b'.') && (step > 1 || cell / cols == at / cols)
            }) {
                let letter = letters.next().unwrap_or(b'x');
                cells.into_iter().for_each(|cell| board[cell] = letter);
            }
        }
        board
            .iter_mut()
            .filter(|cell| **cell == b'.' && rng.random_bool(0.03))
            .for_each(|cell| *cell = b'x');
        for (metric, longest) in
            [("moves", 16), ("steps", 1)].into_iter().filter(|_| board.contains(&b'A'))
        {
            let Some(optimum) = plain_optimum(&board, cols, longest, 3000) else { continue };
            let spec = format!(
                "board: {:?}\ntarget: A\nmetric: {metric}",
                board.chunks(cols).map(String::from_utf8_lossy).collect::<Vec<_>>()
            );
            let solution = solve(&parse::<RushHour>(&spec).unwrap(), &Options::default())
                .unwrap()
                .outcome
                .solved();
            assert_eq!(solution.map(|solution| solution.cost), optimum, "{spec}");
            compared += 1;
            // The kit turns on the bound of a large board, and holds it to the truth in every state.
            if let Some(optimum) = optimum.filter(|&cost| most > 6 && cost > 2) {
                let spec = format!("{spec}\nexpect: {optimum}");
                puzzle_core::conformance::check::<RushHour>(&spec).unwrap();
                bounded += 1;
            }
        }
    }
    assert!(compared > 400 && bounded > 20);
}

#[test]
fn a_large_board_that_proves_hard_starts_again_with_astar_and_keeps_its_optimum() {
    // A jam at the top left, and three cars with long lanes, which multiply its positions.
    let jam = ["BB.C..x...", "D..C.Ex...", "DAAC.E....", "D.FF.Ex...", "..G...x...", "..GHH.x..."];
    let lanes = ["xxxxxxxxxx", "II........", "JJ........", "KK........"];
    let rows = [&jam[..], &lanes].concat();
    for (metric, longest) in [("moves", 16), ("steps", 1)] {
        let puzzle = parse::<RushHour>(&format!("board: {rows:?}\nmetric: {metric}")).unwrap();
        let report = solve(&puzzle, &Options::default()).unwrap();
        assert_eq!(report.stats.algorithm, Algorithm::AStar);
        let optimum = plain_optimum(rows.concat().as_bytes(), 10, longest, usize::MAX).unwrap();
        assert_eq!(report.outcome.solved().map(|solution| solution.cost), optimum);
    }
}

#[test]
fn a_bad_piece_is_shown_where_it_is() {
    for (text, line, column, cause) in [
        ("AA.\n.B.\n.BB\n", 3, 3, "`B` is bent"),
        ("AA..\nBB.B\n", 2, 4, "`B` is split"),
        ("AA.\n..b\n", 2, 3, "`b` has only one cell"),
        ("ooooBoooooBoAAooBooooooooooooooooCoC", 1, 36, "`C` is split"),
        ("3 ooooBoooooBoAAooBooooooooooooooooCC 9", 1, 37, "35 letters"),
        ("BB.\n...\n", 1, 1, "no piece `X` or `A`"),
        ("board: [AA.]\ntarget: a\n", 2, 9, "unknown piece `a`"),
    ] {
        let error = parse::<RushHour>(text).err().expect(text);
        assert_eq!((error.line(), error.column()), (line, column), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn database_lines_are_a_batch_with_expectations() {
    let lines = "03 ooooBoooooBoAAooBooooooooooooooooCCC 99\r\nooooBoooooBoAAooBo oooooooooooooooCCC\n............XX......................\n";
    let entries = Reader::new(lines.as_bytes(), "db", Plugin::find("rush-hour").ok())
        .map(|document| document.load());
    let read: Vec<_> = entries.map(|entry| (entry.expect, entry.game.is_ok())).collect();
    assert_eq!(read, [(Some(Expect::Cost(3)), true), (None, false), (None, true)]);
}

#[test]
fn a_long_slide_is_read_as_steps_where_steps_count() {
    let game = Plugin::find("rush-hour").unwrap().load("board: [AA...]\nmetric: steps").unwrap();
    assert_eq!(game.split_moves("A+2 A-1").unwrap(), ["A+1", "A+1", "A-1"]);
}

#[test]
fn a_board_reads_the_same_in_every_published_form() {
    // `A` must make way, and then the target leaves: two moves, whichever side the exit is on.
    for text in [
        "Card 1\n......\n...A..\nXX.A..\n......\n......\n......\n",
        "car,orientation,col,row,length\nX,H,1,3,2\nA,V,4,2,2\n",
        "row;col;length;car;orientation\n3.0;1.0;2.0;X;H\n2.0;4.0;2.0;AA;V\n",
        "car,orientation,col,row,length,notes\nX,H,1,3,2,\"red, and 2 long\"\nA,V,4,2,2,\n",
        "my note;car;orientation;col;row;length;seen\n;X;H;1;3;2\nin the way, 1 of 1;A;V;4;2;2;yes\n",
        "car orientation col row length colour\nX H 1 3 2 red\nA V 4 2 2 blue\n",
        "4 4\n1\n..A.\nPPA.K\n....\n....\n",
        "4 4\n1\n .A..\nK.APP\n ....\n ....\n",
        "4 4\n1\n K\n....\nAA..\n.P..\n.P..\n",
        "4 4\n1\n.P..\n.P..\nAA..\n....\n K\n",
        "4 4\n1\n.K\n....\nAA..\n.P..\n.P..\n",
        "4 4\n1\n.P..\n.P..\nAA..\n....\n.K..\n",
        "4 4\n1\n..A..\nPPA.K\n.....\n.....\n",
        "4 4\n1\n..A..\nK.APP\n.....\n.....\n",
        "board: [.A.., .AXX, ...., ....]\nexit: left\n",
    ] {
        let mut documents = Reader::new(text.as_bytes(), "f", Plugin::find("rush-hour").ok());
        let entry = documents.next().unwrap().load();
        assert_eq!(entry.warnings, [], "{text}");
        let report = entry.game.expect(text).solve(&Default::default()).unwrap();
        assert_eq!(report.outcome.solved().map(|it| it.cost), Some(2), "{text}");
    }
}

#[test]
fn a_doubtful_target_or_truck_is_refused() {
    for (rows, said) in [
        ("AA.... ...... RR.... ...... ...... ......", "set `target` to `R` or `A`"),
        ("AA.... RR.... ...... ...... ...... ......", "set `target` to `R` or `A`"),
        ("AA.... ...... ZZ.... ...... ...... ......", "set `target` to `Z` or `A`"),
        ("XX.... ...... AA.... ...... ...... ......", "set `target` to `A` or `X`"),
        ("AA.... ...... xx.... ...... ...... ......", "`x` is a wall"),
        ("...o.. ...o.. AA.o.. ...... ...... ......", "`o` may be an empty cell, or a piece"),
        ("X,H,1,3,2 A,V,4,2,2", "this list has no header"),
        ("2,4 2 ..A. PPA.K", "the number of cars besides `P` is 1, not 2"),
    ] {
        let error = Plugin::find("rush-hour").unwrap().load(&rows.replace(' ', "\n")).unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}
