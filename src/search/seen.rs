//! The states that a search has seen, in order, with a hash index of the recent ones.
//!
//! A state is as wide as the slice that it comes in. The hot methods are inlined, so that a constant
//! width reaches them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::{black_box, select_unpredictable};
use core::ops::Range;

use super::{Budget, NO_HINT, OutOfMemory};

/// States to a block. Blocks never move, so growing needs no second copy of anything.
const BLOCK: usize = 64;
/// An index this small stays in the cache by itself.
const CACHED_BUCKETS: usize = 1 << 14;

/// Entries of the index, newest first. Zero is free, and any other entry is some bits of a state's
/// hash above its number. A full bucket overflows into the next.
type Bucket = [u32; 4];

#[derive(Debug, Default)]
pub(super) struct Seen {
    /// The hints in a new block: one for each state, or none.
    hints: usize,
    blocks: Vec<Block>,
    /// The states in `blocks`.
    len: usize,
    /// The states that came before those. A state's place counts them, so it never changes.
    shed: u64,
    buckets: Vec<Bucket>,
    /// The bits of an entry that hold a number. The state at `first_indexed` has number 1.
    number_mask: u32,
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
    fn nth(&self, nth: usize, words: usize) -> &[u64] {
        &self.blocks[nth / BLOCK].states[nth % BLOCK * words..][..words]
    }

    /// The hint that came with a state. Each is taken once, in order.
    #[inline(always)]
    pub(super) fn take_hint(&mut self, place: u64, budget: &mut Budget) -> u64 {
        let nth = (place - self.shed) as usize;
        let hints = &mut self.blocks[nth / BLOCK].hints;
        let hint = hints.get(nth % BLOCK).copied().unwrap_or(NO_HINT);
        if nth % BLOCK == BLOCK - 1 {
            budget.free(core::mem::take(hints).into_vec());
        }
        hint
    }

    /// Whether [`reindex`](Self::reindex) must come before the next use of the index.
    pub(super) fn is_full(&self) -> bool {
        self.len >= self.limit
    }

