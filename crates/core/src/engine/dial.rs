//! Dial's algorithm (R. B. Dial, "Algorithm 360", 1969), for edges with small costs.
//!
//! The queue is a ring with a bucket for each distance. It is longer than any edge, so an edge never
//! reaches round to the bucket in use. A push appends to one bucket, and a pop turns the ring.
//!
//! Costs count in units of their greatest common divisor, so 100 and 600 need a ring of 8. A puzzle
//! need not declare them: the ring is fitted to each new cost as it is met. If it would be too long,
//! the search goes on with a [`RadixHeap`].

use std::hash::Hash;

use num_integer::Integer;

use super::dijkstra::RadixHeap;
use super::nodes::{Node, Nodes};
use super::queue::{Pusher, Queue, Sink, Trying};
use super::{Buffer, Control, Cost, Costs, Limit, Stop};

/// With more buckets, too much time can go to passing the empty ones.
pub(super) const MAX_BUCKETS: Cost = 256;
/// No path of such edges overflows, since the tree has fewer than 2^32 nodes.
pub(super) const MAX_COST: Cost = 1 << 31;

pub(super) struct Ring<K> {
    /// Their number is a power of two.
    buckets: Vec<Nodes<K>>,
    /// The bucket of the states being expanded, and their distance.
    now: usize,
    distance: Cost,
    /// The distance from one bucket to the next; 0 until a cost is known.
    unit: Cost,
    divisor: ExactDivisor,
    /// The edges that the ring cannot be made to fit.
    misfits: Buffer<(Node<K>, Cost)>,
}

impl<K: Clone + Hash> Ring<K> {
    pub(super) fn new(control: &Control) -> Self {
        let (buckets, misfits) = (vec![Nodes::new(control)], Buffer::new(control));
        Self { buckets, now: 0, distance: 0, unit: 0, divisor: ExactDivisor::of(1), misfits }
    }

    /// The bucket for an edge of this cost, if it fits the ring.
    #[inline(always)]
    fn bucket(&mut self, cost: Cost) -> Option<&mut Nodes<K>> {
        let (units, count) = (self.divisor.divide(cost), self.buckets.len());
        let at = self.now.wrapping_add(units as usize) & count.wrapping_sub(1);
        self.buckets.get_mut(at).filter(|_| units < count as Cost)
    }

    /// Makes the ring fit one more cost, unless it would then be too long.
    #[cold]
    fn fit(&mut self, cost: Cost) {
        let unit = self.unit.gcd(&cost);
        let longest = cost.max((self.buckets.len() as Cost - 1) * self.unit);
        if longest / unit < MAX_BUCKETS && longest <= MAX_COST {
            let count = (longest / unit + 1).next_power_of_two();
            let mut buckets: Vec<Nodes<K>> =
                (0..count).map(|_| Nodes::new(self.misfits.control())).collect();
            self.take_buckets().for_each(|(cost, old)| buckets[(cost / unit) as usize] = old);
            (self.buckets, self.unit, self.divisor) = (buckets, unit, ExactDivisor::of(unit));
        }
    }

    /// Removes the buckets. Each comes with how much further it is than the present distance.
    fn take_buckets(&mut self) -> impl Iterator<Item = (Cost, Nodes<K>)> + use<K> {
        let (mut buckets, unit) = (std::mem::take(&mut self.buckets), self.unit);
        buckets.rotate_left(std::mem::take(&mut self.now));
        (0..).map(move |units: Cost| units * unit).zip(buckets)
    }

    /// A heap with the same nodes.
    pub(super) fn into_heap(mut self) -> Result<RadixHeap<K>, Limit> {
        let control = self.misfits.control().clone();
        let mut heap = RadixHeap::new(self.distance, &control);
        for (cost, bucket) in self.take_buckets() {
            for (index, node) in bucket.as_slice().iter().enumerate() {
                control.check_at(index)?;
                heap.push(node.clone(), cost, true)?;
            }
        }
        self.misfits.drain().try_for_each(|(node, cost)| heap.push(node, cost, true))?;
        Ok(heap)
    }
}

impl<K: Clone + Hash> Sink<K> for Ring<K> {
    const COSTS: Costs = Costs::Any;

    fn push(&mut self, node: Node<K>, cost: Cost, is_new: bool) -> Result<(), Limit> {
        if self.bucket(cost).is_none() {
            self.fit(cost);
        }
        match self.bucket(cost) {
            Some(bucket) if is_new => bucket.push(node),
            Some(bucket) => bucket.reserve(1, &node),
            None if is_new => self.misfits.push((node, cost)),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn pusher(&mut self) -> impl Pusher<K> {
        Trying::new(
            #[inline(always)]
            |node, cost, is_new| self.bucket(cost).is_some_and(|it| it.try_push(node, is_new)),
        )
    }
}

impl<K: Clone + Hash> Queue<K> for Ring<K> {
    fn is_unfit(&self) -> bool {
        !self.misfits.is_empty()
    }

    fn pop(&mut self, bucket: &mut Nodes<K>, _: bool) -> Result<Cost, Stop> {
        let count = self.buckets.len();
        let mut ahead = (1..count).map(|units| (units, (self.now + units) & (count - 1)));
        let (units, at) = ahead.find(|&(_, at)| self.buckets[at].len > 0).ok_or(Stop::Exhausted)?;
        std::mem::swap(&mut self.buckets[at], bucket);
        self.now = at;
        self.distance += units as Cost * self.unit;
        Ok(self.distance)
    }
}

/// Divides by a fixed number with one multiplication (Granlund and Montgomery, 1994).
struct ExactDivisor {
    /// The inverse, modulo 2^64, of the number's odd part.
    inverse: Cost,
    shift: u32,
}

impl ExactDivisor {
    fn of(number: Cost) -> Self {
        let shift = number.trailing_zeros();
        let odd = number >> shift;
        // Newton's method. Three bits are right at first, and each round doubles that.
        let improve = |x: Cost, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x)));
        Self { inverse: (0..5).fold(odd, improve), shift }
    }

    /// The quotient, if there is no remainder; else something above `Cost::MAX / number`.
    #[inline(always)]
    fn divide(&self, cost: Cost) -> Cost {
        cost.wrapping_mul(self.inverse).rotate_right(self.shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_division_gives_the_quotient_or_something_huge() {
        for number in (1..200).chain([600, 1 << 20, MAX_COST - 1, MAX_COST]) {
            let near = (0..5).flat_map(|times| (0..9).map(move |more| times * number + more));
            for cost in (0..1000).chain(near).chain([Cost::MAX]) {
                let result = ExactDivisor::of(number).divide(cost);
                match cost % number {
                    0 => assert_eq!(result, cost / number),
                    _ => assert!(result > Cost::MAX / number),
                }
            }
        }
    }
}
