//! What all work on one board answers to.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::limit::Limit;
use super::memory::{Account, MemoryPool, Reservation};
use crate::engine::cost::Cost;
use crate::engine::options::{Options, Progress, Wanted};

/// With more, a batch would take less time than starting them.
const MAX_HELPERS: usize = 15;

/// The limits of the work on one board, a way to cancel that work, and how far it has come.
///
/// A clone is the same control, so another thread can watch the work or stop it. The time runs from
/// when the control is made. What a search returns counts against the memory limit for as long as
/// the control lives, so make a new one for each board.
///
/// ```
/// # use puzzle_core::{Control, Limit, Options};
/// let control = Control::new(&Options::default());
/// let remote = control.clone();
/// std::thread::spawn(move || remote.cancel()).join().unwrap();
/// assert_eq!(control.check(), Err(Limit::Cancelled));
/// ```
#[derive(Clone, Debug)]
pub struct Control {
    wanted: Wanted,
    deadline: Option<Instant>,
    is_overtime: bool,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    options: Options,
    is_cancelled: Arc<AtomicBool>,
    expanded: AtomicU64,
    lower_bound: AtomicU64,
    /// It is the highest cost while there is none.
    best: AtomicU64,
    shares_tables: AtomicBool,
    is_cut_short: AtomicBool,
    /// The limit that has cut it short, if one has.
    cut_short_by: Mutex<Limit>,
    account: Arc<Account>,
    /// The control that has lent this one its memory.
    whole: Option<Control>,
}

impl Shared {
    fn new(options: Options, account: Account, whole: Option<Control>) -> Self {
        Self {
            options,
            is_cancelled: Arc::default(),
            expanded: AtomicU64::new(0),
            lower_bound: AtomicU64::new(0),
            best: AtomicU64::new(Cost::MAX),
            shares_tables: AtomicBool::new(false),
            is_cut_short: AtomicBool::new(false),
            cut_short_by: Mutex::new(Limit::Memory),
            account: Arc::new(account),
            whole,
        }
    }
}

impl Control {
    /// A control with these limits.
    pub fn new(options: &Options) -> Self {
        Self::with(options, None)
    }

    /// As [`new`](Self::new), but its memory also counts against a pool that other controls share.
    ///
    /// The pool never changes what a search does. It can only stop the search, which then
    /// [was crowded out](Self::was_crowded_out).
    pub fn in_pool(options: &Options, pool: &MemoryPool) -> Self {
        Self::with(options, Some(pool.clone()))
    }

    fn with(options: &Options, pool: Option<MemoryPool>) -> Self {
        let deadline = options.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let account = Account::new(options.max_memory, pool, &options.batch);
        let shared = Arc::new(Shared::new(options.clone(), account, None));
        Self { wanted: options.wanted, deadline, is_overtime: false, shared }
    }

    /// A control for work on another thread. It stops when this one does, and can also be cancelled alone.
    ///
    /// For as long as it lives, it has so many of the [spare bytes](Self::spare_bytes) to itself. So what
    /// is spare for one thread does not depend on how far the other has come.
    #[must_use]
    pub fn lend(&self, bytes: usize) -> Self {
        let (account, whole) = (self.shared.account.lend(bytes), Some(self.clone()));
        Self { shared: Arc::new(Shared::new(self.options().clone(), account, whole)), ..*self }
    }

    /// The same control, for a search with another [`Options::wanted`].
    #[must_use]
    pub fn wanting(&self, wanted: Wanted) -> Self {
        Self { wanted, ..self.clone() }
    }

    /// A control for one of many searches in turn, with another [`Options::max_cost`]. It shares the
    /// time and the cancelling, and gives back all its memory when it is dropped.
    #[must_use]
    pub fn part(&self, max_cost: Option<Cost>) -> Self {
        let (options, whole) =
            (Options { max_cost, ..self.options().clone() }, self.shared.whole.clone());
        let is_cancelled = Arc::clone(&self.shared.is_cancelled);
        let shared =
            Shared { is_cancelled, ..Shared::new(options, self.shared.account.part(), whole) };
        Self { shared: Arc::new(shared), ..*self }
    }

