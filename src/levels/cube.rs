//! Sets of patterns as bitsets: bit `p` says whether pattern `p` is in the set.
//!
//! Putting a soldier in slot `k` adds 2^k to a pattern, so one shift does it for the whole set.

/// A set of the patterns of `6 + log2(W)` slots.
pub(super) type Cube<const W: usize> = [u64; W];

/// The patterns in word `index` that leave `slot` empty.
pub(super) fn vacant(slot: usize, index: usize) -> u64 {
    match slot {
        ..6 => u64::MAX / ((1 << (1 << slot)) + 1),
        _ if index >> (slot - 6) & 1 == 0 => u64::MAX,
        _ => 0,
    }
}

/// Word `index` of `cube` with `offset` added to every pattern, where no addition carries.
#[inline(always)]
pub(super) fn shifted<const W: usize>(
    cube: &Cube<W>,
    index: usize,
    add: usize,
    take: usize,
) -> u64 {
    let word = cube[(index + take / 64).wrapping_sub(add / 64) % W];
    word.rotate_left(add.wrapping_sub(take) as u32)
}
