//! The trait that a puzzle implements, and the [`Search`] that it is given.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use puzzle_grid::scene::{Gesture, Scene};
use puzzle_grid::{Cell, SpecError};

use super::any_puzzle::{Request, Searched, WaveRequest};
use super::conventions::Conventions;
use super::graphs::{InPlace, WithBackward};
use super::pipeline;
use super::replay::{Follower, Replay, follow};
use super::values::{AnyState, typed};
use crate::engine::{
    Algorithm, Bound, Control, Cost, Costs, DepthFirst, Graph, GraphSpace, Graphs, Limit, Path,
    Place, Shape, Shared, Wanted, Waves, wide_batches,
};

/// The rules of a puzzle.
///
/// Four functions are required. The others are optional, and can be added later.
pub trait Puzzle: Sized + Send + Sync {
    /// What a spec file holds: a struct that derives `Deserialize` and `JsonSchema`.
    type Spec;
    /// Everything that changes as the puzzle is played. The smaller, the faster.
    type State: Clone + Eq + Hash + Debug + Send + Sync + 'static;
    /// A move. Its `Display` form is its name: one word, distinct among the moves of a state.
    type Move: Clone + Display + Send + Sync + 'static;

    /// Checks a spec and builds the puzzle. After this, nothing can fail.
    fn new(spec: Self::Spec) -> Result<Self, SpecError>;

    /// The state before any move.
    fn start(&self) -> Self::State;

    /// Whether the puzzle is solved in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each legal move, the state it leads to and its cost, always in the
    /// same order.
    ///
    /// A move that leads back to `state` is ignored, whatever it costs. Offering a blocked move
    /// that way is faster than a test that the processor cannot predict.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State, Cost));

    /// Every state in which a solution may begin, with what it costs to begin there. With none, there
    /// is no solution. Let [`start`](Self::start) be the first.
    ///
    /// In a [`Game`](crate::Game), the first move picks the start and pays for it. Where its name
    /// alone does not say which, it has the start's number before it, as in `2:up`.
    fn starts(&self) -> Vec<(Self::State, Cost)> {
        vec![(self.start(), 0)]
    }

    /// What moves may cost. The engine finds that out by itself, but a promise makes it faster.
    fn costs(&self) -> Costs {
        Costs::Any
    }

    /// What the cost counts, as a plural noun.
    fn metric(&self) -> &'static str {
        "moves"
    }

    /// The highest cost that the rules allow. A board that needs more is unsolvable.
    fn cost_cap(&self) -> Option<Cost> {
        None
    }

    /// A count, and a function that gives each state its own number below that count.
    /// It lets the engine use an array in place of a hash table. [`dense`](crate::dense) makes one.
    fn dense_index(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
        None::<(usize, fn(&Self::State) -> usize)>
    }

    /// The one state that stands for `state` and all that are symmetric to it, so that they are
    /// searched once. It must be as far from the goal as they are, move for move. For pieces that
    /// are alike, see [`Alike`](crate::Alike).
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// An admissible heuristic: no way from `state` to a goal costs less. It lets the engine use A*
    /// and prune dead ends.
    fn lower_bound(&self, _state: &Self::State) -> Bound {
        Bound::Unknown
    }

    /// Runs a search. Override it to have the engine search a [`Graph`](crate::tuned::Graph)
    /// that is tuned to this board. The result is still replayed through [`moves`](Self::moves).
    fn search(&self, search: Search<'_, Self>) -> Searched {
        search.run_rules()
    }

    /// A picture of `state`, for `--steps`, `--svg` and `play`.
    fn scene(&self, _state: &Self::State) -> Option<Scene> {
        None
    }

    /// How a move looks and which key plays it. By default a move named after a direction is
    /// that arrow key.
    fn gesture(&self, _state: &Self::State, r#move: &Self::Move) -> Gesture {
        r#move.to_string().parse().map_or_else(|_| Gesture::default(), Gesture::toward)
    }

    /// How players write, count and save its moves, if they have their own ways. It is usually `self`.
    fn conventions(&self) -> &impl Conventions<Self::Move> {
        &()
    }
}

/// A search that waits for [`Puzzle::search`] to say what to search. One of its `run` methods does it.
pub struct Search<'a, P> {
    pub(super) puzzle: &'a P,
    pub(super) request: Request<'a>,
    pub(super) waves: Option<(WaveRequest<'a>, Box<dyn Follower + 'a>)>,
    pub(super) shape: Shape,
}

