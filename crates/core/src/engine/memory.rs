//! Large vectors that grow within the memory limit.

use std::hash::{Hash, Hasher};

use super::Limit;
use super::meter::{Meter, Stop};

/// Items are named by a `u32`, and the largest one means "none".
pub(super) const NONE: u32 = u32::MAX;

/// Appends `count` copies of `filler`, each of which holds `item_bytes` in all.
pub(super) fn extend<T: Clone>(
    items: &mut Vec<T>,
    count: usize,
    filler: &T,
    item_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let length = items.len() + count;
    if length >= NONE as usize {
        return Err(Stop::Limit(Limit::Memory));
    }
    meter.hold(count.saturating_mul(item_bytes))?;
    if length > items.capacity() {
        // Room that is never written costs no memory, and spares the copies of later growth.
        let roomy = (3 * items.len()).min(meter.spare_bytes() / item_bytes.max(1)) + count;
        let wishes = [roomy, items.len() / 8 + count];
        if !wishes.into_iter().any(|room| items.try_reserve_exact(room).is_ok()) {
            return Err(Stop::Limit(Limit::Memory));
        }
        prefer_huge_pages(items);
    }
    items.resize(length, filler.clone());
    Ok(())
}

/// An empty vector with room for `count` items, if the system grants that.
pub(super) fn with_room<T>(count: usize) -> Vec<T> {
    let mut items = Vec::new();
    if items.try_reserve_exact(count).is_ok() {
        prefer_huge_pages(&mut items);
    }
    items
}

/// Like `vec![filler; count]`, for a large table that is read at random: where the system has huge
/// pages, it asks for them.
pub fn large_table<T: Copy>(count: usize, filler: T) -> Vec<T> {
    let mut items = with_room(count);
    items.resize(count, filler);
    items
}

/// A new vector of `count` copies of `filler`.
pub(super) fn filled<T: Clone>(
    count: usize,
    filler: T,
    meter: &mut Meter<'_>,
) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    extend(&mut items, count, &filler, size_of::<T>(), meter)?;
    Ok(items)
}

/// An estimate of the bytes that a value such as `sample` holds outside itself: what it feeds
/// to a hasher, and the allocator's share.
pub(super) fn heap_bytes<T: Hash>(sample: &T) -> usize {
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

/// Asks Linux to back a large vector with huge pages, which spares most page faults and TLB
/// misses. `docs/performance.md` has the gain.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const PAGE: usize = 4096;
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= 4 << 20 {
        let start = items.as_mut_ptr().cast::<libc::c_void>();
        let lead = start.addr() % PAGE;
        // SAFETY: this advice changes neither the contents nor the protection of any page, so it
        // cannot affect other memory in the first and last pages. Where the kernel refuses it,
        // nothing happens.
        unsafe { libc::madvise(start.wrapping_byte_sub(lead), bytes + lead, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_items: &mut Vec<T>) {}
