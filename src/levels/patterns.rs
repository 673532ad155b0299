//! Sets of patterns as bitsets: bit `p` says whether pattern `p` is in the set.
//!
//! A soldier in slot `k` adds 2^k to a pattern, so one shift moves it in every pattern at once.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4};

/// 256 bits of a set. Slots 0 to 5 choose the bit, 6 and 7 the lane, and the others the block.
pub(super) type Block<S> = u64x4<S>;

/// A list of sets of patterns, each a slice of blocks.
pub(super) struct Sets<S: Simd> {
    blocks: Vec<Block<S>>,
    width: usize,
}

impl<S: Simd> Sets<S> {
    /// `count` copies of `set`.
    pub(super) fn repeat(set: &[Block<S>], count: usize) -> Self {
        Self { blocks: set.repeat(count), width: set.len() }
    }
}

impl<S: Simd> Index<usize> for Sets<S> {
    type Output = [Block<S>];

    #[inline(always)]
    fn index(&self, set: usize) -> &Self::Output {
        &self.blocks[set * self.width..][..self.width]
    }
}

impl<S: Simd> IndexMut<usize> for Sets<S> {
    #[inline(always)]
    fn index_mut(&mut self, set: usize) -> &mut Self::Output {
        &mut self.blocks[set * self.width..][..self.width]
    }
}

/// The set of the patterns of `slots` slots that pass `test`.
pub(super) fn select<S: Simd>(simd: S, slots: u8, test: impl Fn(u16) -> bool) -> Vec<Block<S>> {
    let mut set = vec![Block::splat(simd, 0); (1_usize << slots).div_ceil(256)];
    for pattern in (0..=u16::MAX >> (16 - slots)).filter(|&pattern| test(pattern)) {
        insert(&mut set, pattern);
    }
    set
}

#[inline(always)]
pub(super) fn insert<S: Simd>(set: &mut [Block<S>], pattern: u16) {
    let pattern = usize::from(pattern);
    set[pattern / 256][pattern / 64 % 4] |= 1 << (pattern % 64);
}

/// The patterns in `set`, in ascending order.
#[inline]
pub(super) fn each<S: Simd>(set: &[Block<S>]) -> impl Iterator<Item = u16> {
    let words = set.iter().flat_map(|block| block.to_array()).enumerate();
    words.flat_map(|(index, word)| ones(word).map(move |bit| (index * 64 + bit) as u16))
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = word.lowest_one()?;
        word &= word - 1;
        Some(bit as usize)
    })
}

#[inline(always)]
pub(super) fn any<S: Simd>(block: Block<S>) -> bool {
    !block.simd_eq(0).all_true()
}

/// For each slot, the patterns of the first block that leave it empty.
static VACANT: [[u64; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry = 0;
    while entry < 16 * 256 {
        let (slot, pattern) = (entry / 256, entry % 256);
        table[slot][pattern / 64] |= (!pattern as u64 >> slot & 1) << (pattern % 64);
        entry += 1;
    }
    table
};

/// The patterns in block `index` that leave `slot` empty.
#[inline(always)]
pub(super) fn vacant<S: Simd>(simd: S, slot: usize, index: usize) -> Block<S> {
    let taken_throughout = (index << 8 >> slot & 1) as u64;
    Block::load_array(simd, VACANT[slot % 16]) & taken_throughout.wrapping_sub(1)
}

/// Toggles slots 6 and 7 in every pattern, where the mask `slots` has them.
#[inline(always)]
fn swap_lanes<S: Simd>(block: Block<S>, slots: usize) -> Block<S> {
    let when = |slot: usize| mask64x4::splat(block.simd, slots >> slot & 1 == 1);
    let block = when(6).select(block.slide_within_blocks::<1>(block), block);
    when(7).select(block.slide::<2>(block), block)
}

/// Visits at least `slots` slots. The first eight are a loop of their own so that it is unrolled,
/// with its shifts as constants.
#[inline(always)]
fn each_slot(slots: usize, mut visit: impl FnMut(usize)) {
    for slot in 0..8 {
        visit(slot);
    }
    for slot in 8..slots {
        visit(slot);
    }
}

/// Sets `lifted[slot]` to block `index` of the patterns that a soldier put in `slot` turns into one
/// of `set`, for each slot. Returns their union.
#[inline(always)]
pub(super) fn lift<S: Simd>(
    lifted: &mut [Block<S>; 16],
    slots: usize,
    set: &[Block<S>],
    index: usize,
) -> Block<S> {
    let simd = set[index].simd;
    let mut union = Block::splat(simd, 0);
    each_slot(
        slots,
        #[inline(always)]
        |slot| {
            let block = swap_lanes(set[index | 1 << slot >> 8], 1 << slot);
            lifted[slot] = block >> ((1 << slot) % 64) & vacant(simd, slot, index);
            union |= lifted[slot];
        },
    );
    union
}

/// The reverse of [`lift`]: adds each `lifted[slot]` to `set`, with a soldier put in `slot`.
#[inline(always)]
pub(super) fn put_down<S: Simd>(
    set: &mut [Block<S>],
    slots: usize,
    lifted: &[Block<S>; 16],
    index: usize,
) {
    each_slot(
        slots,
        #[inline(always)]
        |slot| {
            set[index | 1 << slot >> 8] |=
                swap_lanes(lifted[slot], 1 << slot) << ((1 << slot) % 64);
        },
    );
}

/// Moves every soldier in slot `from` to slot `to`, which must be empty throughout `set`.
#[inline(always)]
pub(super) fn transfer<S: Simd>(set: &mut [Block<S>], from: usize, to: usize) {
    let both = 1 << from | 1 << to;
    for index in 0..set.len() {
        let block = set[index];
        let moving = block & !vacant(block.simd, from, index);
        set[index] = block ^ moving;
        set[index ^ both >> 8] |=
            swap_lanes(moving, both) >> ((1 << from) % 64) << ((1 << to) % 64);
    }
}