    /// Asks the work to stop. It soon gives up with [`Limit::Cancelled`]. Freeing a gigabyte takes some tens of
    /// milliseconds more.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// Says whether the work must stop, because it was cancelled or cut short, or its time is over.
    /// Long work calls this every few milliseconds.
    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        if self.is_cancelled() && !self.is_overtime {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Timeout)
        } else if self.was_cut_short() && !self.is_overtime {
            Err(*self.cut_short_by())
        } else {
            Ok(())
        }
    }

    /// Notes that a graph has left out edges, because it met a limit within a move. The work then stops
    /// at that limit, and proves nothing more.
    pub fn cut_short(&self, limit: Limit) {
        *self.cut_short_by() = limit;
        self.shared.is_cut_short.store(true, Release);
    }

    /// Whether that has happened.
    pub fn was_cut_short(&self) -> bool {
        self.shared.is_cut_short.load(Acquire)
    }

    /// Lets work that was cut short go on, once its states are forgotten.
    pub(crate) fn resume(&self) {
        self.shared.is_cut_short.store(false, Release);
    }

    fn cut_short_by(&self) -> MutexGuard<'_, Limit> {
        self.shared.cut_short_by.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How far the latest search has come.
    pub fn progress(&self) -> Progress {
        let Shared { expanded, lower_bound, best, account, options, .. } = &*self.shared;
        Progress {
            expanded: expanded.load(Relaxed),
            lower_bound: lower_bound.load(Relaxed),
            best: Some(best.load(Relaxed)).filter(|&best| best < Cost::MAX),
            bytes: account.held() + options.batch.tables().bytes(),
        }
    }

    /// The bytes that [`Options::max_memory`] still allows.
    pub fn spare_bytes(&self) -> usize {
        self.shared.account.spare()
    }

    /// Counts memory that is about to be used, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Limit> {
        let mut reservation = self.reservation();
        reservation.resize(bytes).map(|()| reservation)
    }

    /// A reservation of nothing yet, for a table that will grow.
    pub fn reservation(&self) -> Reservation {
        Reservation::new(Arc::clone(&self.shared.account))
    }

    /// Whether the work was refused memory that it may get when it runs alone.
    pub fn was_crowded_out(&self) -> bool {
        self.shared.account.was_crowded_out()
    }

    /// [`check`](Self::check), for pass `index` of a loop whose passes are too quick to each read
    /// the clock.
    #[inline]
    pub fn check_at(&self, index: usize) -> Result<(), Limit> {
        if index % 256 == 255 { self.check() } else { Ok(()) }
    }

    /// How many threads could work just now. No result may depend on it.
    pub(crate) fn threads(&self) -> usize {
        1 + self.shared.options.batch.spare_threads().min(MAX_HELPERS)
    }

    /// Runs the tasks from 0 to `count`, on this thread and on spare ones, up to so many `threads` in all.
    pub(crate) fn in_parallel(
        &self,
        count: usize,
        threads: usize,
        task: &(dyn Fn(usize) -> Result<(), Limit> + Sync),
    ) -> Result<(), Limit> {
        let (next, limit) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            let mut tasks =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < count);
            if let Err(reached) = tasks.try_for_each(|at| self.check().and_then(|()| task(at))) {
                limit.get_or_init(|| reached);
            }
        };
        let helpers = count.min(threads).saturating_sub(1).min(MAX_HELPERS);
        self.shared.options.batch.with_helpers(helpers, &work, work);
        limit.into_inner().map_or(Ok(()), Err)
    }

    /// The same control, for the little work that is left when it must stop but a solution is in hand.
    /// That gets up to five seconds, even if it is cancelled.
    pub(crate) fn overtime(&self) -> Self {
        let deadline = Some(Instant::now() + Duration::from_secs(5));
        Self { deadline, is_overtime: true, ..self.clone() }
    }

    /// How much its search is to find out.
    pub fn wanted(&self) -> Wanted {
        self.wanted
    }

    pub(crate) fn options(&self) -> &Options {
        &self.shared.options
    }

    pub(crate) fn peak_bytes(&self) -> usize {
        self.shared.account.peak()
    }

    pub(crate) fn publish(&self, expanded: u64, lower_bound: Cost) {
        self.shared.expanded.store(expanded, Relaxed);
        self.shared.lower_bound.store(lower_bound, Relaxed);
    }

    pub(crate) fn publish_best(&self, cost: Option<Cost>) {
        self.shared.best.store(cost.unwrap_or(Cost::MAX), Relaxed);
    }

    /// Notes that the other boards of the batch help to decide when its heuristic improves.
    pub(crate) fn share_tables(&self) {
        self.shared.shares_tables.store(true, Relaxed);
    }

    pub(crate) fn shares_tables(&self) -> bool {
        self.shared.shares_tables.load(Relaxed)
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        let Shared { is_cancelled, options, whole, .. } = &*self.shared;
        is_cancelled.load(Relaxed)
            || options.batch.is_cancelled()
            || whole.as_ref().is_some_and(Self::is_cancelled)
    }
}
