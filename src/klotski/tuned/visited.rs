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
use crate::klotski::cells::{BOARD, Cells};
use crate::klotski::position::Position;
use crate::search::{Budget, OutOfMemory};

const PROBE_STEP: usize = 256;
const FEWEST_SLOTS: usize = 32 * PROBE_STEP;
/// The table is rebuilt before it is a quarter full, and is then at most an eighth full.
const SLOTS_PER_ENTRY: usize = 4;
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
    /// Entries on their way from the log into a rebuilt table.
    moving: Columns<4>,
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
        self.log.capacity() * 8 + self.slots.capacity() * 4 + self.moving.clear()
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
        if (self.len() - self.indexed + children.len) * SLOTS_PER_ENTRY >= self.slots.len() {
            self.empty_table(children.len, budget)?;
            for entries in self.log[self.indexed..].chunks(512) {
                let [upright, flat, ..] = self.moving.with_room(entries.len(), budget)?.columns;
                for (entry, (upright, flat)) in entries.iter().zip(upright.iter_mut().zip(flat)) {
                    [*upright, *flat] = *entry;
                }
                self.moving.len = entries.len();
                insert(simd, &mut self.slots, &mut self.moving, fresh, budget)?;
            }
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

    /// Makes a vacant table for the last three levels and `additional` more entries.
    #[cold]
    fn empty_table(&mut self, additional: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.indexed = self.levels[0];
        let entries = self.len() - self.indexed + additional;
        let size = (2 * SLOTS_PER_ENTRY * entries).next_power_of_two().max(FEWEST_SLOTS);
        if size > self.slots.capacity() {
            budget.free(mem::take(&mut self.slots));
            self.slots = budget.vec(size)?;
        }
        self.slots.clear();
        self.slots.resize(size, 0);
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

#[inline(always)]
fn tag<S: Simd>(_: S, upright: S::u32s, flat: S::u32s) -> S::u32s {
    (upright & BOARD) | (flat << 5 & !BOARD)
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
    for at in (0..rows.len).step_by(S::u32s::LEN) {
        let [upright, flat, ..] = rows.load(simd, at);
        let tag = tag(simd, upright, flat);
        let hash = ((tag ^ tag >> 15) * 0x9e37_79b1) >> (32 - slots.len().ilog2());
        // The product gathers the two rows of `flat` that the tag lacks into one byte.
        let rest = ((flat & 0x1818_1818) * 0x0020_8208) >> 24;
        rows.store(simd, at, 2, &[hash ^ rest, tag]);
    }
    // Those that collide try their next slot together, so that no branch depends on the table.
    for _ in 0..slots.len() / PROBE_STEP {
        let count = mem::take(&mut rows.len);
        if count == 0 {
            (fresh.len, children.len) = (out.len, 0);
            return Ok(());
        }
        let [.., indices, tags] = &mut rows.columns;
        probe(slots, &indices[..count], tags);
        for at in (0..count).step_by(S::u32s::LEN) {
            let [upright, flat, index, held] = rows.load(simd, at);
            let (real, tag) = (first_lanes(simd, count - at), tag(simd, upright, flat));
            out.keep_where(simd, real & held.simd_eq(0), [upright, flat]);
            let collided = real & held.simd_ne(0) & held.simd_ne(tag);
            rows.keep_where(simd, collided, [upright, flat, index + PROBE_STEP as u32, tag]);
        }
    }
    // At least 31 taken slots in a row, in a table a quarter full: the plain search takes over.
    Err(OutOfMemory)
}

/// Puts each tag in its slot if that is vacant, and replaces the tag with what the slot held.
#[inline(never)]
fn probe(slots: &mut [u32], indices: &[u32], tags: &mut [u32]) {
    let mask = slots.len() - 1;
    let slots = &mut slots[..=mask];
    for (&index, tag) in indices.iter().zip(tags) {
        let slot = &mut slots[index as usize & mask];
        let held = *slot;
        *slot = select_unpredictable(held == 0, *tag, held);
        *tag = held;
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
