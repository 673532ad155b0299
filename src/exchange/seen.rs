use alloc::vec::Vec;

use crate::search::{Budget, OutOfMemory};

/// A set of keys that are all of one length, numbered in the order of their arrival.
#[derive(Debug)]
pub(super) struct Seen {
    width: usize,
    len: usize,
    keys: Vec<u32>,
    /// Open addressing: 0 where free, or a key's number plus one below a tag of spare hash bits,
    /// which saves most looks at other keys. At most half are taken.
    slots: Vec<u32>,
}

impl Seen {
    pub(super) fn new(width: usize) -> Self {
        Self { width, len: 0, keys: Vec::new(), slots: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn key(&self, number: usize) -> &[u32] {
        &self.keys[number * self.width..][..self.width]
    }

    pub(super) fn contains(&self, key: &[u32]) -> bool {
        self.len > 0 && self.find(key).is_ok()
    }

    /// The number of `key`, which is the next one if it is new.
    #[inline]
    pub(super) fn insert(
        &mut self,
        key: &[u32],
        budget: &mut Budget,
    ) -> Result<usize, OutOfMemory> {
        if 2 * self.len == self.slots.len() {
            self.grow(budget)?;
        }
        self.find(key).or_else(|(slot, tag)| {
            budget.reserve(&mut self.keys, self.width)?;
            self.keys.extend(key);
            self.len += 1;
            self.slots[slot] = tag | self.len as u32;
            Ok(self.len - 1)
        })
    }

    pub(super) fn free(self, budget: &mut Budget) {
        budget.free(self.keys);
        budget.free(self.slots);
    }

    /// The number of `key`, or else the free slot where it belongs and its tag.
    #[inline]
    fn find(&self, key: &[u32]) -> Result<usize, (usize, u32)> {
        let mix = |hash: u64, &word| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (hash, mask) = (key.iter().fold(0, mix), (self.slots.len() - 1) as u32);
        let (mut slot, tag) = ((hash >> mask.leading_zeros() >> 32) as usize, hash as u32 & !mask);
        while let entry @ 1.. = self.slots[slot] {
            let number = (entry & mask) as usize - 1;
            if entry & !mask == tag && self.key(number).iter().eq(key) {
                return Ok(number);
            }
            slot = (slot + 1) & mask as usize;
        }
        Err((slot, tag))
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let size = u32::try_from((2 * self.slots.len()).max(8)).map_err(|_| OutOfMemory)? as usize;
        budget.free(core::mem::take(&mut self.slots));
        self.slots = budget.filled(size, 0)?;
        for number in 0..self.len {
            if let Err((slot, tag)) = self.find(self.key(number)) {
                self.slots[slot] = tag | (number as u32 + 1);
            }
        }
        Ok(())
    }
}
