//! The rules for one kind of piece, as operations on sets of cells.

use alloc::vec::Vec;

use super::bits::Bits;
use super::kinds::{Kind, Kinds, Place};
use super::lanes::Lanes;
use crate::Metric;
use crate::search::{Budget, OutOfMemory};

#[derive(Debug)]
pub(super) struct Shape<B> {
    /// How many cells past the anchor each of its other cells comes.
    offsets: Vec<u32>,
    /// The anchors from which it could step right, and down, on an empty board. These two sets
    /// stand for the edges, walls, doors and rails.
    right: B,
    down: B,
    width: u32,
    /// Its cells with the anchor at cell 0.
    cells: B,
    /// The place for each anchor, and the anchor for each place from `first` on.
    pub(super) places: Vec<Place>,
    anchors: Vec<u16>,
    first: Place,
    /// Whether two units in a row take it nowhere that one does not.
    pub(super) rests: bool,
}

impl<B: Bits> Shape<B> {
    pub(super) fn new(
        kind: &Kind,
        kinds: &Kinds,
        metric: Metric,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let (cells, home) = (kind.piece.cells(), kinds.bit(kind.piece.anchor()));
        let mut offsets = budget.vec(cells.len() - 1)?;
        offsets.extend(cells[1..].iter().map(|&cell| (kinds.bit(cell) - home) as u32));
        let mut places = budget.filled(kinds.area(), 0)?;
        let mut steps = [B::NONE; 2];
        for (&anchor, place) in kind.anchors.iter().zip(kind.places()) {
            places[kinds.bit(anchor)] = place;
            for (from, &to) in steps.iter_mut().zip(&anchor.neighbours()[2..]) {
                if kind.place_at(to).is_some() {
                    *from = *from | B::only(kinds.bit(anchor));
                }
            }
        }
        let [right, down] = steps;
        let rests =
            metric == Metric::Moves || metric == Metric::Slides && !(right.any() && down.any());
        let mut anchors = budget.vec(kind.anchors.len())?;
        anchors.extend(kind.anchors.iter().map(|&anchor| kinds.bit(anchor) as u16));
        let cells = offsets.iter().fold(B::only(0), |cells, &at| cells | B::only(at as usize));
        let (width, first) = (kinds.width as u32, kind.first);
        Ok(Self { offsets, right, down, width, cells, places, anchors, first, rests })
    }

    #[inline(always)]
    pub(super) fn cells_at(&self, place: Place) -> B {
        self.nth_cells((place - self.first) as usize)
    }

    /// Its cells at the `nth` place of its kind.
    #[inline(always)]
    pub(super) fn nth_cells(&self, nth: usize) -> B {
        self.cells << self.anchors[nth].into()
    }

    /// The cells that it covers from any of `anchors`.
    #[inline(always)]
    pub(super) fn cover<L: Lanes<B>>(&self, anchors: L) -> L {
        let mut cells = anchors;
        for &offset in &self.offsets {
            cells = cells | anchors << offset;
        }
        cells
    }

    /// `from`, and the anchors that it reaches from there in one unit of `metric` over `free` cells.
    #[inline(always)]
    pub(super) fn reach<L: Lanes<B>>(&self, from: L, free: L, metric: Metric) -> L {
        let mut fits = free;
        for &offset in &self.offsets {
            fits = fits & free >> offset;
        }
        let right = fits.each_is(self.right) & fits & fits >> 1;
        let down = fits.each_is(self.down) & fits & fits >> self.width;
        let (across, along) = ([(right, 1)], [(down, self.width)]);
        match metric {
            Metric::Steps => step(from, [across[0], along[0]]),
            _ if !self.down.any() => flood(from, across),
            _ if !self.right.any() => flood(from, along),
            Metric::Slides => flood(from, across) | flood(from, along),
            Metric::Moves => flood(from, [across[0], along[0]]),
        }
    }
}

/// Each of `ways` is a distance, and the anchors that are joined to the one that much further on.
#[inline(always)]
fn step<B, L: Lanes<B>, const N: usize>(from: L, ways: [(L, u32); N]) -> L {
    let mut reached = from;
    for (joined, distance) in ways {
        reached = reached | (from & joined) << distance | from >> distance & joined;
    }
    reached
}

#[inline(always)]
fn flood<B, L: Lanes<B>, const N: usize>(from: L, ways: [(L, u32); N]) -> L {
    let mut reached = from;
    // Two steps to a test make the loop predictable on a crowded board.
    loop {
        let nearer = step(reached, ways);
        reached = step(nearer, ways);
        if reached.same_in_every_lane(nearer) {
            return reached;
        }
    }
}