impl<'a, P: Puzzle> Search<'a, P> {
    /// The state to search from, or the first of several. In `play`, that is not the puzzle's start.
    pub fn start(&self) -> &'a P::State {
        typed(self.request.starts[0].0.as_any())
    }

    /// All the states to search from. A graph needs a key for each.
    pub fn starts(&self) -> impl Iterator<Item = &'a P::State> + use<'a, P> {
        self.request.starts.iter().map(|(state, _)| typed(state.as_any()))
    }

    /// The limits of the search.
    pub fn control(&self) -> &'a Control {
        self.request.control
    }

    /// Whether every optimal solution is wanted. If not, a graph may prune all but one.
    pub fn wants_all(&self) -> bool {
        match self.control().wanted() {
            Wanted::Cost => false,
            Wanted::Any | Wanted::Moves => self.puzzle.conventions().second_metric().is_some(),
            Wanted::Count | Wanted::List(_) => true,
        }
    }

    /// Whether a graph with such costs suits the algorithm, if the caller chose one.
    pub fn allows(&self, costs: Costs) -> bool {
        self.control().options().algorithm.is_none_or(|chosen| chosen.suits(costs))
    }

    /// Has the engine pick IDA* where it would pick A*. That needs less memory, and is often faster
    /// where there are many moves and the bound cuts off most of them.
    #[must_use]
    pub fn prefer_ida_star(mut self) -> Self {
        self.request.informed = Algorithm::IdaStar;
        self
    }

    /// Promises that each move can be undone by one move. If memory runs short, breadth-first search then
    /// keeps only three layers, and the ways to them.
    #[must_use]
    pub fn reversible(self) -> Self {
        Self { shape: Shape::Reversible, ..self }
    }

    /// Promises that no moves lead from a state back to it. It is as [`reversible`](Self::reversible),
    /// but with two layers.
    #[must_use]
    pub fn acyclic(self) -> Self {
        Self { shape: Shape::Acyclic, ..self }
    }

    /// Counts the tables of a graph against the memory limit, if they are built before the search.
    #[must_use]
    pub fn with_table_bytes(mut self, bytes: usize) -> Self {
        self.request.table_bytes = bytes;
        self
    }

    /// Has the engine search `waves`, in which `place` gives each state its cell and its plane. The table
    /// must have the puzzle's moves and goals. States may share a place, if the one that is reached
    /// first is as good as the others.
    ///
    /// What is then run still serves to count solutions, for A* and IDA*, and for starts of unequal cost.
    #[must_use]
    pub fn with_waves(
        self,
        waves: Waves<'a>,
        place: impl Fn(&P::State) -> (Cell, u8) + Copy + 'a,
    ) -> Self {
        let place = move |state: &P::State| {
            let (cell, plane) = place(state);
            Place { cell, plane }
        };
        let follower = Box::new(Keyed(self.puzzle, place));
        let place = Box::new(move |state: &dyn Any| place(typed(state)));
        Self { waves: Some((WaveRequest { waves, place }, follower)), ..self }
    }

    /// Searches the puzzle's own rules.
    pub fn run_rules(self) -> Searched {
        let puzzle = self.puzzle;
        self.run_on_all_cores((puzzle, OwnRules), |state| puzzle.canonical(state.clone()))
    }

    /// Searches `graph`, in which `key` finds each of the puzzle's states.
    pub fn run<G: Graph>(self, graph: G, key: impl Fn(&P::State) -> G::Key) -> Searched {
        let any_key = |state: &dyn Any| key(typed(state));
        let mut space = self.space(graph, &any_key);
        self.finish(&mut space, &key)
    }

    /// As [`run`](Self::run), but a hard board is searched on all the threads that the
    /// [batch](crate::Batch) can spare. What the graph says of a key must not depend on earlier calls.
    pub fn run_on_all_cores<G: Graph + Sync>(
        self,
        graph: G,
        key: impl Fn(&P::State) -> G::Key,
    ) -> Searched {
        let any_key = |state: &dyn Any| key(typed(state));
        let mut space = self.space(graph, &any_key);
        space.widener = Some(wide_batches);
        self.finish(&mut space, &key)
    }

    /// As [`run`](Self::run), but A* takes turns with a search of `backward`, and the first to
    /// finish wins. That graph has the same keys and the same edges reversed. It is searched from the
    /// keys of all `goals`, and its one goal is the start. With several starts it is not used.
    pub fn run_both_ways<G: Graph>(
        self,
        graph: G,
        backward: Option<(impl Graph<Key = G::Key>, Vec<G::Key>)>,
        key: impl Fn(&P::State) -> G::Key,
    ) -> Searched {
        let any_key = |state: &dyn Any| key(typed(state));
        let backward = backward.filter(|_| self.request.starts.len() == 1).map(|(graph, goals)| {
            let roots = goals.into_iter().map(|goal| (goal, 0)).collect();
            GraphSpace::new(graph, roots, &any_key, self.control()).backward()
        });
        let mut graphs = WithBackward(self.space(graph, &any_key), backward);
        self.finish(&mut graphs, &key)
    }

    /// As [`run`](Self::run), but by default with IDA* on the graph's positions, and on all the
    /// threads that the [batch](crate::Batch) can spare.
    pub fn run_depth_first<G: DepthFirst>(
        self,
        graph: G,
        key: impl Fn(&P::State) -> G::Key,
    ) -> Searched {
        let any_key = |state: &dyn Any| key(typed(state));
        let mut graphs = InPlace(self.space(Shared::new(graph), &any_key));
        self.finish(&mut graphs, &key)
    }

    /// Searches nothing, since the puzzle can prove that there is no solution.
    pub fn unsolvable(self) -> Searched {
        pipeline::unsolvable(&self.request)
    }

    fn space<'k, G: Graph>(
        &self,
        graph: G,
        key: &'k dyn Fn(&dyn Any) -> G::Key,
    ) -> GraphSpace<'k, G>
    where
        'a: 'k,
    {
        let (starts, base) = (self.request.starts.iter(), self.request.base());
        let roots = starts.map(|(start, cost)| (key(start.as_any()), cost - base));
        let mut space = GraphSpace::new(graph, roots.collect(), key, self.control());
        space.shape = self.shape;
        space
    }

    fn finish<K: Eq + 'static>(
        self,
        graphs: &mut dyn Graphs,
        key: &impl Fn(&P::State) -> K,
    ) -> Searched {
        let waves = self.waves.as_ref().map(|(waves, follower)| (waves, &**follower));
        pipeline::run(self.request, graphs, &Keyed(self.puzzle, key), waves)
    }
}

