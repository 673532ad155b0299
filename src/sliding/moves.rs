//! Move generation, for a batch of positions at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bits::{Bits, Wide};
use super::kinds::{Kinds, Place};
use super::lanes::Lanes;
use super::packing::{Packing, dense_places};
use super::shape::Shape;
use crate::Metric;
use crate::search::{Budget, OutOfMemory, best_instructions};

/// One piece of one position of a batch going to another place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) parent: usize,
    pub(super) piece: usize,
    pub(super) from: Place,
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

/// Works on `N` positions at once, each in a column of its own.
#[derive(Debug)]
pub(super) struct Mover<B, const N: usize> {
    pub(super) metric: Metric,
    /// The shape of each kind.
    pub(super) shapes: Vec<Shape<B>>,
    /// One for each entry of a position.
    rows: Vec<Row<B, N>>,
    hot: [B; N],
    resting: [B; N],
    /// The pieces that have a move to try. A board has no more pieces than cells.
    moving: [B; N],
}

#[derive(Debug)]
struct Row<B, const N: usize> {
    kind: usize,
    cells: [B; N],
    /// The anchors that the piece should be tried at.
    to: [B; N],
    hot_after: [B; N],
}

impl<B: Bits, const N: usize> Mover<B, N> {
    fn new(kinds: &Kinds, metric: Metric, budget: &mut Budget) -> Result<Box<Self>, OutOfMemory> {
        let mut shapes = budget.vec(kinds.all.len())?;
        for kind in &kinds.all {
            shapes.push(Shape::new(kind, kinds, metric, budget)?);
        }
        let (mut rows, none) = (budget.vec(kinds.pieces.len())?, [B::NONE; N]);
        let row = |&(_, kind): &(char, usize)| Row { kind, cells: none, to: none, hot_after: none };
        rows.extend(kinds.pieces.iter().map(row));
        budget.take(size_of::<Self>())?;
        Ok(Box::new(Self { metric, shapes, rows, hot: none, resting: none, moving: none }))
    }

    #[inline(always)]
    fn load(&mut self, packing: &Packing, states: &[u64], hints: &[u64]) {
        let (dense, sparse) = self.rows.split_at_mut(packing.dense_pieces);
        for (column, (state, &hint)) in (0..N).zip(states.chunks_exact(packing.words).zip(hints)) {
            let Hint { hot, resting } = Hint::from_word(hint);
            (self.hot[column], self.resting[column]) = (hot, resting.map_or(B::NONE, B::only));
            for (row, place) in dense.iter_mut().zip(dense_places(state)) {
                row.cells[column] = self.shapes[row.kind].cells_at(place);
            }
        }
        let (mut words, mut loaded) = ([0; N], None);
        for (row, field) in sparse.iter_mut().zip(&packing.fields) {
            if loaded.replace(field.word) != Some(field.word) {
                let each = states.iter().skip(field.word).step_by(packing.words);
                words.iter_mut().zip(each).for_each(|(word, &value)| *word = value);
            }
            let shape = &self.shapes[row.kind];
            for (cells, &word) in row.cells.iter_mut().zip(&words[..hints.len()]) {
                *cells = shape.nth_cells(field.nth_in(word));
            }
        }
    }

    /// Finds the moves of the first `count` columns. `lanes` only names the type to work in.
    #[inline(always)]
    fn flood<L: Lanes<B>>(&mut self, lanes: L, count: usize) {
        let none = lanes.each_is(B::NONE);
        for column in (0..N / L::LANES).map(|nth| nth * L::LANES).take(count.div_ceil(L::LANES)) {
            let mut empty = !none;
            for row in &self.rows {
                empty = empty & !lanes.load(&row.cells[column..]);
            }
            let (hot, resting) =
                (lanes.load(&self.hot[column..]), lanes.load(&self.resting[column..]));
            let (mut later, mut moving) = (none, none);
            for (piece, row) in self.rows.iter_mut().enumerate().rev() {
                let (shape, own) = (&self.shapes[row.kind], lanes.load(&row.cells[column..]));
                let home = own.first() & !resting;
                let reach = shape.reach(home, empty | own, self.metric);
                let swept = shape.cover(reach);
                let to = (swept & hot).if_any(reach & !home);
                to.store(&mut row.to[column..]);
                (later | swept).store(&mut row.hot_after[column..]);
                later = later | to.if_any(own);
                moving = moving | to.if_any(lanes.each_is(B::only(piece)));
            }
            moving.store(&mut self.moving[column..]);
        }
    }

    #[inline(always)]
    fn each_shift(&self, count: usize, mut visit: impl FnMut(Shift)) {
        for (parent, moving) in self.moving.iter().take(count).enumerate() {
            for piece in moving.each() {
                let row = &self.rows[piece];
                let (shape, hot) = (&self.shapes[row.kind], row.hot_after[parent]);
                let from = row.cells[parent].each().next().map_or(0, |anchor| shape.places[anchor]);
                for to in row.to[parent].each() {
                    let hint = Hint { hot, resting: shape.rests.then_some(to) }.word();
                    visit(Shift { parent, piece, from, to: shape.places[to], hint });
                }
            }
        }
    }
}

/// A mover on the narrowest masks that hold the cells in play.
#[derive(Debug)]
pub(super) enum AnyMover {
    Small(Box<Mover<u64, 32>>, Level),
    Medium(Box<Mover<u128, 8>>),
    Large(Box<Mover<Wide, 1>>),
}

impl AnyMover {
    pub(super) fn new(
        kinds: &Kinds,
        metric: Metric,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        Ok(match kinds.area() {
            ..=64 => Self::Small(Mover::new(kinds, metric, budget)?, best_instructions()),
            65..=128 => Self::Medium(Mover::new(kinds, metric, budget)?),
            _ => Self::Large(Mover::new(kinds, metric, budget)?),
        })
    }

    /// The most states that [`find_moves`](Self::find_moves) takes.
    pub(super) fn batch_len(&self) -> usize {
        match self {
            Self::Small(mover, _) => mover.hot.len(),
            Self::Medium(mover) => mover.hot.len(),
            Self::Large(mover) => mover.hot.len(),
        }
    }

    /// Finds the moves of `states` that their `hints` leave.
    pub(super) fn find_moves(&mut self, packing: &Packing, states: &[u64], hints: &[u64]) {
        match self {
            Self::Small(mover, level) => dispatch!(*level, simd => {
                mover.load(packing, states, hints);
                mover.flood(u64x8::splat(simd, 0), hints.len());
            }),
            Self::Medium(mover) => {
                mover.load(packing, states, hints);
                mover.flood(0, hints.len());
            }
            Self::Large(mover) => {
                mover.load(packing, states, hints);
                mover.flood(Wide::NONE, hints.len());
            }
        }
    }

    /// Calls `visit` with the moves that were found for the first `count` states, in order.
    #[inline(always)]
    pub(super) fn each_shift(&self, count: usize, mut visit: impl FnMut(Shift)) {
        match self {
            Self::Small(mover, _) => mover.each_shift(count, visit),
            Self::Medium(mover) => mover.each_shift(count, &mut visit as &mut dyn FnMut(Shift)),
            Self::Large(mover) => mover.each_shift(count, &mut visit as &mut dyn FnMut(Shift)),
        }
    }
}
