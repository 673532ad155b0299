//! The states that a search has seen, in order, with a hash index of the recent ones.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Budget, NO_HINT, OutOfMemory};

/// States to a block. Blocks never move, so growing needs no second copy of anything.
const BLOCK: usize = 64;
const SLOT_BYTES: usize = size_of::<u32>();

/// A state's width is that of the slice that it comes in, so a constant width is known to the compiler.
#[derive(Debug, Default)]
pub(super) struct Seen {
    /// The hints to a block: one for each state, or none.
    hints: usize,
    blocks: Vec<Block>,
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

#[derive(Debug)]
struct Block {
    states: Box<[u64]>,
    /// Empty once all have been taken.
    hints: Box<[u64]>,
}

impl Block {
    fn free(self, budget: &mut Budget) {
        budget.free(self.states.into_vec());
        budget.free(self.hints.into_vec());
    }
}

#[inline(always)]
pub(crate) fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

impl Seen {
    pub(super) fn new(hints: bool) -> Self {
        Self { hints: if hints { BLOCK } else { 0 }, ..Self::default() }
    }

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
        &self.blocks[place / BLOCK].states[place % BLOCK * words..][..words]
    }

    /// The hint that came with a state. Each is taken once, in order.
    #[inline(always)]
    pub(super) fn take_hint(&mut self, place: u64, budget: &mut Budget) -> u64 {
        let place = (place - self.shed) as usize;
        let hints = &mut self.blocks[place / BLOCK].hints;
        let hint = hints.get(place % BLOCK).copied().unwrap_or(NO_HINT);
        if place % BLOCK == BLOCK - 1 {
            budget.free(core::mem::take(hints).into_vec());
        }
        hint
    }

    /// Whether [`reindex`](Self::reindex) must come before the next [`insert`](Self::insert).
    pub(super) fn is_full(&self) -> bool {
        self.len >= self.limit
    }

    /// Appends `state`, unless the index has it.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        state: &[u64],
        hint: u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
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
        let (block, nth) = (&mut self.blocks[self.len / BLOCK], self.len % BLOCK);
        block.states[nth * state.len()..][..state.len()].copy_from_slice(state);
        if let Some(kept) = block.hints.get_mut(nth) {
            *kept = hint;
        }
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
        let states = budget.filled(BLOCK * words, 0)?.into();
        self.blocks.push(Block { states, hints: budget.filled(self.hints, 0)?.into() });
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
        let (count, states_bytes) = (self.len - live, BLOCK * words * size_of::<u64>());
        let block_bytes = states_bytes + self.hints * size_of::<u64>();
        let roomy = (4 * count).max(1024).min(u32::MAX as usize);
        let more_blocks = (roomy / 2).saturating_sub(count) / BLOCK;
        let wanted = more_blocks.saturating_mul(block_bytes);
        let wanted = wanted.saturating_add(roomy.saturating_mul(SLOT_BYTES));
        let shed = wanted.saturating_sub(budget.left()).div_ceil(states_bytes).min(live / BLOCK);
        self.blocks.drain(..shed).for_each(|block| block.free(budget));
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
        self.slots = budget.filled(slots, 0)?;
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
        self.blocks.drain(..).for_each(|block| block.free(budget));
        budget.free(core::mem::replace(self, Self::new(self.hints > 0)).blocks);
    }
}
