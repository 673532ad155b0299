//! Move generation, for a batch of positions at a time.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bits::{Bits, Wide};
use super::kinds::{Kinds, Place};
use super::lanes::{Lanes, MOST_LANES};
use super::shape::Shape;
use crate::Metric;
use crate::search::{Budget, OutOfMemory};

/// One piece of one position of a batch going to another place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) parent: u16,
    pub(super) piece: u16,
    pub(super) to: Place,
    pub(super) hint: u64,
}

/// What one move tells about the next: most moves commute, and only one order need be tried.
///
/// A piece that can touch no `hot` cell had the same moves before the last one, and they were tried
/// first. Whatever they would lead to now is therefore found from there, sooner.
struct Hint<B> {
    /// The cells that the last piece could sweep, and those of the pieces that were tried after it.
    hot: B,
    /// The anchor of the last piece, if moving it again can gain nothing.
    resting: Option<usize>,
}

impl<B: Bits> Hint<B> {
    /// The rest of the word is for `resting`. Cells may share bits, as more of them hot is safe.
    const HOT_BITS: u32 = 53;
    const HOT: u64 = (1 << Self::HOT_BITS) - 1;
    const NONE_RESTS: usize = (u64::MAX >> Self::HOT_BITS) as usize;

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        let hot = B::unfold(word & Self::HOT | word << Self::HOT_BITS);
        let resting = (word >> Self::HOT_BITS) as usize;
        Self { hot, resting: (resting != Self::NONE_RESTS).then_some(resting) }
    }

    #[inline(always)]
    fn word(self) -> u64 {
        let (hot, resting) = (self.hot.fold(), self.resting.unwrap_or(Self::NONE_RESTS));
        hot & Self::HOT | hot >> Self::HOT_BITS | (resting as u64) << Self::HOT_BITS
    }
}

#[derive(Debug)]
pub(super) struct Mover<B> {
    pub(super) metric: Metric,
    /// The shape of each kind.
    pub(super) shapes: Vec<Shape<B>>,
    /// The kind of each entry of a position.
    kinds: Vec<usize>,
    /// The anchor of each place.
    pub(super) anchors: Vec<u16>,
    /// Scratch, with a column for each position of a batch. The first three have one row.
    columns: usize,
    hot: Vec<B>,
    resting: Vec<B>,
    /// The pieces that have a move to try. A board has no more pieces than cells.
    moving: Vec<B>,
    /// A row for each piece: its anchor, which gives way to the anchors that it should be tried at.
    sets: Vec<B>,
    hot_after: Vec<B>,
}

impl<B: Bits> Mover<B> {
    fn new(
        kinds: &Kinds,
        metric: Metric,
        columns: usize,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut shapes = budget.vec(kinds.all.len())?;
        let mut anchors = budget.vec(kinds.place_count())?;
        for kind in &kinds.all {
            shapes.push(Shape::new(kind, kinds, budget)?);
            anchors.extend(kind.anchors.iter().map(|&anchor| kinds.bit(anchor) as u16));
        }
        let (pieces, mut of_pieces) = (kinds.pieces.len(), budget.vec(kinds.pieces.len())?);
        of_pieces.extend(kinds.pieces.iter().map(|&(_, kind)| kind));
        Ok(Self {
            metric,
            shapes,
            kinds: of_pieces,
            anchors,
            columns,
            hot: budget.filled(columns, B::NONE)?,
            resting: budget.filled(columns, B::NONE)?,
            sets: budget.filled(pieces * columns, B::NONE)?,
            hot_after: budget.filled(pieces * columns, B::NONE)?,
            moving: budget.filled(columns, B::NONE)?,
        })
    }

    /// `lanes` only names the type to work in.
    #[inline(always)]
    fn list(
        &mut self,
        lanes: impl Lanes<B>,
        positions: &[Place],
        hints: &[u64],
        shifts: &mut Vec<Shift>,
    ) {
        self.load(positions, hints);
        self.flood(lanes, hints.len());
        self.unload(hints.len(), shifts);
    }