    /// Draws the buckets of `states` into the cache, in a loop so short that the misses overlap.
    #[inline(always)]
    pub(super) fn warm<'a>(&self, states: impl Iterator<Item = &'a [u64]>) {
        if self.buckets.len() > CACHED_BUCKETS {
            let mut sum = 0;
            for state in states {
                sum ^= self.buckets[self.home(state).0][0];
            }
            black_box(sum);
        }
    }

    /// Whether `state` is the likeliest entry of its bucket, as nearly every known state is. This
    /// takes no branch, so the cache misses of many calls overlap.
    #[inline(always)]
    pub(super) fn plainly_has(&self, state: &[u64]) -> bool {
        let (bucket, tag) = self.home(state);
        let [a, b, c, d] = self.buckets[bucket].map(|entry| entry ^ tag);
        let nearest = a.min(b).min(c.min(d)).wrapping_sub(1);
        let nth = select_unpredictable(nearest < self.number_mask, nearest, 0);
        self.nth(self.first_indexed + nth as usize, state.len()) == state
    }

    /// Appends `state`, unless the index has it.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        state: &[u64],
        hint: u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (mut bucket, tag) = self.home(state);
        loop {
            for entry in self.buckets[bucket] {
                let nth = (entry ^ tag).wrapping_sub(1);
                if nth < self.number_mask
                    && self.nth(self.first_indexed + nth as usize, state.len()) == state
                {
                    return Ok(());
                }
            }
            match self.overflow(bucket) {
                Some(next) => bucket = next,
                None => break,
            }
        }
        if self.len.is_multiple_of(BLOCK) {
            self.add_block(state.len(), budget)?;
        }
        let (block, nth) = (&mut self.blocks[self.len / BLOCK], self.len % BLOCK);
        block.states[nth * state.len()..][..state.len()].copy_from_slice(state);
        if let Some(kept) = block.hints.get_mut(nth) {
            *kept = hint;
        }
        self.enter(bucket, tag, self.len);
        self.len += 1;
        Ok(())
    }

    /// The first bucket to try for `state`, and the bits of its hash that an entry keeps.
    #[inline(always)]
    fn home(&self, state: &[u64]) -> (usize, u32) {
        let hash = hash(state);
        let bucket = ((hash >> 32) * self.buckets.len() as u64) >> 32;
        (bucket as usize, hash as u32 & !self.number_mask)
    }

    /// The next bucket, if this one is full.
    #[inline(always)]
    fn overflow(&self, bucket: usize) -> Option<usize> {
        let next = if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 };
        (self.buckets[bucket][3] != 0).then_some(next)
    }

    #[inline(always)]
    fn enter(&mut self, bucket: usize, tag: u32, nth: usize) {
        let [a, b, c, _] = self.buckets[bucket];
        self.buckets[bucket] = [tag | (nth - self.first_indexed + 1) as u32, a, b, c];
    }

    #[cold]
    fn add_block(&mut self, words: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let states = budget.filled(BLOCK * words, 0)?.into();
        self.blocks.push(Block { states, hints: budget.filled(self.hints, 0)?.into() });
        Ok(())
    }

    /// Indexes afresh the states from `live` on, with room for as many again. Where memory is short
    /// it sheds the oldest of the others, and then settles for less room and a fuller index.
    #[inline(always)]
    pub(super) fn reindex(
        &mut self,
        live: u64,
        words: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.drop_index(budget);
        let live = (live - self.shed) as usize;
        let states_bytes = BLOCK * words * size_of::<u64>();
        let block_bytes = states_bytes + self.hints * size_of::<u64>();
        // A bucket for each state now, so the index is at most half full. Numbers must fit an entry.
        let roomy = (self.len - live).clamp(256, 1 << 29);
        let more_blocks = (2 * roomy).saturating_sub(self.len - live) / BLOCK;
        let wanted = more_blocks.saturating_mul(block_bytes);
        let wanted = wanted.saturating_add(roomy.saturating_mul(size_of::<Bucket>()));
        let shed = wanted.saturating_sub(budget.left()).div_ceil(states_bytes).min(live / BLOCK);
        self.blocks.drain(..shed).for_each(|block| block.free(budget));
        self.len -= shed * BLOCK;
        self.shed += (shed * BLOCK) as u64;
        self.first_indexed = live - shed * BLOCK;

        // At the tightest, the index is seven eighths full.
        let indexed = self.blocks.len() * BLOCK - self.first_indexed;
        let tightest = |states: usize| (2 * states / 7 + 1) * size_of::<Bucket>();
        let affordable = |budget: &Budget| {
            let spare = budget.left().checked_sub(tightest(indexed)).ok_or(OutOfMemory)?;
            Ok(more_blocks.min(spare / (block_bytes + tightest(BLOCK))))
        };
        budget.reserve(&mut self.blocks, affordable(budget)?)?;
        let more_blocks = affordable(budget)?;
        let limit = (self.blocks.len() + more_blocks) * BLOCK;
        // Indexing everything again for a sliver of room would make the end of a search crawl.
        (limit - self.len > (self.len - self.first_indexed) / 32).ok_or(OutOfMemory)?;
        let buckets = (budget.left() - more_blocks * block_bytes) / size_of::<Bucket>();
        // A heap in fragments may refuse a roomy index and still have a place for a tight one.
        let fewest = tightest(limit - self.first_indexed) / size_of::<Bucket>();
        let index = budget.filled(buckets.min(roomy), [0; 4]);
        self.buckets = index.or_else(|_| budget.filled(fewest, [0; 4]))?;
        self.number_mask = u32::MAX >> ((limit - self.first_indexed) as u32).leading_zeros();
        self.limit = limit;
        for nth in self.first_indexed..self.len {
            if nth.is_multiple_of(BLOCK) {
                self.warm(self.blocks[nth / BLOCK].states.chunks_exact(words));
            }
            let (mut bucket, tag) = self.home(self.nth(nth, words));
            while let Some(next) = self.overflow(bucket) {
                bucket = next;
            }
            self.enter(bucket, tag, nth);
        }
        Ok(())
    }

    /// Keeps no more hints. Returns whether it kept any until now.
    pub(super) fn drop_hints(&mut self, budget: &mut Budget) -> bool {
        for block in &mut self.blocks {
            budget.free(core::mem::take(&mut block.hints).into_vec());
        }
        core::mem::take(&mut self.hints) > 0
    }

    pub(super) fn drop_index(&mut self, budget: &mut Budget) {
        budget.free(core::mem::take(&mut self.buckets));
        self.limit = 0;
    }

    /// Gives back all memory.
    pub(super) fn clear(&mut self, budget: &mut Budget) {
        self.drop_index(budget);
        self.blocks.drain(..).for_each(|block| block.free(budget));
        budget.free(core::mem::replace(self, Self::new(self.hints > 0)).blocks);
    }
}
