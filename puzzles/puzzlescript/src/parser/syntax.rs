//! A rule as it is written: `late right [ > player | crate ] -> [ > player | > crate ] again`.

use puzzle_core::Direction::{self, Down, Left, Right, Up};

use super::names::NameId;

pub(crate) const FOUR_WAYS: [Direction; 4] = [Up, Down, Left, Right];

#[derive(Default)]
pub(crate) struct Rule {
    pub(crate) offset: usize,
    /// Whether it starts with `+`, and so joins the group of the rule before it.
    pub(crate) joins_group: bool,
    pub(crate) is_late: bool,
    pub(crate) is_rigid: bool,
    pub(crate) directions: Vec<Direction>,
    /// What each pair of brackets holds.
    pub(crate) left: Vec<Vec<Cell>>,
    /// It has the shape of the left side; or it is empty, if the rule only has commands.
    pub(crate) right: Vec<Vec<Cell>>,
    pub(crate) commands: Commands,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) items: Vec<Item>,
    /// Whether it is `...`, which stands for any number of cells.
    pub(crate) is_ellipsis: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub(crate) modifier: Modifier,
    pub(crate) name: NameId,
}

/// The word before a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Modifier {
    None,
    No,
    Stationary,
    Action,
    Toward(Direction),
    /// `>`, `v`, `<` or `^`: so many quarter turns clockwise from the rule's direction.
    Turned(u8),
    AnyOf(Movements),
}

/// A word for several movements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Movements {
    Horizontal,
    Vertical,
    Parallel,
    Perpendicular,
    Orthogonal,
    Moving,
}

/// A set of the commands that matter to a solver.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Commands(u8);

impl Commands {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const AGAIN: Self = Self(1);
    pub(crate) const CANCEL: Self = Self(2);
    pub(crate) const CHECKPOINT: Self = Self(4);
    pub(crate) const RESTART: Self = Self(8);
    pub(crate) const WIN: Self = Self(16);

    pub(crate) fn has(self, command: Self) -> bool {
        self.0 & command.0 != 0
    }

    pub(crate) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}
