//! The promises of a sound spec. Those of single states come first, since a fault there would
//! show in a search only as a wrong answer.

use super::fault::{Fault, as_expect, require};
use super::graphs;
use super::survey::Survey;
use crate::engine::{Algorithm, Control, Cost, Options, Outcome, SearchError};
use crate::puzzle::{AnyPuzzle, AnyState, MoveList, Request, Solution, answer, read_moves};
use puzzle_input::Expect;

pub(super) fn check(puzzle: &dyn AnyPuzzle, expect: Option<Expect>) -> Result<(), Fault> {
    let survey = Survey::of(puzzle, way_to_goal(puzzle));
    for state in &survey.states {
        check_moves(puzzle, state)?;
    }
    graphs::check(puzzle, &survey)?;
    check_scene(puzzle)?;
    check_answers(puzzle, &survey, expect)
}

fn limited(algorithm: Option<Algorithm>, max_states: u64) -> Options {
    Options { algorithm, max_states: Some(max_states), ..Options::default() }
}

fn solve(
    puzzle: &dyn AnyPuzzle,
    starts: &[(AnyState, Cost)],
    options: &Options,
) -> Result<Outcome<Solution<String>>, SearchError> {
    let names = |moves: Box<dyn MoveList>| Ok((0..moves.len()).map(|at| moves.name(at)).collect());
    Ok(answer(Request::new(puzzle, starts, &Control::new(options)), &names, &|_, _| {}, None)?
        .outcome)
}

/// The starts, and the states of the engine's solution if it has one. They let a survey of a large
/// puzzle know some costs to the goal.
fn way_to_goal(puzzle: &dyn AnyPuzzle) -> Vec<AnyState> {
    let starts = puzzle.starts();
    let solution = solve(puzzle, &starts, &limited(None, 1 << 20)).ok().and_then(Outcome::solved);
    let mut states: Vec<AnyState> = starts.into_iter().map(|(state, _)| state).collect();
    let Some(solution) = solution else { return states };
    let mut state = states[solution.start].clone();
    for played in solution.moves {
        let mut moves = puzzle.named_moves(&state).into_iter();
        let Some((_, next, _)) = moves.find(|(name, ..)| *name == played) else { break };
        state = states.push_mut(next).clone();
    }
    states
}

fn check_moves(puzzle: &dyn AnyPuzzle, state: &AnyState) -> Result<(), Fault> {
    let moves = puzzle.named_moves(state);
    require(
        moves == puzzle.named_moves(state),
        "the moves of a state are always the same",
        || format!("two calls of `moves` differ in state {state:?}"),
    )?;
    for (index, (name, _, cost)) in moves.iter().enumerate() {
        require(puzzle.costs().allows_all(&[*cost]), "declared costs hold", || {
            format!("`{name}` costs {cost} in state {state:?}, but `costs` is {:?}", puzzle.costs())
        })?;
        let is_repeat = moves[..index].iter().any(|(other, ..)| other == name);
        require(!is_repeat, "move names are distinct within a state", || {
            format!("two moves are named `{name}` in state {state:?}")
        })?;
    }
    Ok(())
}

fn check_scene(puzzle: &dyn AnyPuzzle) -> Result<(), Fault> {
    let Some(scene) = puzzle.scene(&puzzle.start()) else {
        return Ok(());
    };
    let pieces = scene.pieces.iter().flat_map(|piece| piece.cells.iter().copied());
    let mut cells = pieces
        .chain(scene.marks.iter().map(|mark| mark.0))
        .chain(scene.items.iter().map(|item| item.0))
        .chain(scene.walls.iter().map(|wall| wall.0));
    match cells.find(|cell| cell.row() >= scene.rows || cell.col() >= scene.cols) {
        Some(cell) => Err((
            "a scene stays on its board",
            format!("the scene of state {:?} has {cell}", puzzle.start()),
        )),
        None => Ok(()),
    }
}

/// The engine's answer from `starts`, unless it gives up or refuses.
fn engine_answer(
    puzzle: &dyn AnyPuzzle,
    starts: &[(AnyState, Cost)],
    options: &Options,
) -> Result<Option<Expect>, Fault> {
    let state = &starts.first().map_or_else(|| puzzle.start(), |(state, _)| state.clone());
    match solve(puzzle, starts, options) {
        Ok(Outcome::Solved(solution)) => {
            let (names, text) = (&solution.moves, puzzle.conventions().join_moves(&solution.moves));
            // A text holds moves from the start, so a puzzle may read others in another way.
            let is_first = *state == puzzle.start() && solution.start == 0;
            let reads_back =
                read_moves(puzzle, &text).is_ok_and(|read| read == *names || !is_first);
            require(reads_back, "move names read back", || {
                format!(
                    "the moves {names:?} from state {state:?} are written `{text}`, which does not split into them"
                )
            })?;
            Ok(Some(Expect::Cost(solution.cost)))
        }
        Ok(Outcome::Unsolvable) => Ok(Some(Expect::Unsolvable)),
        Ok(Outcome::GaveUp { .. }) | Err(SearchError::Refused(_)) => Ok(None),
        Err(error) => Err(("solutions replay", format!("from state {state:?}: {error}"))),
    }
}

fn check_answers(
    puzzle: &dyn AnyPuzzle,
    survey: &Survey,
    expect: Option<Expect>,
) -> Result<(), Fault> {
    const AGREE: &str = "all algorithms that apply agree";
    const SAMPLES: usize = 12;

    let (start, starts) = (puzzle.start(), puzzle.starts());
    let found = engine_answer(puzzle, &starts, &limited(None, 1 << 24))?;
    for &algorithm in Algorithm::ALL {
        let other = engine_answer(puzzle, &starts, &limited(Some(algorithm), 1 << 17))?;
        if let Some((found, other)) = found.zip(other) {
            require(found == other, AGREE, || {
                format!(
                    "from state {start:?}, `{algorithm}` gives {other}, and the engine's choice {found}"
                )
            })?;
        }
    }
    let samples = survey
        .states
        .iter()
        .zip(&survey.to_go)
        .step_by(survey.states.len().div_ceil(SAMPLES).max(1));
    for (state, to_go) in samples.filter(|_| survey.is_complete) {
        let plain =
            as_expect(to_go.filter(|&cost| puzzle.cost_cap().is_none_or(|cap| cost <= cap)));
        if let Some(found) = engine_answer(puzzle, &[(state.clone(), 0)], &Options::default())? {
            require(found == plain, AGREE, || {
                format!(
                    "from state {state:?}, a plain search of the rules gives {plain}, and the engine {found}"
                )
            })?;
        }
    }
    let shown = |answer: Option<Expect>, otherwise: &str| {
        answer.map_or(otherwise.to_owned(), |answer| answer.to_string())
    };
    require(found.is_some() && found == expect, "each spec gives its `expect`", || {
        format!(
            "`expect` is {}, and the answer from state {start:?} is {}",
            shown(expect, "missing"),
            shown(found, "beyond the kit's limit")
        )
    })
}
