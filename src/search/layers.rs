//! The layers of a breadth-first search, end to end.

use alloc::vec::Vec;

use super::seen::Seen;
use super::{Budget, OutOfMemory};

#[derive(Debug)]
pub(super) struct Layers {
    pub(super) budget: Budget,
    pub(super) seen: Seen,
    /// Where each layer that is still whole begins. The last is the one being filled.
    pub(super) starts: Vec<u64>,
}

impl Layers {
    pub(super) fn end(&self) -> u64 {
        self.seen.places().end
    }

    /// Appends the states that are new. In `batch` each state follows its hint.
    #[inline(always)]
    pub(super) fn extend(&mut self, batch: &[u64], words: usize) -> Result<(), OutOfMemory> {
        for entries in batch.chunks(64 * (1 + words)) {
            if self.seen.is_full() {
                self.make_room(words)?;
            }
            let states = entries.chunks_exact(1 + words).map(|entry| &entry[1..]);
            self.seen.warm(states.clone());
            let mut doubtful = 0_u64;
            for state in states.rev() {
                doubtful = doubtful << 1 | u64::from(!self.seen.plainly_has(state));
            }
            while let Some(nth) = doubtful.lowest_one() {
                let entry = &entries[nth as usize * (1 + words)..][..1 + words];
                self.insert(&entry[1..], entry[0])?;
                doubtful &= doubtful - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, state: &[u64], hint: u64) -> Result<(), OutOfMemory> {
        if self.seen.is_full() {
            self.make_room(state.len())?;
        }
        self.seen.insert(state, hint, &mut self.budget)
    }

    #[cold]
    fn make_room(&mut self, words: usize) -> Result<(), OutOfMemory> {
        let live = self.starts[self.starts.len().saturating_sub(3)];
        // The hints only save time, so they go before the search does.
        let room = loop {
            let room = self.seen.reindex(live, words, &mut self.budget);
            if room.is_ok() || !self.seen.drop_hints(&mut self.budget) {
                break room;
            }
        };
        self.starts.retain(|&start| start >= self.seen.places().start);
        room
    }

    pub(super) fn begin_layer(&mut self) -> Result<(), OutOfMemory> {
        // Growing here takes from what the index had set aside, so the next insertion plans afresh.
        if self.starts.len() == self.starts.capacity() {
            self.seen.drop_index(&mut self.budget);
            self.budget.reserve(&mut self.starts, 16)?;
        }
        self.starts.push(self.end());
        Ok(())
    }

    /// Gives back all memory.
    pub(super) fn clear(&mut self) {
        self.seen.clear(&mut self.budget);
        self.budget.free(core::mem::take(&mut self.starts));
    }
}
