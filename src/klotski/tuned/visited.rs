//! The positions seen so far: a log of them all, and a hash table of the recent ones.
//!
//! A position has 40 bits. A slot holds 32 of them, its *tag*, and the other 8 are told by the low
//! byte of the slot's index. Probing steps over 256 slots at a time, which keeps that byte, so equal
//! tags mean equal positions.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;

use fearless_simd::prelude::*;

use super::columns::{Columns, first_lanes};
use super::entry::Entry;
use crate::klotski::cells::{BOARD, Cells, Lanes};
use crate::klotski::position::Position;
use crate::search::{Budget, OutOfMemory};

const PROBE_STEP: usize = 256;
const FEWEST_SLOTS: usize = 32 * PROBE_STEP;
/// The table is rebuilt when it has fewer slots than this for each entry.
const SLOTS_PER_ENTRY: usize = 6;
/// The log's first sizes. The second is far ahead of need, as untouched memory is free: a block that
/// outweighs all the others keeps the system allocator from unmapping them after every solve.
const LOG_SIZES: [usize; 2] = [1 << 9, 1 << 18];

#[derive(Debug, Default)]
pub(super) struct Visited {
    log: Vec<[u32; 2]>,
    /// Where the last three levels begin in the log. A duplicate can be in no other.
    levels: [usize; 3],
    /// Tags of the log's entries from `indexed` on. A tag is never 0, which marks a vacant slot.
    slots: Vec<u32>,
    indexed: usize,
}

impl Visited {
    pub(super) fn len(&self) -> usize {
        self.log.len()
    }

    pub(super) fn entries(&self) -> &[[u32; 2]] {
        &self.log
    }

    /// Forgets every position, and returns the bytes of heap that are kept.
    pub(super) fn clear(&mut self) -> usize {
        self.log.clear();
        self.slots.clear();
        (self.levels, self.indexed) = ([0; 3], 0);
        self.log.capacity() * 8 + self.slots.capacity() * 4
    }

    pub(super) fn begin_level(&mut self) {
        self.levels = [self.levels[1], self.levels[2], self.len()];
    }

    /// Empties `children`, and leaves in `fresh` those that were not seen before.
    #[inline(always)]
    pub(super) fn admit<S: Simd>(
        &mut self,
        simd: S,
        children: &mut Columns<4>,
        fresh: &mut Columns<2>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let likely_new = children.len / 2;
        if (self.len() - self.indexed + likely_new) * SLOTS_PER_ENTRY >= self.slots.len() {
            self.rebuild(likely_new, budget)?;
        }
        insert(simd, &mut self.slots, children, fresh, budget)?;
        if self.log.capacity() - self.len() < fresh.len {
            self.grow_log(fresh.len, budget)?;
        }
        let (count, [upright, flat]) = (fresh.len, fresh.view().columns);
        self.log
            .extend(upright[..count].iter().zip(&*flat).map(|(&upright, &flat)| [upright, flat]));
        Ok(())
    }

    /// Makes a table of the last three levels, with room for `additional` more entries.
    #[cold]
    fn rebuild(&mut self, additional: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.indexed = self.levels[0];
        let entries = self.len() - self.indexed + additional;
        let size = (3 * SLOTS_PER_ENTRY * entries).next_power_of_two().max(FEWEST_SLOTS);
        if size > self.slots.capacity() {
            budget.free(mem::take(&mut self.slots));
            self.slots = budget.vec(size)?;
        }
        self.slots.clear();
        self.slots.resize(size, 0);
        for &entry in &self.log[self.indexed..] {
            let [Cells(home), Cells(tag)] = locate(entry.map(Cells), size);
            let mut index = home as usize;
            while self.slots[index & (size - 1)] != 0 {
                index += PROBE_STEP;
                (index < home as usize + size).ok_or(OutOfMemory)?;
            }
            self.slots[index & (size - 1)] = tag;
        }
        Ok(())
    }

    #[cold]
    fn grow_log(&mut self, additional: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let generous = LOG_SIZES[usize::from(!self.log.is_empty())].max(additional);
        budget
            .reserve(&mut self.log, generous)
            .or_else(|_| budget.reserve(&mut self.log, additional))
    }
}

/// The first index to try for an entry in a table of `size` slots, and its tag.
#[inline(always)]
fn locate<L: Lanes>([upright, flat]: [L; 2], size: usize) -> [L; 2] {
    let tag = (upright & BOARD) | (flat << 5 & !BOARD);
    let hash = (tag ^ tag >> 15).times(0x9e37_79b1) >> (32 - size.ilog2());
    // The product gathers the two rows of `flat` that the tag lacks into one byte.
    let rest = (flat & 0x1818_1818).times(0x0020_8208) >> 24;
    [hash ^ rest, tag]
}

/// Moves `children` into the table, and leaves in `fresh` those that it lacked.
#[inline(always)]
fn insert<S: Simd>(
    simd: S,
    slots: &mut [u32],
    children: &mut Columns<4>,
    fresh: &mut Columns<2>,
    budget: &mut Budget,
) -> Result<(), OutOfMemory> {
    fresh.len = 0;
    let mut out = fresh.with_room(children.len, budget)?;
    let mut rows = children.view();
    // Those that collide try their next slot together, so that no branch depends on the table.
    for offset in (0..slots.len() as u32).step_by(PROBE_STEP) {
        let count = mem::take(&mut rows.len);
        if count == 0 {
            (fresh.len, children.len) = (out.len, 0);
            return Ok(());
        }
        for at in (0..count).step_by(S::u32s::LEN) {
            let [home, tag] = locate(rows.load(simd, at), slots.len());
            rows.store(simd, at, 2, &[home + offset, tag]);
        }
        let [.., indices, tags] = &mut rows.columns;
        probe(slots, &mut indices[..count], tags);
        for at in (0..count).step_by(S::u32s::LEN) {
            let [upright, flat, held, tag] = rows.load(simd, at);
            let not_held = first_lanes(simd, count - at) & held.simd_ne(tag);
            out.keep_where(simd, not_held & held.simd_eq(0), [upright, flat]);
            rows.keep_where(simd, not_held & held.simd_ne(0), [upright, flat]);
        }
    }
    // At least 31 taken slots in a row, in a table at most a third full: the plain search takes over.
    Err(OutOfMemory)
}

/// Puts each tag in its slot if that is vacant, and replaces the index with what the slot held.
#[inline(never)]
fn probe(slots: &mut [u32], indices: &mut [u32], tags: &[u32]) {
    let mask = slots.len() - 1;
    let slots = &mut slots[..=mask];
    for (index, &tag) in indices.iter_mut().zip(tags) {
        let slot = &mut slots[*index as usize & mask];
        *index = mem::replace(slot, select_unpredictable(*slot == 0, tag, *slot));
    }
}

/// The entry for `position`, which `log` must have. Shortens `log` to the entries before it.
pub(super) fn find_back(log: &mut &[[u32; 2]], position: Position) -> Entry {
    let entry = |sets: &[u32; 2]| Entry::from_sets(sets.map(Cells));
    let matches = |sets: &[u32; 2]| entry(sets).position().word() == position.word();
    // A fold that never stops early compiles to vector instructions.
    while let Some((earlier, block)) = log.split_last_chunk::<16>()
        && !block.iter().fold(false, |any, sets| any | matches(sets))
    {
        *log = earlier;
    }
    let index = log.iter().rposition(matches).expect("a parent is logged before its child");
    let found = entry(&log[index]);
    *log = &log[..index];
    found
}
