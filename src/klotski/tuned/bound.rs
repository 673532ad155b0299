//! A lower bound on the moves left: the 2x2's own travel, plus the fewest pieces on any route.
//!
//! One move changes it by at most one. `docs/algorithms.md` has the proof.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::columns::{has_shuffles, only};
use super::routes::{PLACES, ROUTES, Routes, anchor_at, place_of};
use crate::Metric;
use crate::klotski::cells::{Cells, DOWN, Lanes, RIGHT};
use crate::klotski::position::Position;

#[derive(Debug)]
pub(super) struct Bound {
    routes: &'static Routes,
    /// By place: the fewest moves of the 2x2 itself.
    travel: [u8; PLACES],
    /// By place: the anchors with one move less of travel, and those with one more.
    nearer: [u32; PLACES],
    further: [u32; PLACES],
}

impl Bound {
    /// With two empty cells or fewer the bound saves less than it costs.
    pub(super) fn worth_having(start: Position, target: Cells, metric: Metric) -> Option<Self> {
        let empties = start.empty().count() as u8;
        (empties > 2).then(|| Self::new(empties, target, metric))
    }

    fn new(empties: u8, target: Cells, metric: Metric) -> Self {
        // Each row or column that the 2x2 enters in a move takes two empty cells.
        let reach = empties / 2;
        let travel: [u8; PLACES] = core::array::from_fn(|place| {
            let (from, to) = (anchor_at(place).cell(), target.cell());
            let (down, across) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
            match metric {
                Metric::Moves => (down + across).div_ceil(reach),
                Metric::Slides => down.div_ceil(reach) + across.div_ceil(reach),
                Metric::Steps => down + across,
            }
        });
        // Shifted by one, so that both ends have an empty neighbour.
        let mut by_travel = [0; 8];
        for (place, &travel) in travel.iter().enumerate() {
            by_travel[usize::from(travel) + 1] |= anchor_at(place).0;
        }
        let nearer = travel.map(|travel| by_travel[usize::from(travel)]);
        let further = travel.map(|travel| by_travel[usize::from(travel) + 2]);
        Self { routes: &ROUTES[place_of(target)], travel, nearer, further }
    }

    pub(super) fn of(&self, position: Position) -> usize {
        let place = place_of(position.anchors().square);
        let routes = self.routes.each().iter().map(|routes| Cells(routes[place]));
        let fewest = routes.map(|route| blockers(position, route).count()).min();
        usize::from(self.travel[place]) + fewest.unwrap_or(0)
    }

    /// The anchors at which `piece` would make the bound fall, and those at which it would rise.
    #[inline(always)]
    pub(super) fn changes<S: Simd>(
        &self,
        simd: S,
        position: Position<S::u32s>,
        piece: S::u32s,
    ) -> [S::u32s; 2] {
        let square = position.anchors().square;
        let bit = (square - 1).count_ones();
        let place = (bit & (RIGHT - 1)) * 3 + (bit >> RIGHT.ilog2());

        // The piece adds one to the bound just where it touches all the routes that are clearest
        // without it.
        let (others, anywhere) = (position.without(piece), S::u32s::splat(simd, !0));
        let (mut fewest, mut blocking) = (anywhere, anywhere);
        for routes in self.routes.each() {
            let route = look_up(simd, routes, place);
            let count = blockers(others, route).count_ones();
            let touching = (piece & piece >> DOWN).if_any(route | route >> DOWN, route);
            let touching = (piece & piece >> RIGHT).if_any(touching | touching >> RIGHT, touching);
            blocking = count.simd_lt(fewest).select(anywhere, blocking)
                & count.simd_gt(fewest).select(anywhere, touching);
            fewest = fewest.min(count);
        }
        let blocks = (piece.first() & blocking).simd_ne(0);
        let is_square = piece & square;
        [
            is_square.if_any(look_up(simd, &self.nearer, place), only(simd, blocks, !blocking)),
            is_square.if_any(look_up(simd, &self.further, place), only(simd, !blocks, blocking)),
        ]
    }
}

/// The anchors of the pieces that touch `route`, the 2x2 aside.
#[inline(always)]
fn blockers<L: Lanes>(position: Position<L>, route: L) -> L {
    let anchors = position.anchors();
    (anchors.soldiers & route)
        | (anchors.vertical & (route | route >> DOWN))
        | (anchors.horizontal & (route | route >> RIGHT))
}

/// `table[place]` in each lane, and anything in lanes where `place` is out of range.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u32; PLACES], place: S::u32s) -> S::u32s {
    if has_shuffles(simd) {
        // Three shuffles, each of the bytes of four places.
        let bytes = ((place & 3) * 0x0404_0404 + 0x0302_0100).to_bytes();
        let mut found = place;
        for (index, four) in (0..).zip(table.as_chunks::<4>().0) {
            let four = S::u32s::block_splat(u32x4::from_slice(simd, four));
            found =
                (place >> 2).simd_eq(index).select(four.swizzle_dyn_within_blocks(bytes), found);
        }
        found
    } else {
        let place = place.min(PLACES as u32 - 1);
        S::u32s::from_fn(simd, |lane| table[place[lane] as usize])
    }
}
