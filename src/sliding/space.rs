//! A sliding puzzle as a [`Space`] to search.

use alloc::vec;
use alloc::vec::Vec;

use super::SlidingBoard;
use super::bound::Bound;
use super::kinds::{Kinds, Place};
use super::moves::{AnyMover, Shift};
use super::packing::Packing;
use super::symmetry::symmetries;
use crate::search::{Budget, NO_HINT, OutOfMemory, Space};
use crate::{Cell, Metric};

/// Enough positions at once that the loops over them are predictable.
const MOST_AT_ONCE: usize = 32;

/// The positions of one puzzle under one metric.
#[derive(Debug)]
pub(crate) struct SlidingSpace {
    kinds: Kinds,
    packing: Packing,
    mover: AnyMover,
    images: Vec<Image>,
    /// Scratch: the positions being expanded, their moves, and room for two states.
    positions: Vec<Place>,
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
        // An anchor moves to a cell that is empty or its piece's own.
        let covered: usize = kinds.of_pieces().map(|kind| kind.piece.cells().len()).sum();
        let most_moves: usize = (kinds.of_pieces())
            .map(|kind| kind.anchors.len().min(kinds.area() - covered + kind.piece.cells().len()))
            .sum();
        // With one empty cell, each move of a soldier is one step. The bound is closer for knowing it.
        let metric = if kinds.area() == covered + 1 && covered == kinds.pieces.len() {
            Metric::Steps
        } else {
            metric
        };
        let batch_len = ((budget.left() / 1024).min(8192) / most_moves).clamp(1, MOST_AT_ONCE);
        let mover = AnyMover::new(&kinds, metric, batch_len, budget)?;
        let shifts = budget.vec(batch_len * most_moves)?;
        let positions = budget.filled(batch_len * kinds.pieces.len(), 0)?;
        let children = budget.filled(2 * packing.words, 0)?;
        Ok(Self { kinds, packing, mover, images: Vec::new(), positions, shifts, children })
    }

    /// Gives positions that are images of each other one state. No piece may be tracked.
    pub(super) fn use_symmetries(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        for of_place in symmetries(&self.kinds, budget)? {
            let position = budget.filled(self.kinds.pieces.len(), 0)?;
            let state = budget.filled(self.packing.words, 0)?;
            budget.reserve(&mut self.images, 1)?;
            self.images.push(Image { of_place, position, state });
        }
        Ok(())
    }

    /// The most states that [`each_child`](Self::each_child) takes.
    pub(super) fn most_at_once(&self) -> usize {
        self.positions.len() / self.kinds.pieces.len()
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

    pub(super) fn bound(&self, budget: &mut Budget) -> Result<Bound, OutOfMemory> {
        Bound::new(&self.kinds, &self.mover, budget)
    }

    pub(super) fn bound_of(&mut self, state: &[u64], bound: &mut Bound) -> usize {
        self.packing.unpack(state, &mut self.positions);
        bound.of(&self.positions[..self.kinds.pieces.len()], &self.kinds, &self.mover)
    }

    /// The least of the images of `state`.
    pub(super) fn canonical(&mut self, state: &[u64]) -> Vec<u64> {
        self.packing.unpack(state, &mut self.positions);
        self.images.iter_mut().for_each(|image| image.load(&self.packing, &self.positions));
        self.images.iter().map(|image| &image.state[..]).fold(state, Ord::min).to_vec()
    }

    /// Makes the move that takes `state` to one of the images of `next`. Returns its two anchors.
    pub(super) fn step(&mut self, state: &mut [u64], next: &[u64]) -> Option<(Cell, Cell)> {
        let mut found = None;
        self.each_child(state, &[NO_HINT], state.len(), |shift, child| {
            found = found.or((child == next).then_some(shift));
        });
        let (piece, to) = found.map(|shift| (usize::from(shift.piece), shift.to))?;
        self.packing.shift(state, &self.positions[..self.kinds.pieces.len()], piece, to);
        let kind = self.kinds.of_pieces().nth(piece)?;
        Some((kind.anchor_of(self.positions[piece]), kind.anchor_of(to)))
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
        let Self { packing, images, .. } = self;
        let pieces = self.kinds.pieces.len();
        let positions = &mut self.positions[..hints.len() * pieces];
        for (state, position) in states.chunks_exact(words).zip(positions.chunks_exact_mut(pieces))
        {
            packing.unpack(state, position);
        }
        self.mover.list(positions, hints, &mut self.shifts);
        let (child, other) = self.children[..2 * words].split_at_mut(words);
        let mut loaded = None;
        for &(mut shift) in &self.shifts {
            let (parent, piece) = (usize::from(shift.parent), usize::from(shift.piece));
            let position = &positions[parent * pieces..][..pieces];
            child.copy_from_slice(&states[parent * words..][..words]);
            packing.shift(child, position, piece, shift.to);
            if !images.is_empty() && loaded.replace(parent) != Some(parent) {
                images.iter_mut().for_each(|image| image.load(packing, position));
            }
            for image in images.iter() {
                let [from, to] = [position[piece], shift.to].map(|at| image.of_place[at as usize]);
                let piece = image.position.partition_point(|&place| place < from);
                other.copy_from_slice(&image.state[..words]);
                packing.shift(other, &image.position, piece, to);
                if other < child {
                    child.copy_from_slice(other);
                    shift.hint = NO_HINT;
                }
            }
            visit(shift, child);
        }
    }
}

impl Image {
    fn load(&mut self, packing: &Packing, position: &[Place]) {
        for (image, &place) in self.position.iter_mut().zip(position) {
            *image = self.of_place[place as usize];
        }
        self.position.sort_unstable();
        packing.pack(&self.position, &mut self.state);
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
