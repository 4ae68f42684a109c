//! Large vectors that grow within the memory limit.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use super::control::Control;
use super::hints::prefer_huge_pages;
use super::limit::Limit;
use super::memory::Reservation;

/// A vector whose items count against the memory limit. Where the limit or the system allows no
/// more, it returns an error and does not abort.
pub struct Buffer<T> {
    items: Vec<T>,
    /// How many items the reservation covers. The vector has room for them.
    counted: usize,
    reservation: Reservation,
}

impl<T> Buffer<T> {
    /// An empty one.
    pub fn new(control: &Control) -> Self {
        Self { items: Vec::new(), counted: 0, reservation: control.reservation() }
    }

    /// Appends an item that holds nothing outside itself, or nothing that can be measured.
    #[inline]
    pub fn push_plain(&mut self, item: T) -> Result<(), Limit> {
        self.push_holding(item, |_| 0)
    }

    #[inline(always)]
    fn push_holding(&mut self, item: T, outside: impl FnOnce(&T) -> usize) -> Result<(), Limit> {
        if self.items.len() == self.counted {
            self.count_more(self.counted.clamp(8, 1024), outside(&item))?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Appends copies of some plain items.
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Limit>
    where
        T: Copy,
    {
        if self.items.len() + items.len() > self.counted {
            self.count_more(items.len().max(self.counted.clamp(8, 4096)), 0)?;
        }
        self.items.extend_from_slice(items);
        Ok(())
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Keeps the first so many items, and frees the room of the others.
    pub(crate) fn shrink(&mut self, len: usize) {
        self.items.truncate(len);
        self.items.shrink_to_fit();
        self.reservation.keep_part(len, self.counted);
        self.counted = len;
    }

    /// `count` items from `make`, for a table that does not grow.
    pub(crate) fn filled_with(
        count: usize,
        mut make: impl FnMut() -> T,
        control: &Control,
    ) -> Result<Self, Limit> {
        /// So many items are written between two checks of the control.
        const CHUNK: usize = 1 << 20;

        let reservation = control.reserve(count.saturating_mul(size_of::<T>()))?;
        let mut items: Vec<T> = Vec::new();
        items.try_reserve_exact(count).map_err(|_| reservation.refused())?;
        prefer_huge_pages(&mut items);
        loop {
            items.resize_with(count.min(items.len() + CHUNK), &mut make);
            if items.len() == count {
                return Ok(Self { items, counted: count, reservation });
            }
            control.check()?;
        }
    }

    /// The items, for a search to return. They stay counted for as long as the control lives.
    pub(crate) fn keep(self) -> Vec<T> {
        self.reservation.keep();
        self.items
    }

    /// The items, and the reservation that counts them.
    pub(crate) fn into_parts(self) -> (Vec<T>, Reservation) {
        (self.items, self.reservation)
    }

    /// Makes room for `count` more items, each of which holds `outside` bytes outside itself.
    #[inline(never)]
    fn count_more(&mut self, count: usize, outside: usize) -> Result<(), Limit> {
        let counted = self.counted.saturating_add(count);
        // Items are named by a `u32`, and the largest one means "none".
        if counted >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        self.reservation.grow(count.saturating_mul(size_of::<T>() + outside))?;
        if counted > self.items.capacity() {
            let growth = if self.counted <= SHORT { GROWTH * GROWTH } else { GROWTH };
            self.try_to_have_room(self.counted.saturating_mul(growth).saturating_add(count));
        }
        let refused = self.items.try_reserve_exact(counted - self.items.len());
        refused.map_err(|_| self.reservation.refused())?;
        self.counted = counted;
        Ok(())
    }

    /// Room that is never written spares later copies, and is not counted. It takes address space
    /// though, so it is kept to a small part of the spare memory.
    pub(crate) fn try_to_have_room(&mut self, count: usize) {
        /// A huge page is taken whole, which only a large limit can overlook.
        const SPARE_FOR_HUGE_PAGES: usize = 512 << 20;

        let spare = self.reservation.account.spare_now();
        let room = (count - self.items.len()).min(spare / 8 / size_of::<T>().max(1));
        if self.items.try_reserve_exact(room).is_ok() && spare >= SPARE_FOR_HUGE_PAGES {
            prefer_huge_pages(&mut self.items);
        }
    }
}

/// In WebAssembly, room that is never written is real memory too.
const GROWTH: usize = if cfg!(target_family = "wasm") { 2 } else { 4 };
/// A buffer of up to this many items grows faster still.
const SHORT: usize = 1 << 13;

impl<T: Hash> Buffer<T> {
    /// Appends an item. What it holds outside itself is estimated, now and then.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Limit> {
        self.push_holding(item, heap_bytes)
    }
}

impl<T: Clone + Hash> Buffer<T> {
    /// `count` copies of `filler`, for a table that does not grow.
    pub fn filled(count: usize, filler: T, control: &Control) -> Result<Self, Limit> {
        Self::filled_with(count, || filler.clone(), control)
    }

    /// Appends `count` copies of `filler`.
    #[inline(never)]
    pub(crate) fn extend(&mut self, count: usize, filler: &T) -> Result<(), Limit> {
        let length = self.items.len() + count;
        if length > self.counted {
            let count = (length - self.counted).max(self.counted.clamp(8, 1024));
            self.count_more(count, heap_bytes(filler))?;
        }
        self.items.resize(length, filler.clone());
        Ok(())
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// Like `vec![filler; count]`, for a large table that is read at random: where the system has huge
/// pages, it asks for them.
pub fn large_table<T: Copy>(count: usize, filler: T) -> Vec<T> {
    let mut items: Vec<T> = Vec::with_capacity(count);
    prefer_huge_pages(&mut items);
    items.resize(count, filler);
    items
}

/// An estimate of the bytes that a value such as `sample` holds outside itself: what it feeds
/// to a hasher, and the allocator's share.
pub(crate) fn heap_bytes<T: Hash>(sample: &T) -> usize {
    struct Counter(usize);
    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut counter = Counter(0);
    sample.hash(&mut counter);
    counter.0.next_multiple_of(16) + 16
}
