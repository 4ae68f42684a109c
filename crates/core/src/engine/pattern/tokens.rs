//! A pattern database for a few distinct tokens, which move one at a time.
//!
//! A state is a *layout*, which says where tokens are but not which is which, and an *order* of the
//! tokens on those places. Only the layouts are explored. The breadth-first search then keeps one
//! bit for each order of a layout, and a move that keeps the order is an OR of two bit sets.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use foldhash::fast::FixedState;

use super::bit_search::{BitSearch, ROW_BITS};
use super::orders;
use crate::engine::limits::{Buffer, Control, Limit, prefetch};
use crate::engine::options::Wanted;
use crate::engine::space::NONE;

/// The abstraction of a [`TokenDatabase`]. Equal values share one table.
///
/// The places of a layout are numbered in some fixed way, such as reading order. In the goal, token
/// 0 is on place 0, and so on. Each move costs 1, and must have a reverse.
///
/// An abstraction of another kind counts one token, which moves from place 0 to place 0. Its states
/// are then the layouts.
pub trait Tokens: Clone + Eq + Send + Sync + 'static {
    /// The places that hold tokens, and anything else that decides which moves there are.
    type Layout: Clone + Eq + Hash + Send + Sync;

    /// How many tokens there are: 1 to 8.
    fn count(&self) -> usize;

    /// About how many layouts there are. It decides when the table is worth building.
    fn layouts(&self) -> usize;

    /// The layout of the goal.
    fn goal(&self) -> Self::Layout;

    /// Every move's label is below this.
    fn labels(&self) -> usize;

    /// Calls `visit` with each move from `layout`, and the layout that it leads to.
    fn moves(&self, layout: &Self::Layout, visit: impl FnMut(TokenMove, Self::Layout));
}

/// A move of one token.
#[derive(Clone, Copy, Debug)]
pub struct TokenMove {
    /// A number that no other move from the same layout has.
    pub label: usize,
    /// The token's place in the layout before the move.
    pub from: usize,
    /// Its place in the layout after the move.
    pub to: usize,
}

/// A state of the tokens, as its place in a [`TokenDatabase`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TokenEntry(u32);

/// The number of moves to the goal from each state of some [`Tokens`].
pub struct TokenDatabase<L> {
    /// An entry is a layout's number, above so many bits for an order's.
    order_bits: u32,
    labels: usize,
    /// For each layout and label, where that move leads.
    links: Vec<u32>,
    orders_after: &'static [u16],
    distances: Vec<u8>,
    numbers: HashMap<L, u32, FixedState>,
}

/// What a table takes for each layout, beside its distances and links.
const BYTES_OF_A_LAYOUT: usize = 96;
/// Tables of a higher price take seconds to build.
const LONG_BUILD: usize = 1 << 24;

