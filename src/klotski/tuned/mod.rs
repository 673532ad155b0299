//! The vectorised search, for goals that name only the 2x2. `docs/algorithms.md` explains it.
//!
//! It is a breadth-first search by *level*: the moves made plus a lower bound on the moves left.
//! Work goes round three passes, each of which fills whole vectors:
//!
//! 1. [`visited::Visited::admit`] drops the children that were seen before.
//! 2. [`passes::lift`] turns the rest into *fans*: a lifted piece with the places it can go.
//! 3. [`passes::place`] turns a batch of fans of the current level into children.

mod bound;
mod buffers;
mod columns;
mod entry;
mod fans;
mod flood;
mod passes;
mod routes;
mod visited;

use alloc::vec::Vec;

use fearless_simd::Level as InstructionSet;

use self::bound::Bound;
pub use self::buffers::Buffers;
use self::buffers::Round;
use self::entry::Entry;
pub(crate) use self::flood::flood;
use super::cells::{Cells, Lanes};
use super::position::Position;
use super::space::Positions;
use super::{KlotskiBoard, moves};
use crate::search::{Budget, OutOfMemory};
use crate::{Metric, Move, Progress};

/// What stays the same throughout a search.
#[derive(Debug)]
struct Rules {
    instructions: InstructionSet,
    metric: Metric,
    /// The number of empty cells.
    gaps: usize,
    /// The anchor that the 2x2 must reach.
    target: Cells,
    /// Whether mirror images count as one.
    symmetric: bool,
    bound: Option<Bound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Starting,
    Searching,
    Solved,
    Exhausted,
}

#[derive(Debug)]
pub(super) struct Tuned {
    start: KlotskiBoard,
    rules: Rules,
    buffers: Buffers,
    budget: Budget,
    stage: Stage,
    /// No solution is shorter than this.
    level: usize,
    solution: Vec<Move>,
}

impl Tuned {
    pub(super) fn new(
        space: &Positions,
        instructions: InstructionSet,
        mut buffers: Buffers,
        mut budget: Budget,
    ) -> Self {
        let &Positions { start, metric, target, symmetric, .. } = space;
        let gaps = start.position().empty().count();
        let bound = Bound::worth_having(start.position(), target, metric);
        if budget.take(buffers.clear()).is_err() {
            buffers = Buffers::new();
        }
        Self {
            start,
            rules: Rules { instructions, metric, gaps, target, symmetric, bound },
            buffers,
            budget,
            stage: Stage::Starting,
            level: 0,
            solution: Vec::new(),
        }
    }

    pub(super) fn progress(&self) -> Progress {
        let positions = self.buffers.visited.len() as u64;
        Progress { positions, at_least: self.level, done: false }
    }

    /// Visits about `positions` more.
    pub(super) fn advance(&mut self, positions: usize) -> Result<Stage, OutOfMemory> {
        let pause = self.buffers.visited.len().saturating_add(positions.max(1));
        while self.buffers.visited.len() < pause {
            self.stage = match self.stage {
                Stage::Starting => self.begin()?,
                Stage::Searching => self.round()?,
                Stage::Solved | Stage::Exhausted => break,
            };
        }
        Ok(self.stage)
    }

    pub(super) fn release(&mut self) {
        self.buffers = Buffers::new();
    }

    /// The solution, if one was found. Leaves the memory that was used in `buffers`.
    pub(super) fn finish(self, buffers: &mut Buffers) -> Option<Vec<Move>> {
        *buffers = self.buffers;
        (self.stage == Stage::Solved).then_some(self.solution)
    }

    fn begin(&mut self) -> Result<Stage, OutOfMemory> {
        let start = self.start.position();
        if start.anchors().square == self.rules.target {
            return Ok(Stage::Solved);
        }
        self.level = self.rules.bound.as_ref().map_or(1, |bound| bound.of(start));
        let entry = Entry::at(start).canonical(self.rules.symmetric);
        self.buffers.add_source(entry, &mut self.budget).map(|()| Stage::Searching)
    }

    fn round(&mut self) -> Result<Stage, OutOfMemory> {
        match self.buffers.round(&self.rules, &mut self.budget)? {
            Round::More(levels) => self.level += levels,
            Round::Exhausted => return Ok(Stage::Exhausted),
            Round::Found(last) => {
                self.solution = self.trace(last)?;
                return Ok(Stage::Solved);
            }
        }
        Ok(Stage::Searching)
    }

    /// Follows the trails back from `last`, whose 2x2 is one move from the target.
    fn trace(&mut self, last: Position) -> Result<Vec<Move>, OutOfMemory> {
        let square = last.piece_at(last.anchors().square);
        let mut shifts = self.budget.vec(self.level)?;
        shifts.push([square, moves::placed(square, self.rules.target)]);
        let (mut position, mut earlier) = (last, self.buffers.visited.entries());
        while shifts.len() < self.level {
            let key = Entry::at(position).canonical(self.rules.symmetric).position();
            let trail = visited::find_back(&mut earlier, key).trail();
            let trail = if key == position { trail } else { trail.mirrored() };
            let [piece, moved] = entry::last_move(position, trail);
            position = position.without(moved).with(piece);
            shifts.push([piece, moved]);
        }
        let mirrored = position != self.start.position();
        let shifts = shifts.into_iter().rev();
        self.start.play(
            shifts.map(|s| if mirrored { s.map(Lanes::mirrored) } else { s }),
            &mut self.budget,
        )
    }
}
