//! A graph that finds solutions and bounds in its own way, and the searches that it has for that.

use puzzle_core::tuned::{
    Exploration, Explored, FeatureSpace, Fess, Findings, Graph, RankedMove, Search, Searched,
    Visited,
};
use puzzle_core::{
    Algorithm, Control, Cost, Limit, Options, Outcome, Puzzle, SpecError, Wanted, solve,
};

use crate::with;

const END: u32 = 100_000;

/// Steps of 1 or 2 along a line, with help for the search.
#[derive(Clone, Copy, Default)]
struct Line {
    /// The step of the solution that it offers.
    offers: Option<u32>,
    proves: Cost,
    refutes: bool,
    shortens: bool,
}

fn in_steps_of(step: u32) -> (Vec<u32>, Cost) {
    ((0..=END).step_by(step as usize).collect(), (END / step).into())
}

impl Puzzle for Line {
    type Spec = Self;
    type State = u32;
    type Move = u32;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == END
    }

    fn moves(&self, &at: &u32, mut visit: impl FnMut(u32, u32, Cost)) {
        [1, 2].into_iter().for_each(|step| visit(step, at + step, 1));
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        search.run(*self, |&at| at)
    }
}

impl Graph for Line {
    type Key = u32;

    fn is_goal(&self, &at: &u32) -> bool {
        at == END
    }

    fn edges(&self, at: &u32, mut visit: impl FnMut(u32, Cost)) {
        self.moves(at, |_, next, cost| visit(next, cost));
    }

    fn assist(&mut self, findings: &mut Findings<'_, u32>, _: &Control) -> Result<(), Limit> {
        findings.prove(self.proves);
        if let Some((path, cost)) = self.offers.take().map(in_steps_of) {
            findings.offer(path, cost);
        } else if self.refutes {
            findings.prove_unsolvable();
        }
        Ok(())
    }

    fn shorten(&mut self, _: &[u32], _: &Control) -> Option<(Vec<u32>, Cost)> {
        self.shortens.then(|| in_steps_of(2))
    }
}

#[test]
fn an_offered_solution_is_the_answer_only_once_the_bound_meets_it() {
    let few_states = with(|options| options.max_states = Some(10));
    let best = Line { offers: Some(2), proves: 50_000, ..Line::default() };
    let report = solve(&best, &few_states).unwrap();
    assert_eq!(
        (report.stats.algorithm, report.outcome.solved().unwrap().cost),
        (Algorithm::Assisted, 50_000)
    );

    let worse = Line { offers: Some(1), ..best };
    let gave_up = Outcome::GaveUp { limit: Limit::States, lower_bound: 50_000 };
    assert_eq!(solve(&worse, &few_states).unwrap().outcome, gave_up);
    assert_eq!(solve(&worse, &Options::default()).unwrap().outcome.solved().unwrap().cost, 50_000);

    let refuted = Line { refutes: true, ..Line::default() };
    assert_eq!(solve(&refuted, &few_states).unwrap().outcome, Outcome::Unsolvable);
}

#[test]
fn any_offered_solution_will_do_and_is_shortened() {
    let any = |line: Line, max_cost| {
        let options = with(|options| (options.wanted, options.max_cost) = (Wanted::Any, max_cost));
        let solution = solve(&line, &options).unwrap().outcome.solved().unwrap();
        (solution.cost, solution.lower_bound)
    };
    let long = Line { offers: Some(1), proves: 50_000, ..Line::default() };
    assert_eq!(any(long, None), (100_000, Some(50_000)));
    assert_eq!(any(Line { shortens: true, ..long }, None), (50_000, None));
    // One that is too costly is passed over.
    assert_eq!(any(long, Some(60_000)), (50_000, None));
}

#[test]
fn an_exploration_in_short_spells_still_stops_at_a_limit() {
    let control = Control::new(&Options::default());
    let mut numbers = Exploration::new(vec![0_u64], &control).unwrap();
    let mut spell = || {
        numbers.advance(3, &mut |&number, _, edges| {
            edges.push((number + 1, 1));
            Ok(Visited::Expand)
        })
    };
    assert_eq!(spell(), Ok(Explored::Paused));
    control.cancel();
    assert_eq!(spell(), Err(Limit::Cancelled));
}

#[test]
fn a_limit_at_the_end_of_a_spell_is_not_taken_for_a_pause() {
    for (spell, failing) in (1..5).flat_map(|spell| (0..9).map(move |failing| (spell, failing))) {
        let mut numbers =
            Exploration::new(vec![0_u64], &Control::new(&Options::default())).unwrap();
        let mut ends = std::iter::repeat_with(|| {
            numbers.advance(spell, &mut |&number, _, edges| {
                edges.push((number + 1, 1));
                if number == failing { Err(Limit::Memory) } else { Ok(Visited::Expand) }
            })
        });
        assert_eq!(ends.find(|end| *end != Ok(Explored::Paused)), Some(Err(Limit::Memory)));
    }
}

/// Binary words of up to 40 letters. The goal has only ones, and an advisor that may be wrong says
/// which letter to add.
struct Words {
    advice: u64,
}

impl FeatureSpace for Words {
    type Key = u64;
    type Move = u64;

    fn is_goal(&self, &word: &u64) -> bool {
        word == (1 << 40) - 1
    }

    fn play(&self, word: &u64, letter: u64) -> (u64, Cost) {
        (2 * word + letter, 1)
    }

    fn expand(
        &mut self,
        word: &u64,
        _: Cost,
        moves: &mut Vec<RankedMove<u64>>,
    ) -> Result<Option<u64>, Limit> {
        moves.extend([0, 1].map(|letter| RankedMove::new(letter, letter == self.advice, 0)));
        Ok((word >> 39 == 0).then_some(word.leading_zeros().into()).filter(|_| word & 3 != 2))
    }
}

#[test]
fn fess_follows_good_advice_at_once_and_gets_past_bad_advice() {
    let control = Control::new(&Options::default());
    for (advice, enough) in [(1, 90), (0, 2000)] {
        let mut search = Fess::new(vec![1], false, &control);
        assert_eq!(search.advance(10, &mut Words { advice }), Ok(Explored::Paused));
        let path = (1..=40).map(|ones| (1 << ones) - 1).collect();
        assert_eq!(
            search.advance(enough, &mut Words { advice }),
            Ok(Explored::Reached { path, cost: 39 })
        );
        assert_eq!(search.advance(1000, &mut Words { advice }), Ok(Explored::Exhausted));
    }
}
