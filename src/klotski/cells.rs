//! Sets of cells as bit masks, one at a time or a vector at a time.
//!
//! A column is a byte and a row is a bit of it. The three spare bits of each byte keep shifts from
//! wrapping round an edge, and a mirror image is a byte swap.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

use crate::Cell;

/// Shifting left by this moves cells one row down.
pub(crate) const DOWN: u32 = 1;
/// Shifting left by this moves cells one column right.
pub(crate) const RIGHT: u32 = 8;
/// All twenty cells.
pub(crate) const BOARD: u32 = 0x1f1f_1f1f;

/// One set of cells in each lane. The rules are written once, over this.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<u32, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `then` in the lanes where this set has cells, and `otherwise` elsewhere.
    fn if_any(self, then: Self, otherwise: Self) -> Self;
    /// The topmost cell of the leftmost column: the anchor, if the set is a piece.
    fn first(self) -> Self;
    fn mirrored(self) -> Self;
    /// A wrapping product.
    fn times(self, factor: u32) -> Self;

    /// The cells next to these, spare bits included.
    #[inline(always)]
    fn around(self) -> Self {
        self << DOWN | self >> DOWN | self << RIGHT | self >> RIGHT
    }
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u32>> Lanes for V {
    #[inline(always)]
    fn if_any(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(0).select(otherwise, then)
    }

    #[inline(always)]
    fn first(self) -> Self {
        self & !(self - 1)
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self * factor
    }
}

/// A single set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells(pub(crate) u32);

impl Cells {
    pub(crate) const NONE: Self = Self(0);

    /// The set of one cell, or of none if `cell` is off the board.
    pub(crate) const fn at(cell: Cell) -> Self {
        match cell {
            Cell { row: row @ ..5, column: column @ ..4 } => {
                Self(1 << (row as u32 * DOWN + column as u32 * RIGHT))
            }
            _ => Self::NONE,
        }
    }

    pub(crate) fn of(cells: &[Cell]) -> Self {
        cells.iter().fold(Self::NONE, |all, &cell| all | Self::at(cell))
    }

    /// Where [`first`](Lanes::first) is.
    pub(crate) const fn cell(self) -> Cell {
        let bit = self.0.trailing_zeros();
        Cell::new((bit % RIGHT) as u8, (bit / RIGHT) as u8)
    }

    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Each cell as a set of its own, column by column.
    #[inline]
    pub(crate) fn each(mut self) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let first = self.first();
            self = self ^ first;
            first.any().then_some(first)
        })
    }
}

impl Lanes for Cells {
    #[inline(always)]
    fn if_any(self, then: Self, otherwise: Self) -> Self {
        core::hint::select_unpredictable(self.any(), then, otherwise)
    }

    #[inline(always)]
    fn first(self) -> Self {
        Self(self.0.isolate_lowest_one())
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self(self.0.wrapping_mul(factor))
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident($other:pat_param, $type:ty) => $bits:ident;)*) => {$(
        impl $trait<$type> for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self(self.0.$method($bits))
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(Cells(bits), Cells) => bits;
    BitOr::bitor(Cells(bits), Cells) => bits;
    BitXor::bitxor(Cells(bits), Cells) => bits;
    BitAnd::bitand(bits, u32) => bits;
    Shl::shl(bits, u32) => bits;
    Shr::shr(bits, u32) => bits;
}

impl Not for Cells {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
