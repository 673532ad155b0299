//! A sliding puzzle as a [`Space`] to search.

use alloc::vec;
use alloc::vec::Vec;

use super::SlidingBoard;
use super::kinds::{Kinds, Place};
use super::moves::{AnyMover, Shift};
use super::packing::Packing;
use super::symmetry::symmetries;
use crate::{Budget, Cell, Metric, NO_HINT, OutOfMemory, Space};

/// The positions of one puzzle under one metric.
#[derive(Debug)]
pub(crate) struct SlidingSpace {
    kinds: Kinds,
    packing: Packing,
    mover: AnyMover,
    images: Vec<Image>,
    /// Scratch: the position being expanded, its moves, and room for two states.
    position: Vec<Place>,
    shifts: Vec<Shift>,
    children: Vec<u64>,
}

/// The position being expanded, as seen through one symmetry.
#[derive(Debug)]
struct Image {
    of_place: Vec<Place>,
    position: Vec<Place>,
    state: Vec<u64>,
}

impl SlidingSpace {
    /// The space of `board`, with no symmetry. The pieces in `tracked` are told from their like.
    pub(crate) fn new(
        board: &SlidingBoard,
        metric: Metric,
        tracked: &[char],
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let kinds = Kinds::new(board, tracked, budget)?;
        let packing = Packing::new(&kinds, budget)?;
        let mover = AnyMover::new(board, &kinds, metric, budget)?;
        // An anchor moves to a cell that is empty or its piece's own.
        let covered: usize = kinds.of_pieces().map(|kind| kind.piece.cells().len()).sum();
        let most_moves = (kinds.of_pieces())
            .map(|kind| kind.anchors.len().min(kinds.area() - covered + kind.piece.cells().len()));
        let shifts = budget.vec(most_moves.sum())?;
        let position = budget.filled(kinds.pieces.len(), 0)?;
        let children = budget.filled(2 * packing.words, 0)?;
        Ok(Self { kinds, packing, mover, images: Vec::new(), position, shifts, children })
    }

    /// Gives positions that are images of each other one state. No piece may be tracked.
    pub(super) fn use_symmetries(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        for of_place in symmetries(&self.kinds, budget)? {
            let position = budget.filled(self.position.len(), 0)?;
            let state = budget.filled(self.packing.words, 0)?;
            budget.reserve(&mut self.images, 1)?;
            self.images.push(Image { of_place, position, state });
        }
        Ok(())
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

    /// Rearranges a board of this puzzle into `state`. Like pieces share out their names in order.
    pub(crate) fn unpack(&self, state: &[u64], board: &mut SlidingBoard) {
        let mut position = vec![0; self.kinds.pieces.len()];
        self.packing.unpack(state, &mut position);
        let pieces = self.kinds.pieces.iter().zip(&position).map(|(&(name, kind), &place)| {
            let kind = &self.kinds.all[kind];
            (name, kind.piece.cells_from(kind.anchor_of(place)))
        });
        board.arrange(pieces);
    }

    /// The least of the images of `state`.
    pub(super) fn canonical(&mut self, state: &[u64]) -> Vec<u64> {
        self.load(state);
        self.images.iter().map(|image| &image.state[..]).fold(state, Ord::min).to_vec()
    }

    /// Makes the move that takes `state` to one of the images of `next`. Returns its two anchors.
    pub(super) fn step(&mut self, state: &mut [u64], next: &[u64]) -> Option<(Cell, Cell)> {
        let mut found = None;
        self.each_child(state, NO_HINT, |shift, child| {
            found = found.or((child == next).then_some(shift));
        });
        let (piece, to) = found.map(|shift| (shift.piece as usize, shift.to))?;
        self.packing.shift(state, &self.position, piece, to);
        let kind = self.kinds.of_pieces().nth(piece)?;
        Some((kind.anchor_of(self.position[piece]), kind.anchor_of(to)))
    }

    #[inline(always)]
    fn load(&mut self, state: &[u64]) {
        self.packing.unpack(state, &mut self.position);
        for Image { of_place, position, state } in &mut self.images {
            for (image, &place) in position.iter_mut().zip(&self.position) {
                *image = of_place[place as usize];
            }
            position.sort_unstable();
            self.packing.pack(position, state);
        }
    }

    #[inline(always)]
    fn each_child(&mut self, state: &[u64], hint: u64, mut visit: impl FnMut(Shift, &[u64])) {
        self.load(state);
        self.mover.list(&self.position, hint, &mut self.shifts);
        let (child, other) = self.children[..2 * state.len()].split_at_mut(state.len());
        for &(mut shift) in self.shifts.iter().rev() {
            let (piece, to) = (shift.piece as usize, shift.to);
            child.copy_from_slice(state);
            self.packing.shift(child, &self.position, piece, to);
            for Image { of_place, position, state } in &self.images {
                let from = of_place[self.position[piece] as usize];
                let piece = position.partition_point(|&place| place < from);
                other.copy_from_slice(&state[..other.len()]);
                self.packing.shift(other, position, piece, of_place[to as usize]);
                if other < child {
                    child.copy_from_slice(other);
                    shift.hint = NO_HINT;
                }
            }
            visit(shift, child);
        }
    }
}

impl Space for SlidingSpace {
    const HINTS: bool = true;

    fn words(&self) -> usize {
        self.packing.words
    }

    fn successors(&mut self, state: &[u64], mut visit: impl FnMut(&[u64])) {
        self.expand(state, NO_HINT, |child, _| visit(child));
    }

    #[inline(always)]
    fn expand(&mut self, state: &[u64], hint: u64, mut visit: impl FnMut(&[u64], u64)) {
        self.each_child(state, hint, |shift, child| visit(child, shift.hint));
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> bool {
        self.packing.is_goal(state)
    }
}
