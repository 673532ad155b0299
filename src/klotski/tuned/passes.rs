//! From positions to fans, and from fans to children.
//!
//! Each pass sweeps its list, takes the first cell of a set in every row, and keeps the rows that
//! have more for the next sweep. Lanes stay full, and the order of the output is the same for every
//! width of vector, which is why every CPU finds the same solution.

use core::mem;

use fearless_simd::prelude::*;

use super::Rules;
use super::columns::{Columns, first_lanes, only};
use super::entry::Entry;
use super::fans::{BATCH, Fans};
use crate::Metric;
use crate::klotski::cells::{Cells, Lanes};
use crate::klotski::moves::{destinations, fits, movable, placed};
use crate::klotski::position::Position;
use crate::search::{Budget, OutOfMemory};

/// Lifts each movable piece of each `fresh` entry, and files the fans by the level of their
/// children. Stops at the first position whose 2x2 can reach the target.
#[inline(always)]
pub(super) fn lift<S: Simd>(
    simd: S,
    rules: &Rules,
    fresh: &mut Columns<2>,
    parents: &mut Columns<3>,
    fans: &mut [Fans; 3],
    budget: &mut Budget,
) -> Result<Option<Position>, OutOfMemory> {
    let [fans_now, fans_next, fans_later] = fans.each_mut().map(|fans| &mut fans.open);
    let fresh = fresh.view();
    let mut parents = parents.with_room(fresh.len, budget)?;
    for at in (0..fresh.len).step_by(S::u32s::LEN) {
        let [upright, flat] = fresh.load(simd, at);
        let entry = Entry::from_sets([upright, flat]);
        let anchors = movable(entry.position(), entry.worth_entering());
        let mut anchors = only(simd, first_lanes(simd, fresh.len - at), anchors);
        if rules.metric == Metric::Moves {
            // Wherever the piece that just moved can go, it could have gone at once.
            anchors &= !entry.trail();
        }
        parents.keep(simd, [upright, flat, anchors]);
    }
    while let count @ 1.. = mem::take(&mut parents.len) {
        parents.end_at(simd, count);
        let mut now = fans_now.with_room(count, budget)?;
        let mut next = fans_next.with_room(count, budget)?;
        let mut later = fans_later.with_room(count, budget)?;
        for at in (0..count).step_by(S::u32s::LEN) {
            let [upright, flat, anchors] = parents.load(simd, at);
            let anchor = anchors.first();
            parents.keep(simd, [upright, flat, anchors ^ anchor]);

            let entry = Entry::from_sets([upright, flat]);
            let position = entry.position();
            let piece = position.piece_at(anchor);
            let mut to = destinations(piece, position.empty(), rules.gaps, rules.metric);
            if rules.metric != Metric::Moves {
                // The piece that just moved does not go back along its trail.
                to = (piece & entry.trail()).if_any(to & !fits(piece, entry.trail()), to);
            }
            let is_square = (anchor & position.square_top()).simd_ne(0);
            let arrives = (is_square & (to & rules.target.0).simd_ne(0)).to_bitmask();
            if arrives != 0 {
                // Indexing the lane would make the whole loop keep these vectors in memory.
                let lane = S::mask32s::from_bitmask(simd, arrives.isolate_lowest_one());
                let upright = Cells(only(simd, lane, position.upright).reduce_max());
                let flat = Cells(only(simd, lane, position.flat).reduce_max());
                return Ok(Some(Position { upright, flat }));
            }
            let Position { upright, flat } = position.without(piece);
            if let Some(bound) = &rules.bound {
                let [falls, rises] = bound.changes(simd, position, piece);
                now.keep(simd, [upright, flat, piece, to & falls]);
                later.keep(simd, [upright, flat, piece, to & rises]);
                to &= !(falls | rises);
            } else if rules.metric == Metric::Moves {
                // Every piece has somewhere to go, so there is nothing to squeeze out.
                next.store(simd, next.len, 0, &[upright, flat, piece, to]);
                next.len += S::u32s::LEN.min(count - at);
                continue;
            }
            next.keep(simd, [upright, flat, piece, to]);
        }
        (fans_now.len, fans_next.len, fans_later.len) = (now.len, next.len, later.len);
    }
    Ok(None)
}

/// Takes the newest batch of `fans`, and puts each piece down in each of its places.
#[inline(always)]
pub(super) fn place<S: Simd>(
    simd: S,
    rules: &Rules,
    fans: &mut Columns<4>,
    children: &mut Columns<4>,
    budget: &mut Budget,
) -> Result<(), OutOfMemory> {
    let first = fans.len.saturating_sub(BATCH);
    let mut rows = fans.view();
    while let count @ 1.. = mem::replace(&mut rows.len, first) - first {
        let mut out = children.with_room(count, budget)?;
        rows.end_at(simd, first + count);
        for at in (0..count).step_by(S::u32s::LEN) {
            let [upright, flat, piece, to] = rows.load(simd, first + at);
            let anchor = to.first();
            rows.keep(simd, [upright, flat, piece, to ^ anchor]);

            let moved = placed(piece, anchor);
            let child = Entry::new(Position { upright, flat }.with(moved), piece | moved);
            out.store(simd, out.len + at, 0, &child.canonical(rules.symmetric).sets());
        }
        children.len += count;
    }
    fans.len = first;
    Ok(())
}