/// A puzzle, and what gives the key of each of its states.
struct Keyed<'a, P, F>(&'a P, F);

impl<P: Puzzle, K: Eq + 'static, F: Fn(&P::State) -> K> Follower for Keyed<'_, P, F> {
    fn follow(&self, path: &Path, replay: &mut Replay<'_>) -> Result<(), Limit> {
        let Self(puzzle, key) = self;
        follow(path.keys(), replay, |state, to| {
            cheapest_move(*puzzle, state, |next| key(next) == *to)
        })
    }

    fn is_on_path(&self, state: &AnyState, path: &Path, place: usize) -> bool {
        path.keys().get(place) == Some(&self.1(state.get()))
    }
}

/// The cheapest move to a state that is wanted; or nothing, if there is none or some move is minor.
#[inline(always)]
fn cheapest_move<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    is_wanted: impl Fn(&P::State) -> bool,
) -> Option<(P::Move, P::State, Cost)> {
    let (mut cheapest, mut has_minor): (Option<(_, _, Cost)>, _) = (None, false);
    puzzle.moves(state, |r#move, next, cost| {
        if next != *state {
            has_minor |= puzzle.conventions().is_minor(&r#move);
            if !has_minor
                && cheapest.as_ref().is_none_or(|&(.., least)| cost < least)
                && is_wanted(&next)
            {
                cheapest = Some((r#move, next, cost));
            }
        }
    });
    cheapest.filter(|_| !has_minor)
}

/// With a puzzle, the graph of its own rules. The compiler takes the methods of such a pair for the
/// puzzle's own, and so can inline its `moves` into them.
struct OwnRules;

impl<P: Puzzle> Graph for (&P, OwnRules) {
    type Key = P::State;

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn edges(&self, state: &P::State, mut visit: impl FnMut(P::State, Cost)) {
        let puzzle = self.0;
        puzzle.moves(
            state,
            #[inline(always)]
            move |_, next, cost| visit(puzzle.canonical(next), cost),
        );
    }

    #[inline(always)]
    fn costs(&self) -> Costs {
        self.0.costs()
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        self.0.dense_index()
    }

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Bound {
        self.0.lower_bound(state)
    }
}
