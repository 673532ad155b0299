//! Sets of cells as bit masks of three sizes. Cells are numbered in reading order.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, Not, Shl, Shr};

use crate::Grid;

/// A set of cells.
pub(super) trait Bits:
    Copy
    + Debug
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;

    fn only(cell: usize) -> Self;
    /// Each cell, in order.
    fn each(self) -> impl Iterator<Item = usize>;
    /// The set in 64 bits, with cells that are 64 apart sharing one.
    fn fold(self) -> u64;
    /// The largest set that folds to `folded`.
    fn unfold(folded: u64) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Bits for $type {
            const NONE: Self = 0;

            #[inline(always)]
            fn only(cell: usize) -> Self {
                1 << cell
            }

            #[inline(always)]
            fn each(mut self) -> impl Iterator<Item = usize> {
                core::iter::from_fn(move || {
                    let cell = self.lowest_one()?;
                    self &= self - 1;
                    Some(cell as usize)
                })
            }

            #[inline(always)]
            fn fold(self) -> u64 {
                (self | self.unbounded_shr(64)) as u64
            }

            #[inline(always)]
            fn unfold(folded: u64) -> Self {
                Self::from(folded) | Self::from(folded).unbounded_shl(64)
            }
        }
    )*};
}

integers!(u64, u128);

const WORDS: usize = (Grid::MAX_SIDE * Grid::MAX_SIDE).div_ceil(64);

/// Room for the largest board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide([u64; WORDS]);

impl Wide {
    fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self(core::array::from_fn(word))
    }

    /// The 64 bits that begin at bit `shift` of word `low`, with zeros past either end.
    #[inline(always)]
    fn window(&self, low: usize, shift: usize) -> u64 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        ((word(low.wrapping_add(1)) << 64 | word(low)) >> (shift % 64)) as u64
    }
}

impl Bits for Wide {
    const NONE: Self = Self([0; WORDS]);

    fn only(cell: usize) -> Self {
        Self::from_fn(|index| u64::from(index == cell / 64) << (cell % 64))
    }

    fn each(self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(index, word)| word.each().map(move |bit| 64 * index + bit))
    }

    fn fold(self) -> u64 {
        self.0.into_iter().fold(0, BitOr::bitor)
    }

    fn unfold(folded: u64) -> Self {
        Self([folded; WORDS])
    }
}

impl BitAnd for Wide {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl BitOr for Wide {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] | other.0[index])
    }
}

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    fn shl(self, cells: u32) -> Self {
        let cells = cells as usize;
        let words = cells.div_ceil(64);
        Self::from_fn(|index| self.window(index.wrapping_sub(words), cells.wrapping_neg()))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    fn shr(self, cells: u32) -> Self {
        let cells = cells as usize;
        Self::from_fn(|index| self.window(index + cells / 64, cells))
    }
}
