use alloc::vec::Vec;

use crate::search::{Budget, OutOfMemory};

/// A set of keys that are all of one length, numbered in the order of their arrival.
#[derive(Debug)]
pub(super) struct Seen {
    width: usize,
    keys: Vec<u32>,
    /// Open addressing: a key's number plus one, or 0 where free. At most half are taken.
    slots: Vec<u32>,
}

impl Seen {
    pub(super) fn new(width: usize) -> Self {
        Self { width, keys: Vec::new(), slots: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len() / self.width
    }

    pub(super) fn key(&self, number: usize) -> &[u32] {
        &self.keys[number * self.width..][..self.width]
    }

    pub(super) fn contains(&self, key: &[u32]) -> bool {
        !self.keys.is_empty() && self.slots[self.slot(key)] != 0
    }

    pub(super) fn free(self, budget: &mut Budget) {
        budget.free(self.keys);
        budget.free(self.slots);
    }

    /// The number of `key`, which is the next one if it is new.
    pub(super) fn insert(
        &mut self,
        key: &[u32],
        budget: &mut Budget,
    ) -> Result<usize, OutOfMemory> {
        let len = self.len();
        if 2 * len == self.slots.len() {
            self.grow(budget)?;
        }
        let slot = self.slot(key);
        if self.slots[slot] == 0 {
            budget.reserve(&mut self.keys, self.width)?;
            self.keys.extend(key);
            self.slots[slot] = u32::try_from(len + 1).map_err(|_| OutOfMemory)?;
        }
        Ok(self.slots[slot] as usize - 1)
    }

    /// The slot that has `key`, or else the free one where it belongs.
    fn slot(&self, key: &[u32]) -> usize {
        let mix = |hash: u64, &word| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut slot = (key.iter().fold(0, mix) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != 0 && !self.key(self.slots[slot] as usize - 1).iter().eq(key) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn grow(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let size = (2 * self.slots.len()).max(8);
        budget.free(core::mem::take(&mut self.slots));
        self.slots = budget.vec(size)?;
        self.slots.resize(size, 0);
        for number in 0..self.len() {
            let slot = self.slot(self.key(number));
            self.slots[slot] = number as u32 + 1;
        }
        Ok(())
    }
}