    #[inline(always)]
    fn load(&mut self, positions: &[Place], hints: &[u64]) {
        let (sets, anchors, columns) = (&mut self.sets[..], &self.anchors[..], self.columns);
        for (column, position) in positions.chunks_exact(self.kinds.len()).enumerate() {
            let Hint { hot, resting } = Hint::from_word(hints[column]);
            (self.hot[column], self.resting[column]) = (hot, resting.map_or(B::NONE, B::only));
            for (row, &place) in sets.chunks_exact_mut(columns).zip(position) {
                row[column] = B::only(anchors[place as usize].into());
            }
        }
    }

    #[inline(always)]
    fn flood<L: Lanes<B>>(&mut self, lanes: L, count: usize) {
        for column in (0..count).step_by(L::LANES) {
            let mut empty = !lanes.each_is(B::NONE);
            for (sets, &kind) in self.sets.chunks_exact(self.columns).zip(&self.kinds) {
                empty = empty & !self.shapes[kind].cover(lanes.load(&sets[column..]));
            }
            let (hot, resting) =
                (lanes.load(&self.hot[column..]), lanes.load(&self.resting[column..]));
            let [mut later, mut moving] = [lanes.each_is(B::NONE); 2];
            for (piece, &kind) in self.kinds.iter().enumerate().rev() {
                let (shape, at) = (&self.shapes[kind], piece * self.columns + column);
                let home = lanes.load(&self.sets[at..]) & !resting;
                let own = shape.cover(home);
                let reach = shape.reach(home, empty | own, self.metric);
                let swept = shape.cover(reach);
                let to = (swept & hot).if_any(reach & !home);
                to.store(&mut self.sets[at..]);
                (later | swept).store(&mut self.hot_after[at..]);
                later = later | to.if_any(own);
                moving = moving | to.if_any(lanes.each_is(B::only(piece)));
            }
            moving.store(&mut self.moving[column..]);
        }
    }

    #[inline(always)]
    fn unload(&self, count: usize, shifts: &mut Vec<Shift>) {
        shifts.clear();
        for (parent, moving) in self.moving[..count].iter().enumerate() {
            for piece in moving.each() {
                let (shape, at) = (&self.shapes[self.kinds[piece]], piece * self.columns + parent);
                let rests = self.metric == Metric::Moves
                    || self.metric == Metric::Slides && shape.keeps_to_a_line();
                let (parent, piece, hot) = (parent as u16, piece as u16, self.hot_after[at]);
                for to in self.sets[at].each() {
                    let hint = Hint { hot, resting: rests.then_some(to) }.word();
                    shifts.push(Shift { parent, piece, to: shape.places[to], hint });
                }
            }
        }
    }
}

/// A mover on the narrowest masks that hold the cells in play.
#[derive(Debug)]
pub(super) enum AnyMover {
    Small(Mover<u64>, Level),
    Medium(Mover<u128>),
    Large(Mover<Wide>),
}

impl AnyMover {
    pub(super) fn new(
        kinds: &Kinds,
        metric: Metric,
        batch_len: usize,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        Ok(match kinds.area() {
            ..=64 => Self::Small(
                Mover::new(kinds, metric, batch_len.next_multiple_of(MOST_LANES), budget)?,
                Level::try_detect().unwrap_or(Level::baseline()),
            ),
            65..=128 => Self::Medium(Mover::new(kinds, metric, batch_len, budget)?),
            _ => Self::Large(Mover::new(kinds, metric, batch_len, budget)?),
        })
    }

    /// Replaces `shifts` with the moves of `positions` that their `hints` leave, in order.
    pub(super) fn list(&mut self, positions: &[Place], hints: &[u64], shifts: &mut Vec<Shift>) {
        match self {
            Self::Small(mover, level) => {
                dispatch!(*level, simd => mover.list(u64x8::splat(simd, 0), positions, hints, shifts));
            }
            Self::Medium(mover) => mover.list(0, positions, hints, shifts),
            Self::Large(mover) => mover.list(Wide::NONE, positions, hints, shifts),
        }
    }
}
