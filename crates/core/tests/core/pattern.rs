//! Pattern databases against a plain search of their abstraction.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use puzzle_core::tuned::{TokenDatabase, TokenMove, Tokens};
use puzzle_core::{Control, Options};

use crate::with;

const CELLS: usize = 9;

/// So many frogs on a row of cells, as bits. A frog jumps one or three cells, onto a free one.
#[derive(Clone, PartialEq, Eq)]
struct Frogs(usize);

fn jumps(from: usize) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(move |to| [1, 3].contains(&to.abs_diff(from)))
}

impl Tokens for Frogs {
    type Layout = u32;

    fn count(&self) -> usize {
        self.0
    }

    fn layouts(&self) -> usize {
        126
    }

    fn goal(&self) -> u32 {
        (1 << self.0) - 1
    }

    fn labels(&self) -> usize {
        CELLS * CELLS
    }

    fn moves(&self, &taken: &u32, mut visit: impl FnMut(TokenMove, u32)) {
        let place = |cells: u32, cell: usize| (cells % (1 << cell)).count_ones() as usize;
        for from in (0..CELLS).filter(|from| taken >> from & 1 == 1) {
            for to in jumps(from).filter(|to| taken >> to & 1 == 0) {
                let (after, label) = (taken ^ 1 << from ^ 1 << to, from * CELLS + to);
                visit(TokenMove { label, from: place(taken, from), to: place(after, to) }, after);
            }
        }
    }
}

fn table(frogs: usize, expanded: u64, options: &Options) -> Option<Arc<TokenDatabase<u32>>> {
    TokenDatabase::shared(&[Frogs(frogs)], expanded, &Control::new(options)).unwrap()?.pop()
}

#[test]
fn every_entry_and_every_move_has_the_distance_of_a_plain_search() {
    for frogs in 1..=5 {
        let table = table(frogs, 1 << 30, &Options::default()).unwrap();
        let entry = |cells: &[usize]| {
            let mut order: Vec<u8> = (0..frogs as u8).collect();
            order.sort_by_key(|&frog| cells[usize::from(frog)]);
            table.entry(&cells.iter().map(|cell| 1 << cell).sum(), &order).unwrap()
        };
        let goal: Vec<usize> = (0..frogs).collect();
        let (mut distances, mut queue) =
            (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
        while let Some(cells) = queue.pop_front() {
            let distance = distances[&cells];
            assert_eq!(table.distance(entry(&cells)), distance);
            for (frog, &from) in cells.iter().enumerate() {
                for to in jumps(from).filter(|to| !cells.contains(to)) {
                    let mut next = cells.clone();
                    next[frog] = to;
                    let known = *distances.entry(next.clone()).or_insert_with(|| {
                        queue.push_back(next);
                        distance + 1
                    });
                    assert_eq!(
                        table.distance(table.after(entry(&cells), from * CELLS + to)),
                        known
                    );
                }
            }
        }
    }
}

#[test]
fn a_table_waits_for_the_effort_of_a_batch_and_for_room_and_is_then_kept() {
    let options = Options::default();
    assert!(table(4, 100, &options).is_none());
    let first = (0..100).find_map(|_| table(4, 100, &options)).unwrap();
    assert!(Arc::ptr_eq(&first, &table(4, 0, &options).unwrap()));
    assert!(table(4, 1 << 30, &with(|options| options.max_memory = Some(10_000))).is_none());
}
