//! A sliding puzzle as a [`Space`] to search.

use alloc::vec;
use alloc::vec::Vec;

use super::SlidingBoard;
use super::bound::Bound;
use super::kinds::{Kinds, Place};
use super::moves::{AnyMover, Shift};
use super::packing::Packing;
use super::symmetry::Images;
use crate::search::{Budget, NO_HINT, OutOfMemory, Space};
use crate::{Cell, Metric};

/// The most heap that a board's own methods take at once, for each of its cells. They run before
/// and after the search, and do not allocate through a [`Budget`].
pub(super) const SCRATCH_PER_CELL: usize = 256;
/// The same for what stays through the search: up to two copies of the board, and a few states.
const KEPT_PER_CELL: usize = 48;

/// The positions of one puzzle under one metric.
#[derive(Debug)]
pub(crate) struct SlidingSpace {
    kinds: Kinds,
    packing: Packing,
    mover: AnyMover,
    images: Images,
    /// Scratch: room for a position, and for a state.
    position: Vec<Place>,
    child: Vec<u64>,
}

impl SlidingSpace {
    /// The space of `board`, with no symmetry. The pieces in `tracked` are told from their like.
    pub(crate) fn new(
        board: &SlidingBoard,
        metric: Metric,
        tracked: &[char],
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        budget.take((KEPT_PER_CELL + SCRATCH_PER_CELL) * board.area())?;
        let kinds = Kinds::new(board, tracked, budget)?;
        let packing = Packing::new(&kinds, budget)?;
        let covered: usize = kinds.of_pieces().map(|kind| kind.piece.cells().len()).sum();
        // With one empty cell, each move of a soldier is one step. The bound is closer for knowing it.
        let metric = if kinds.area() == covered + 1 && covered == kinds.pieces.len() {
            Metric::Steps
        } else {
            metric
        };
        let mover = AnyMover::new(&kinds, metric, budget)?;
        let position = budget.filled(kinds.pieces.len(), 0)?;
        let child = budget.filled(packing.words, 0)?;
        Ok(Self { kinds, packing, mover, images: Images::default(), position, child })
    }

    /// Gives positions that are images of each other one state. No piece may be tracked.
    pub(super) fn use_symmetries(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.images = Images::new(&self.kinds, &self.packing, budget)?;
        Ok(())
    }

    /// The most states that [`each_child`](Self::each_child) takes.
    pub(super) fn most_at_once(&self) -> usize {
        self.mover.batch_len()
    }

    /// Whether each piece of the goal could get there on an empty board.
    pub(super) fn goal_is_possible(&self) -> bool {
        self.packing.goal_is_possible()
    }

    /// The state of `board`, or `None` if it has other pieces or has one where none can go.
    /// [`SlidingBoard::has_rules_of`] checks the rest of the puzzle.
    pub(crate) fn pack(&self, board: &SlidingBoard) -> Option<Vec<u64>> {
        let mut state = vec![0; self.packing.words];
        self.packing.pack(&self.kinds.position(&board.pieces())?, &mut state);
        Some(state)
    }

    /// Rearranges a board of this puzzle into `state`.
    pub(crate) fn unpack(&self, state: &[u64], board: &mut SlidingBoard) {
        let mut position = vec![0; self.kinds.pieces.len()];
        self.packing.unpack(state, &mut position);
        board.arrange(self.kinds.placed(&position));
    }

    /// As [`unpack`](Self::unpack), for a search that may have taken all of the heap.
    pub(super) fn unpack_in_place(&mut self, state: &[u64], board: &mut SlidingBoard) {
        self.packing.unpack(state, &mut self.position);
        board.arrange(self.kinds.placed(&self.position));
    }

    pub(super) fn bound(&self, budget: &mut Budget) -> Result<Bound, OutOfMemory> {
        Bound::new(&self.kinds, &self.mover, budget)
    }

    pub(super) fn bound_of(&mut self, state: &[u64], bound: &mut Bound) -> usize {
        self.packing.unpack(state, &mut self.position);
        bound.of(&self.position, &self.kinds, &self.mover)
    }

    /// The least of the images of `state`.
    pub(super) fn canonical(&mut self, state: &[u64]) -> Vec<u64> {
        self.images.load(&self.packing, state);
        self.images.states().fold(state, Ord::min).to_vec()
    }

    /// Makes the move that takes `state` to one of the images of `next`. Returns its two anchors.
    pub(super) fn step(&mut self, state: &mut [u64], next: &[u64]) -> Option<(Cell, Cell)> {
        let mut found = None;
        self.each_child(state, &[NO_HINT], state.len(), |shift, child| {
            found = found.or((child == next).then_some(shift));
        });
        let Shift { piece, from, to, .. } = found?;
        self.packing.shift(state, piece, [from, to]);
        let kind = self.kinds.of_pieces().nth(piece)?;
        Some((kind.anchor_of(from), kind.anchor_of(to)))
    }

    /// Calls `visit` with each move of `states` that `hints` leave, and the state that it leads to.
    #[inline(always)]
    pub(super) fn each_child(
        &mut self,
        states: &[u64],
        hints: &[u64],
        words: usize,
        mut visit: impl FnMut(Shift, &[u64]),
    ) {
        let Self { packing, images, mover, .. } = self;
        let (child, mut loaded) = (&mut self.child[..words], None);
        mover.find_moves(packing, states, hints);
        mover.each_shift(
            hints.len(),
            #[inline(always)]
            |mut shift| {
                let parent = &states[shift.parent * words..][..words];
                child.copy_from_slice(parent);
                packing.shift(child, shift.piece, [shift.from, shift.to]);
                if !images.is_empty() {
                    if loaded.replace(shift.parent) != Some(shift.parent) {
                        images.load(packing, parent);
                    }
                    if images.lessen(packing, [shift.from, shift.to], child) {
                        shift.hint = NO_HINT;
                    }
                }
                visit(shift, child);
            },
        );
    }
}

impl Space for SlidingSpace {
    fn words(&self) -> usize {
        self.packing.words
    }

    fn successors(&mut self, state: &[u64], mut visit: impl FnMut(&[u64])) {
        self.each_child(state, &[NO_HINT], state.len(), |_, child| visit(child));
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> bool {
        self.packing.is_goal(state)
    }
}
