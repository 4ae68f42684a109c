//! A count of any size, such as that of the ways across a board. It is only added to and printed, for
//! which a library of big numbers takes too long to compile.

use std::fmt;

const DIGITS: usize = 18;
const BASE: u64 = 10_u64.pow(DIGITS as u32);

/// A whole number, in groups of decimal digits, the lowest first. Zero has none.
#[derive(Clone, Debug, Default, Hash)]
pub struct BigCount(Vec<u64>);

impl BigCount {
    /// The count 1. The default is 0.
    pub fn one() -> Self {
        Self(vec![1])
    }

    /// Adds another to it.
    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut carry = 0;
        for (place, group) in self.0.iter_mut().enumerate() {
            let sum = *group + other.0.get(place).unwrap_or(&0) + carry;
            (carry, *group) = if sum < BASE { (0, sum) } else { (1, sum - BASE) };
        }
        if carry > 0 {
            self.0.push(carry);
        }
    }

    /// The memory that its digits take.
    pub fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<u64>()
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (highest, others) = self.0.split_last().unwrap_or((&0, &[]));
        write!(f, "{highest}")?;
        others.iter().rev().try_for_each(|group| write!(f, "{group:0DIGITS$}"))
    }
}
