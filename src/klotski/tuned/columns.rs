//! Lists stored column by column, so that a vector loads one field of many rows.

use alloc::vec::Vec;
use core::mem;

use fearless_simd::prelude::*;

use crate::klotski::cells::Cells;
use crate::search::{Budget, OutOfMemory};

/// The most lanes in a vector. Columns have this much room past their end, so no loop needs a tail.
const WIDEST: usize = 16;

/// Rows of `N` sets of cells.
#[derive(Debug, Default)]
pub(super) struct Columns<const N: usize> {
    words: Vec<u32>,
    pub(super) len: usize,
}

impl<const N: usize> Columns<N> {
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Drops the rows, and returns the bytes of heap that are kept.
    pub(super) fn clear(&mut self) -> usize {
        self.len = 0;
        size_of_val(self.words.as_slice())
    }

    /// Appends a row of which only the first columns matter.
    #[inline]
    pub(super) fn push(&mut self, row: [Cells; 2], budget: &mut Budget) -> Result<(), OutOfMemory> {
        let View { columns, len } = self.with_room(1, budget)?;
        columns.into_iter().zip(row).for_each(|(column, cells)| column[len] = cells.0);
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn view(&mut self) -> View<'_, N> {
        let stride = self.words.len() / N;
        let mut rest = self.words.as_mut_slice();
        let columns =
            core::array::from_fn(|_| rest.split_off_mut(..stride).expect("N strides fit"));
        View { columns, len: self.len }
    }

    /// A view with room for `additional` more rows.
    #[inline(always)]
    pub(super) fn with_room(
        &mut self,
        additional: usize,
        budget: &mut Budget,
    ) -> Result<View<'_, N>, OutOfMemory> {
        if self.words.len() / N < self.len + additional + WIDEST {
            self.grow(self.len + additional, budget)?;
        }
        Ok(self.view())
    }

    /// Moves the rows out, into a list with no room for more.
    pub(super) fn take(&mut self, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let copy = self.copy(self.len, budget)?;
        self.len = 0;
        Ok(copy)
    }

    pub(super) fn free(self, budget: &mut Budget) {
        budget.free(self.words);
    }

    #[cold]
    fn grow(&mut self, rows: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let larger = self.copy((2 * rows).max(48), budget)?;
        mem::replace(self, larger).free(budget);
        Ok(())
    }

    /// A copy with room for `rows` in all.
    fn copy(&mut self, rows: usize, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let stride = rows.next_multiple_of(WIDEST) + WIDEST;
        let mut words = budget.vec(N * stride)?;
        let View { columns, len } = self.view();
        for column in columns {
            words.extend_from_slice(&column[..len]);
            words.resize(words.len() - len + stride, 0);
        }
        Ok(Self { words, len })
    }
}

/// [`Columns`] with the pointers and length at hand, where a loop can keep them in registers.
pub(super) struct View<'a, const N: usize> {
    pub(super) columns: [&'a mut [u32]; N],
    pub(super) len: usize,
}

impl<const N: usize> View<'_, N> {
    /// The first `M` columns of the rows from `at` on. Lanes past the end hold leftovers.
    #[inline(always)]
    pub(super) fn load<S: Simd, const M: usize>(&self, simd: S, at: usize) -> [S::u32s; M] {
        let mut rows = [S::u32s::splat(simd, 0); M];
        for (lanes, column) in rows.iter_mut().zip(&self.columns) {
            *lanes = S::u32s::from_slice(simd, &column[at..at + S::u32s::LEN]);
        }
        rows
    }

    /// Overwrites the rows from `at` on, in the columns from `first` on.
    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, _: S, at: usize, first: usize, rows: &[S::u32s]) {
        for (lanes, column) in rows.iter().zip(&mut self.columns[first..]) {
            lanes.store_slice(&mut column[at..at + S::u32s::LEN]);
        }
    }

    /// Empties the last set of a vector of rows from `at` on, so that a sweep skips those lanes.
    #[inline(always)]
    pub(super) fn end_at<S: Simd>(&mut self, simd: S, at: usize) {
        self.store(simd, at, N - 1, &[S::u32s::splat(simd, 0)]);
    }

    /// Appends the rows that are `wanted`, in order.
    #[inline(always)]
    pub(super) fn keep_where<S: Simd, const M: usize>(
        &mut self,
        simd: S,
        wanted: S::mask32s,
        mut rows: [S::u32s; M],
    ) {
        let bits = wanted.to_bitmask();
        if has_shuffles(simd) {
            for lanes in &mut rows {
                *lanes = lanes.compress(wanted);
            }
            self.store(simd, self.len, 0, &rows);
            self.len += bits.count_ones() as usize;
            return;
        }
        for lane in 0..S::u32s::LEN {
            for (lanes, column) in rows.iter().zip(&mut self.columns) {
                column[self.len] = lanes[lane];
            }
            self.len += (bits >> lane & 1) as usize;
        }
    }

    /// Appends the rows whose last set is not empty.
    #[inline(always)]
    pub(super) fn keep<S: Simd>(&mut self, simd: S, rows: [S::u32s; N]) {
        self.keep_where(simd, rows[N - 1].simd_ne(0), rows);
    }
}

/// Whether one instruction shuffles bytes. Where none does, a lane at a time is much faster.
#[inline(always)]
pub(super) fn has_shuffles<S: Simd>(simd: S) -> bool {
    let is_x86 = cfg!(any(target_arch = "x86", target_arch = "x86_64"));
    !simd.level().is_fallback() && (S::u32s::LEN > 4 || !is_x86)
}

/// The first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    S::u32s::from_fn(simd, |lane| lane as u32).simd_lt(count as u32)
}

/// `lanes` where `wanted`, and no cells elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(simd: S, wanted: S::mask32s, lanes: S::u32s) -> S::u32s {
    wanted.select(lanes, S::u32s::splat(simd, 0))
}