impl<L: Clone + Eq + Hash + Send + Sync + 'static> TokenDatabase<L> {
    /// The tables of some abstractions, from the control's [batch](crate::Batch). Call it from
    /// [`Graph::refine`](crate::tuned::Graph::refine), with the states that were expanded since the last call.
    ///
    /// It returns nothing until the boards of the batch have spent a fair part of the time that the
    /// tables take to build, or if they do not fit in the memory. Other boards may run on other threads.
    /// So where a better heuristic could change the result, say under a limit on states, only this
    /// board's own time counts.
    pub fn shared<T: Tokens<Layout = L>>(
        abstractions: &[T],
        newly_expanded: u64,
        control: &Control,
    ) -> Result<Option<Vec<Arc<Self>>>, Limit> {
        let (batch, sum) = (&control.options().batch, |of: fn(&T) -> usize| {
            abstractions.iter().map(of).fold(0, usize::saturating_add)
        });
        // A table takes as long to build as four times its price takes to search. The next iteration
        // of a search is longer than all before it.
        let price =
            sum(|tokens| tokens.layouts().saturating_mul(orders::count(tokens.count()) / 24 + 8));
        let bytes = sum(|tokens| {
            let distances = orders::count(tokens.count()).next_power_of_two();
            tokens
                .layouts()
                .saturating_mul(distances * 3 / 2 + 4 * tokens.labels() + BYTES_OF_A_LAYOUT)
        });
        let options = control.options();
        let could_change_result = options.max_states.or(options.max_cost).is_some()
            || options.algorithm.is_some()
            || !matches!(control.wanted(), Wanted::Cost | Wanted::Moves);
        let effort = match could_change_result {
            true => control.progress().expanded,
            false => {
                control.share_tables();
                batch.tables().add_effort(&abstractions.to_vec(), newly_expanded)
            }
        };
        // A board that met a limit during a long build would have no bound and no solution to report.
        let is_too_soon = || {
            price > LONG_BUILD
                && control.progress().expanded < price as u64 / 8
                && !abstractions.iter().all(|tokens| batch.tables().is_built(tokens))
        };
        if bytes > control.spare_bytes() || effort < price as u64 || is_too_soon() {
            return Ok(None);
        }

        let get = |tokens: &T| batch.tables().get_or_build(tokens, || Self::build(tokens, control));
        let gather = || {
            let mut tables: Vec<Option<Arc<Self>>> = vec![None; abstractions.len()];
            loop {
                for (table, abstraction) in tables.iter_mut().zip(abstractions) {
                    if table.is_none() {
                        *table = get(abstraction)?;
                    }
                }
                if let Some(all) = tables.iter().cloned().collect() {
                    return Ok(all);
                }
                // Another thread is building one.
                control.check()?;
                std::thread::sleep(Duration::from_millis(1));
            }
        };
        let help = || drop(abstractions.iter().map(get).collect::<Result<Vec<_>, Limit>>());
        let helpers = if newly_expanded > 0 { abstractions.len().saturating_sub(1) } else { 0 };
        match batch.with_helpers(helpers, &help, gather) {
            Err(Limit::Memory) if !control.was_crowded_out() => Ok(None),
            tables => tables.map(Some),
        }
    }

    /// The state that has this layout, and these tokens on its places; unless no moves lead from
    /// that layout to the goal's.
    pub fn entry(&self, layout: &L, order: &[u8]) -> Option<TokenEntry> {
        let number = self.numbers.get(layout)?;
        Some(TokenEntry(number << self.order_bits | orders::number(order) as u32))
    }

    /// The state after the move with this label, whose distance it starts to fetch.
    ///
    /// # Panics
    ///
    /// It may, or `distance` may, if there is no such move.
    #[inline(always)]
    pub fn after(&self, TokenEntry(entry): TokenEntry, label: usize) -> TokenEntry {
        let bits = self.order_bits;
        let link = self.links[(entry >> bits) as usize * self.labels + label];
        let row = link % (1 << ROW_BITS);
        let order = self.orders_after[((row << bits) | (entry % (1 << bits))) as usize];
        let after = (link >> ROW_BITS) << bits | u32::from(order);
        prefetch(&self.distances, after as usize);
        TokenEntry(after)
    }

    /// Starts to fetch what [`after`](Self::after) will need for this state.
    #[inline(always)]
    pub fn prefetch_moves(&self, TokenEntry(entry): TokenEntry) {
        let first = (entry >> self.order_bits) as usize * self.labels;
        prefetch(&self.links, first);
        prefetch(&self.links, first + self.labels - 1);
    }

    /// The moves from a state to the goal; or 255, if they are more or there is no way.
    #[inline(always)]
    pub fn distance(&self, TokenEntry(entry): TokenEntry) -> u8 {
        self.distances[entry as usize]
    }

    fn build(tokens: &impl Tokens<Layout = L>, control: &Control) -> Result<(Self, usize), Limit> {
        let (count, labels) = (tokens.count(), tokens.labels());
        let order_bits = orders::count(count).next_power_of_two().ilog2();
        let (mut links, mut room) = (Buffer::new(control), control.reservation());
        // A breadth-first search numbers the layouts.
        let mut layouts = vec![tokens.goal()];
        let mut numbers: HashMap<L, u32, FixedState> = [(tokens.goal(), 0)].into_iter().collect();
        while let Some(layout) = layouts.get(links.len() / labels).cloned() {
            control.check_at(links.len() / labels)?;
            let first = links.len();
            links.extend(labels, &NONE)?;
            tokens.moves(&layout, |TokenMove { label, from, to }, next| {
                let number = *numbers.entry(next).or_insert_with_key(|next| {
                    layouts.push(next.clone());
                    layouts.len() as u32 - 1
                });
                let row = if from == to { 0 } else { from * count + to };
                links[first + label] = number << ROW_BITS | row as u32;
            });
            room.resize(layouts.len() * BYTES_OF_A_LAYOUT)?;
            if layouts.len() >> (u32::BITS - order_bits.max(ROW_BITS)) > 0 {
                return Err(Limit::Memory);
            }
        }

        let orders_after = orders::after_moves(count);
        let search = BitSearch { links: &links, labels, orders_after, order_bits };
        // From now on, the batch counts them.
        let ((distances, _), (links, _)) =
            (search.run(orders::count(count), control)?.into_parts(), links.into_parts());
        let bytes = distances.len() + 4 * links.len() + numbers.len() * BYTES_OF_A_LAYOUT;
        Ok((Self { order_bits, labels, links, orders_after, distances, numbers }, bytes))
    }
}
