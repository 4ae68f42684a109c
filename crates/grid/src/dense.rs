//! A dense index in one line: say what values each part of a state has.
//!
//! | Part of a state | Its values |
//! | --- | --- |
//! | [`Cell`] | `&floor` or `&grid` |
//! | [`Direction`] | [`Directions`] |
//! | `bool` | [`Flag`] |
//! | an unsigned number | `..count` or `..=most` |
//! | a set of bits in such a number | [`Bits`]`(count)` |
//! | `Option` | [`Maybe`]`(values)` |
//! | a tuple of up to six, or an array | a tuple or an array of values |
//!
//! ```
//! # use puzzle_grid as puzzle_core;
//! use puzzle_core::dense::{self, Bits};
//! # use puzzle_core::{Board, Cell};
//! # let floor = Board::from("...\n...").read(".")?.floor("#");
//! // A walker's cell, which of six keys it has, and up to ten jumps.
//! let (count, index) = dense::index((&floor, Bits(6), ..=10_u8)).unwrap();
//! assert_eq!((count, index(&(Cell::new(1, 2), 63_u8, 10))), (6 * 64 * 11, 6 * 64 * 11 - 1));
//! # Ok::<(), puzzle_core::SpecError>(())
//! ```

use std::ops::{RangeTo, RangeToInclusive};

use crate::{Cell, Direction, Floor, Grid};

/// The dense index of a state whose parts have these `values`; or nothing, if they are too many to
/// count. Put the part that changes most often first.
#[inline(always)]
pub fn index<T>(values: impl Values<T>) -> Option<(usize, impl Fn(&T) -> usize)> {
    index_by(values, |state: &T, values| values.number(state))
}

/// As [`index`], for a state that is a struct. `parts` makes a tuple of its fields.
#[inline(always)]
pub fn index_of<S, T>(
    values: impl Values<T>,
    parts: impl Fn(&S) -> T,
) -> Option<(usize, impl Fn(&S) -> usize)> {
    index_by(values, move |state: &S, values| values.number(&parts(state)))
}

#[inline(always)]
fn index_by<S, T, V: Values<T>>(
    values: V,
    number: impl Fn(&S, &V) -> usize,
) -> Option<(usize, impl Fn(&S) -> usize)> {
    let count = Some(values.count()).filter(|&count| count < usize::MAX)?;
    Some((count, move |state: &S| number(state, &values)))
}

/// Some values of type `T`, each with its own number.
pub trait Values<T> {
    /// How many there are, or `usize::MAX` if that is more.
    fn count(&self) -> usize;

    /// The number of one of them. It is below the count.
    fn number(&self, value: &T) -> usize;
}

/// The four directions.
#[derive(Clone, Copy, Debug)]
pub struct Directions;

/// `false` and `true`.
#[derive(Clone, Copy, Debug)]
pub struct Flag;

/// The numbers in which only so many of the lowest bits may be set.
#[derive(Clone, Copy, Debug)]
pub struct Bits(pub u32);

/// These values in `Some`, and `None`.
#[derive(Clone, Copy, Debug)]
pub struct Maybe<V>(pub V);

macro_rules! values {
    ($($kind:ty, $item:ty: |$this:pat_param, $value:pat_param| $count:expr, $number:expr;)*) => {$(
        impl Values<$item> for $kind {
            #[inline(always)]
            fn count(&self) -> usize {
                #[allow(unused_variables, reason = "some counts are constant")]
                let $this = self;
                $count
            }

            #[inline(always)]
            fn number(&self, $value: &$item) -> usize {
                #[allow(unused_variables, reason = "some values are their own numbers")]
                let $this = self;
                $number
            }
        }
    )*};
}

values! {
    &Floor, Cell: |floor, &cell| floor.cell_count(), floor.index(cell);
    &Grid, Cell: |grid, cell| grid.rows() * grid.cols(), cell.row() * grid.cols() + cell.col();
    Directions, Direction: |_, &direction| 4, direction as usize;
    Flag, bool: |_, &flag| 2, usize::from(flag);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(values! {
        RangeTo<$number>, $number: |range, &value| at_most(range.end), value as usize;
        RangeToInclusive<$number>, $number:
            |range, &value| at_most(range.end).saturating_add(1), value as usize;
        Bits, $number:
            |bits, &value| 1_usize.checked_shl(bits.0).unwrap_or(usize::MAX), value as usize;
    })*};
}

numbers!(u8, u16, u32, u64, usize);

#[inline(always)]
fn at_most(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

impl<T, V: Values<T>> Values<Option<T>> for Maybe<V> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.count().saturating_add(1)
    }

    #[inline(always)]
    fn number(&self, value: &Option<T>) -> usize {
        value.as_ref().map_or(self.0.count(), |value| self.0.number(value))
    }
}

impl<T, V: Values<T>, const N: usize> Values<[T; N]> for [V; N] {
    #[inline(always)]
    fn count(&self) -> usize {
        self.iter().fold(1, |count, values| count.saturating_mul(values.count()))
    }

    #[inline(always)]
    fn number(&self, parts: &[T; N]) -> usize {
        let parts = self.iter().zip(parts).rev();
        parts.fold(0, |number, (values, part)| number * values.count() + values.number(part))
    }
}

macro_rules! tuples {
    ($(($($values:ident $part:ident $at:tt),*))*) => {$(
        impl<$($part, $values: Values<$part>),*> Values<($($part),*)> for ($($values),*) {
            #[inline(always)]
            fn count(&self) -> usize {
                1_usize $(.saturating_mul(self.$at.count()))*
            }

            #[inline(always)]
            fn number(&self, parts: &($($part),*)) -> usize {
                let digits = [$((self.$at.number(&parts.$at), self.$at.count())),*];
                digits.into_iter().rfold(0, |number, (digit, base)| number * base + digit)
            }
        }
    )*};
}

tuples! {
    (A T 0, B U 1)
    (A T 0, B U 1, C V 2)
    (A T 0, B U 1, C V 2, D W 3)
    (A T 0, B U 1, C V 2, D W 3, E X 4)
    (A T 0, B U 1, C V 2, D W 3, E X 4, F Y 5)
}
