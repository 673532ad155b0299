//! The states that a search has seen, in order, with a hash index of the recent ones.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Budget, OutOfMemory};

/// States to a block. Blocks never move, so growing needs no second copy of anything.
const BLOCK: usize = 64;
const SLOT_BYTES: usize = size_of::<u32>();

/// A state's width is that of the slice that it comes in, so a constant width is known to the compiler.
#[derive(Debug, Default)]
pub(super) struct Seen {
    blocks: Vec<Vec<u64>>,
    /// The states in `blocks`.
    len: usize,
    /// The states that came before those. A state's place counts them, so it never changes.
    shed: u64,
    /// Open addressing. Zero is free; any other slot is some bits of a state's hash, above its place.
    slots: Vec<u32>,
    /// The bits of a slot that hold a place, counted from 1 at `first_indexed`.
    place_mask: u32,
    first_indexed: usize,
    /// The index is full when `len` gets here.
    limit: usize,
}

#[inline(always)]
pub(super) fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

impl Seen {
    /// The places of the states that are still here.
    pub(super) fn places(&self) -> Range<u64> {
        self.shed..self.shed + self.len as u64
    }

    #[inline(always)]
    pub(super) fn get(&self, place: u64, words: usize) -> &[u64] {
        self.nth((place - self.shed) as usize, words)
    }

    #[inline(always)]
    fn nth(&self, place: usize, words: usize) -> &[u64] {
        &self.blocks[place / BLOCK][place % BLOCK * words..][..words]
    }

    /// Whether [`reindex`](Self::reindex) must come before the next [`insert`](Self::insert).
    pub(super) fn is_full(&self) -> bool {
        self.len >= self.limit
    }

    /// Appends `state`, unless the index has it.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: &[u64], budget: &mut Budget) -> Result<(), OutOfMemory> {
        let (mut slot, tag) = self.home(state);
        while let entry @ 1.. = self.slots[slot] {
            let place = self.first_indexed + (entry & self.place_mask) as usize - 1;
            if entry & !self.place_mask == tag && self.nth(place, state.len()) == state {
                return Ok(());
            }
            slot = self.after(slot);
        }
        if self.len.is_multiple_of(BLOCK) {
            self.add_block(state.len(), budget)?;
        }
        self.blocks[self.len / BLOCK].extend_from_slice(state);
        self.len += 1;
        self.slots[slot] = tag | (self.len - self.first_indexed) as u32;
        Ok(())
    }

    /// The first slot to try for `state`, and the bits of its hash that a slot keeps.
    #[inline(always)]
    fn home(&self, state: &[u64]) -> (usize, u32) {
        let hash = hash(state);
        ((((hash >> 32) * self.slots.len() as u64) >> 32) as usize, hash as u32 & !self.place_mask)
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[cold]
    fn add_block(&mut self, words: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.blocks.push(budget.vec(BLOCK * words)?);
        Ok(())
    }

    /// Indexes afresh the states from `live` on, with room for more. Where that room is short, it
    /// sheds the oldest of the others.
    #[inline]
    pub(super) fn reindex(
        &mut self,
        live: u64,
        words: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let live = (live - self.shed) as usize;
        self.drop_index(budget);
        let (count, block_bytes) = (self.len - live, BLOCK * words * size_of::<u64>());
        let roomy = (4 * count).max(1024).min(u32::MAX as usize);
        let more_blocks = (roomy / 2).saturating_sub(count) / BLOCK;
        let wanted = more_blocks.saturating_mul(block_bytes);
        let wanted = wanted.saturating_add(roomy.saturating_mul(SLOT_BYTES));
        let shed = wanted.saturating_sub(budget.left()).div_ceil(block_bytes).min(live / BLOCK);
        self.blocks.drain(..shed).for_each(|block| budget.free(block));
        self.len -= shed * BLOCK;
        self.shed += (shed * BLOCK) as u64;
        self.first_indexed = live - shed * BLOCK;

        // At the tightest, the index is eight ninths full.
        let indexed = self.blocks.len() * BLOCK - self.first_indexed;
        let tightest = |states: usize| (states + states / 8 + 1) * SLOT_BYTES;
        let affordable = |budget: &Budget| {
            let spare = budget.left().checked_sub(tightest(indexed)).ok_or(OutOfMemory)?;
            Ok(more_blocks.min(spare / (block_bytes + tightest(BLOCK))))
        };
        budget.reserve(&mut self.blocks, affordable(budget)?)?;
        let more_blocks = affordable(budget)?;
        let limit = (self.blocks.len() + more_blocks) * BLOCK;
        (limit > self.len).ok_or(OutOfMemory)?;
        let slots = roomy.min((budget.left() - more_blocks * block_bytes) / SLOT_BYTES);
        self.slots = budget.vec(slots)?;
        self.slots.resize(slots, 0);
        self.place_mask = u32::MAX >> (slots as u32).leading_zeros();
        self.limit = limit;
        for (place, entry) in (self.first_indexed..self.len).zip(1..) {
            let (mut slot, tag) = self.home(self.nth(place, words));
            while self.slots[slot] != 0 {
                slot = self.after(slot);
            }
            self.slots[slot] = tag | entry;
        }
        Ok(())
    }

    pub(super) fn drop_index(&mut self, budget: &mut Budget) {
        budget.free(core::mem::take(&mut self.slots));
        self.limit = 0;
    }

    /// Gives back all memory.
    pub(super) fn clear(&mut self, budget: &mut Budget) {
        self.drop_index(budget);
        self.blocks.drain(..).for_each(|block| budget.free(block));
        budget.free(core::mem::take(self).blocks);
    }
}
