//! The promises of a sound spec. Those of single states come first, since a fault there would
//! show in a search only as a wrong answer.

use puzzle_input::Expect;

use super::fault::{Fault, as_expect, require};
use super::graphs;
use super::survey::Survey;
use crate::engine::{Algorithm, Control, Cost, Options, Outcome, SearchError};
use crate::puzzle::{AnyPuzzle, AnyState, MoveList, Request, Solution, answer};

const AGREE: &str = "all algorithms that apply agree";

pub(super) fn check(puzzle: &dyn AnyPuzzle, expect: Option<Expect>) -> Result<(), Fault> {
    let survey = Survey::of(puzzle, way_to_goal(puzzle));
    for state in &survey.states {
        check_moves(puzzle, state)?;
    }
    graphs::check(puzzle, &survey)?;
    check_scene(puzzle)?;
    check_samples(puzzle, &survey)?;
    check_answers(puzzle, expect)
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
        let Some((next, _)) = puzzle.play(&state, &played) else { break };
        state = states.push_mut(next).clone();
    }
    states
}

fn check_moves(puzzle: &dyn AnyPuzzle, state: &AnyState) -> Result<(), Fault> {
    const STEADY: &str = "the moves of a state are always the same";
    const COSTS: &str = "declared costs hold";
    const DISTINCT: &str = "move names are distinct within a state";

    let (moves, again) = (puzzle.named_moves(state), puzzle.named_moves(state));
    require!(moves == again, STEADY, "two calls of `moves` differ in state {state:?}");
    for (index, (name, _, cost)) in moves.iter().enumerate() {
        let costs = puzzle.costs();
        let fits = costs.allows_all(&[*cost]);
        require!(fits, COSTS, "`{name}` costs {cost} in state {state:?}, but `costs` is {costs:?}");
        let is_new = moves[..index].iter().all(|(other, ..)| other != name);
        require!(is_new, DISTINCT, "two moves are named `{name}` in state {state:?}");
    }
    Ok(())
}

fn check_scene(puzzle: &dyn AnyPuzzle) -> Result<(), Fault> {
    let start = puzzle.start();
    let Some(scene) = puzzle.scene(&start) else { return Ok(()) };
    let pieces = scene.pieces.iter().flat_map(|piece| piece.cells.iter().copied());
    let cells = pieces
        .chain(scene.marks.iter().map(|mark| mark.0))
        .chain(scene.items.iter().map(|item| item.0))
        .chain(scene.walls.iter().map(|wall| wall.0));
    for cell in cells {
        let fits = cell.row() < scene.rows && cell.col() < scene.cols;
        require!(fits, "a scene stays on its board", "the scene of state {start:?} has {cell}");
    }
    Ok(())
}

/// The engine's answer from `starts`, unless it gives up or refuses.
fn engine_answer(
    puzzle: &dyn AnyPuzzle,
    starts: &[(AnyState, Cost)],
    options: &Options,
) -> Result<Option<Expect>, Fault> {
    let state = starts.first().map_or_else(|| puzzle.start(), |(state, _)| state.clone());
    let Solution { cost, moves, start, .. } = match solve(puzzle, starts, options) {
        Ok(Outcome::Solved(solution)) => solution,
        Ok(Outcome::Unsolvable) => return Ok(Some(Expect::Unsolvable)),
        Ok(Outcome::GaveUp { .. }) | Err(SearchError::Refused(_)) => return Ok(None),
        Err(error) => return Err(("solutions replay", format!("from state {state:?}: {error}"))),
    };
    // A text holds moves from the start, so a puzzle may read others in another way.
    let is_first = state == puzzle.start() && start == 0;
    let text = puzzle.conventions().join_moves(&moves);
    require!(
        puzzle.read_moves(&text).is_ok_and(|read| read == moves || !is_first),
        "move names read back",
        "the moves {moves:?} from state {state:?} are written `{text}`, which does not split into them"
    );
    Ok(Some(Expect::Cost(cost)))
}

/// Compares the engine with the survey, from a few of its states.
fn check_samples(puzzle: &dyn AnyPuzzle, survey: &Survey) -> Result<(), Fault> {
    const SAMPLES: usize = 12;

    let (states, cap) = (&survey.states, puzzle.cost_cap().unwrap_or(Cost::MAX));
    let samples = states.iter().zip(&survey.to_go).step_by(states.len().div_ceil(SAMPLES).max(1));
    for (state, to_go) in samples.filter(|_| survey.is_complete) {
        let plain = as_expect(to_go.filter(|&cost| cost <= cap));
        let found = engine_answer(puzzle, &[(state.clone(), 0)], &Options::default())?;
        let Some(found) = found else { continue };
        require!(
            found == plain,
            AGREE,
            "from state {state:?}, a plain search of the rules gives {plain}, and the engine {found}"
        );
    }
    Ok(())
}

/// Compares the algorithms with each other, and with `expect`.
fn check_answers(puzzle: &dyn AnyPuzzle, expect: Option<Expect>) -> Result<(), Fault> {
    const EXPECT: &str = "each spec gives its `expect`";

    let (start, starts) = (puzzle.start(), puzzle.starts());
    let expected = expect.map_or("missing".to_owned(), |expect| expect.to_string());
    let claim = format!("`expect` is {expected}, and the answer from state {start:?} is");
    let found = engine_answer(puzzle, &starts, &limited(None, 1 << 24))?;
    let found = found.ok_or_else(|| (EXPECT, format!("{claim} beyond the kit's limit")))?;
    for &algorithm in Algorithm::ALL {
        let other = engine_answer(puzzle, &starts, &limited(Some(algorithm), 1 << 17))?;
        let Some(other) = other else { continue };
        require!(
            found == other,
            AGREE,
            "from state {start:?}, `{algorithm}` gives {other}, and the engine's choice {found}"
        );
    }
    require!(Some(found) == expect, EXPECT, "{claim} {found}");
    Ok(())
}
