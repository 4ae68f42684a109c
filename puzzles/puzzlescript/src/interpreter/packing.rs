//! A position in few bytes.
//!
//! The first byte is its status. Then come the bits of the objects' planes that differ from the level's
//! start, each as its distance from the one before, in LEB128. Those of a checkpoint follow, as if they
//! were further planes. No distance is 0, so zeros can fill the rest.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use puzzle_core::bits::ones;
use puzzle_core::{Control, Limit, Reservation};

use super::turn::Status;
use super::{Machine, Setup};

const HEAD: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    head: [u64; HEAD / 8],
    /// The bytes that do not fit in the head.
    tail: Option<Arc<Tail>>,
}

#[derive(Debug)]
struct Tail {
    bytes: Box<[u8]>,
    /// The engine counts only the size of a key's type, so a search counts these bytes itself.
    reservation: Option<Reservation>,
}

impl PartialEq for Tail {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Tail {}

impl Hash for Tail {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bytes.hash(hasher);
    }
}

impl Position {
    /// The board of the level's start.
    pub(crate) fn of_start(status: Status) -> Self {
        Self { head: [status as u64, 0, 0, 0], tail: None }
    }

    #[inline]
    pub(crate) fn status(&self) -> Status {
        [Status::Waiting, Status::Won, Status::Endless][self.head[0] as usize & 0xff]
    }

    /// Has the tail of a new position count against the memory limit, for as long as it lives.
    #[inline]
    pub(crate) fn reserve(&mut self, control: &Control) -> Result<(), Limit> {
        /// What the allocator adds to its two blocks.
        const OVERHEAD: usize = 48;

        if let Some(tail) = self.tail.as_mut().and_then(Arc::get_mut) {
            tail.reservation =
                Some(control.reserve(tail.bytes.len() + size_of::<Tail>() + OVERHEAD)?);
        }
        Ok(())
    }
}

impl Machine {
    /// The position on its board.
    pub(super) fn pack(&mut self, setup: &Setup, status: Status) -> Position {
        let Self { board, checkpoint, bytes, .. } = self;
        bytes.clear();
        bytes.push(status as u8);
        let (mut last, size) = (0, checkpoint.len());
        let boards = [(board.bits(), &setup.start[0]), (checkpoint, &setup.start[1])];
        for (part, (bits, start)) in
            boards[..1 + usize::from(setup.has_checkpoints)].iter().enumerate()
        {
            for place in board.changed() {
                for bit in
                    ones(bits[place] ^ start[place]).map(|bit| (part * size + place) * 64 + bit + 1)
                {
                    let mut distance = bit - std::mem::replace(&mut last, bit);
                    while distance >= 0x80 {
                        bytes.push(distance as u8 | 0x80);
                        distance >>= 7;
                    }
                    bytes.push(distance as u8);
                }
            }
        }
        let length = bytes.len().max(HEAD);
        bytes.extend([0; HEAD]);
        let head = std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
        let tail = || Arc::new(Tail { bytes: bytes[HEAD..length].into(), reservation: None });
        Position { head, tail: (length > HEAD).then(tail) }
    }

    /// Makes a position the parent, which the other methods are about.
    pub(crate) fn load(&mut self, setup: &Setup, position: &Position) {
        let Self { board, parent, bytes, .. } = self;
        bytes.clear();
        position.head.iter().for_each(|word| bytes.extend(word.to_le_bytes()));
        bytes.extend(position.tail.as_ref().map_or(&[][..], |tail| &tail.bytes));
        for (snapshot, start) in
            parent.iter_mut().zip(&setup.start).take(1 + usize::from(setup.has_checkpoints))
        {
            board.copy(start, snapshot);
        }
        let (size, mut bit, mut shift) = (parent[0].len(), 0, 0);
        for &byte in bytes[1..].iter().take_while(|&&byte| byte != 0) {
            bit += usize::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                let word = (bit - 1) / 64;
                let (part, place) = if word < size { (0, word) } else { (1, word - size) };
                parent[part][place] ^= 1 << ((bit - 1) % 64);
                board.note_change(place);
                shift = 0;
            }
        }
    }
}
