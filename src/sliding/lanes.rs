//! One set of cells for each of several positions, so that the rules are written once.

use core::ops::{BitAnd, BitOr, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bits::Bits;

pub(super) trait Lanes<B>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;

    /// The first of `sets`, one to a lane. Here and in `each_is`, `self` only names the type.
    fn load(self, sets: &[B]) -> Self;
    fn each_is(self, set: B) -> Self;
    fn store(self, sets: &mut [B]);
    /// `then` in the lanes where this set has cells, and no cells elsewhere.
    fn if_any(self, then: Self) -> Self;
    /// The first cell of each set.
    fn first(self) -> Self;
    fn same_in_every_lane(self, other: Self) -> bool;
}

impl<B: Bits> Lanes<B> for B {
    const LANES: usize = 1;

    #[inline(always)]
    fn load(self, sets: &[B]) -> Self {
        sets[0]
    }

    #[inline(always)]
    fn each_is(self, set: B) -> Self {
        set
    }

    #[inline(always)]
    fn store(self, sets: &mut [B]) {
        sets[0] = self;
    }

    #[inline(always)]
    fn if_any(self, then: Self) -> Self {
        if self.any() { then } else { B::NONE }
    }

    #[inline(always)]
    fn first(self) -> Self {
        self.each().next().map_or(B::NONE, B::only)
    }

    #[inline(always)]
    fn same_in_every_lane(self, other: Self) -> bool {
        self == other
    }
}

impl<S: Simd> Lanes<u64> for u64x8<S> {
    const LANES: usize = 8;

    #[inline(always)]
    fn load(self, sets: &[u64]) -> Self {
        Self::from_slice(self.simd, &sets[..Self::LANES])
    }

    #[inline(always)]
    fn each_is(self, set: u64) -> Self {
        Self::splat(self.simd, set)
    }

    #[inline(always)]
    fn store(self, sets: &mut [u64]) {
        self.store_slice(&mut sets[..Self::LANES]);
    }

    #[inline(always)]
    fn if_any(self, then: Self) -> Self {
        self.simd_eq(0).select(self, then)
    }

    #[inline(always)]
    fn first(self) -> Self {
        self & !(self - 1)
    }

    #[inline(always)]
    fn same_in_every_lane(self, other: Self) -> bool {
        self.simd_eq(other).all_true()
    }
}
