//! States in order of distance, and a hash index of them.

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashTable;

use crate::search::{Budget, OutOfMemory, Space, hash};

/// States numbered from 0, nearest first.
#[derive(Debug)]
pub(super) struct Layers {
    words: usize,
    states: Vec<u64>,
    /// The number after the last of each layer.
    ends: Vec<usize>,
}

impl Layers {
    pub(super) fn new(words: usize, states: Vec<u64>, ends: Vec<usize>) -> Self {
        Self { words, states, ends }
    }

    /// Everything that `space` reaches from the distinct states `sources`, breadth first.
    pub(super) fn flood(
        space: &mut impl Space,
        sources: Vec<u64>,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut layers = Self::new(space.words(), sources, Vec::new());
        let mut index = Index::new(&layers, layers.len(), budget)?;
        let (mut state, mut layer) = (budget.filled(layers.words, 0)?, 0..layers.len());
        while !layer.is_empty() {
            budget.reserve(&mut layers.ends, 1)?;
            layers.ends.push(layer.end);
            for number in layer.clone() {
                state.copy_from_slice(layers.state(number));
                let mut stored = Ok(());
                space.successors(&state, |next| {
                    if stored.is_ok() && index.find(&layers, next).is_none() {
                        stored = index.push(&mut layers, next, budget);
                    }
                });
                stored?;
            }
            layer = layer.end..layers.len();
        }
        index.free(budget);
        Ok(layers)
    }

    pub(super) fn len(&self) -> usize {
        self.states.len() / self.words
    }

    #[inline]
    pub(super) fn state(&self, number: usize) -> &[u64] {
        &self.states[number * self.words..][..self.words]
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.states.chunks_exact(self.words)
    }

    /// The numbers in each layer.
    pub(super) fn each(&self) -> impl ExactSizeIterator<Item = Range<usize>> + DoubleEndedIterator {
        (0..self.ends.len()).map(|distance| self.numbers_at(distance))
    }

    pub(super) fn numbers_at(&self, distance: usize) -> Range<usize> {
        distance.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[distance]
    }

    pub(super) fn distance_of(&self, number: usize) -> Option<usize> {
        Some(self.ends.partition_point(|&end| end <= number)).filter(|&at| at < self.ends.len())
    }
}

/// The numbers of the states of some [`Layers`], by hash.
#[derive(Debug)]
pub(super) struct Index(HashTable<u32>);

impl Index {
    /// An index of `layers`, with room for `capacity` states.
    pub(super) fn new(
        layers: &Layers,
        capacity: usize,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        // A table has a power of two of five-byte buckets, of which an eighth stay free.
        let buckets = u32::try_from(capacity + capacity / 7 + 16).ok();
        let buckets = buckets.and_then(u32::checked_next_power_of_two).ok_or(OutOfMemory)?;
        let most = (buckets as usize).saturating_mul(5).saturating_add(64);
        budget.take(most)?;
        let mut table = HashTable::new();
        let hash_of = |&number: &u32| hash(layers.state(number as usize));
        table.try_reserve(capacity, hash_of).map_err(|_| OutOfMemory)?;
        budget.give_back(most - table.allocation_size());
        for (state, number) in layers.states().zip(0..) {
            table.insert_unique(hash(state), number, hash_of);
        }
        Ok(Self(table))
    }

    #[inline]
    pub(super) fn find(&self, layers: &Layers, state: &[u64]) -> Option<usize> {
        let is_it = |&number: &u32| layers.state(number as usize).iter().eq(state);
        self.0.find(hash(state), is_it).map(|&number| number as usize)
    }

    /// Appends a new state to `layers`.
    fn push(
        &mut self,
        layers: &mut Layers,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let number = self.0.len();
        if number == self.0.capacity() {
            core::mem::replace(self, Self(HashTable::new())).free(budget);
            *self = Self::new(layers, 2 * number, budget)?;
        }
        budget.reserve(&mut layers.states, state.len())?;
        layers.states.extend_from_slice(state);
        self.0
            .insert_unique(hash(state), number as u32, |&other| hash(layers.state(other as usize)));
        Ok(())
    }

    fn free(self, budget: &mut Budget) {
        budget.give_back(self.0.allocation_size());
    }
}
