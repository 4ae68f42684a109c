//! The orders of a few tokens, numbered by their Lehmer codes.

use std::sync::OnceLock;

pub(super) fn count(tokens: usize) -> usize {
    (1..=tokens).product()
}

pub(super) fn number(order: &[u8]) -> usize {
    order.iter().enumerate().fold(0, |number, (at, token)| {
        number * (order.len() - at) + order[at + 1..].iter().filter(|&other| other < token).count()
    })
}

fn order(number: usize, tokens: usize) -> Vec<u8> {
    let mut left: Vec<u8> = (0..tokens as u8).collect();
    (1..=tokens).rev().map(|size| left.remove(number % count(size) / count(size - 1))).collect()
}

/// The number of each order after one token has moved. The move from place `from` to place `to`
/// has the row `from * tokens + to`, and the length of a row is a power of two.
pub(super) fn after_moves(tokens: usize) -> &'static [u16] {
    static TABLES: [OnceLock<Vec<u16>>; 9] = [const { OnceLock::new() }; 9];
    TABLES[tokens].get_or_init(|| tabulate(tokens))
}

fn tabulate(tokens: usize) -> Vec<u16> {
    let stride = count(tokens).next_power_of_two();
    let mut table = vec![0; tokens * tokens * stride];
    let mut moved: Vec<u8> = Vec::new();
    for before in 0..count(tokens) {
        let order = order(before, tokens);
        for (row, after) in table.chunks_mut(stride).enumerate() {
            moved.clone_from(&order);
            let token = moved.remove(row / tokens);
            moved.insert(row % tokens, token);
            after[before] = number(&moved) as u16;
        }
    }
    table
}
