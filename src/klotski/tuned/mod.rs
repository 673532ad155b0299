//! The vectorised search, for goals that name only the 2x2. `docs/algorithms.md` explains it.
//!
//! It is a breadth-first search by *level*: the moves made plus a lower bound on the moves left.
//! Work goes round three passes, each of which fills whole vectors:
//!
//! 1. [`Visited::admit`] drops the children that were seen before.
//! 2. [`passes::lift`] turns the rest into *fans*: a lifted piece with the places it can go.
//! 3. [`passes::place`] turns a batch of fans of the current level into children.

mod bound;
mod columns;
mod entry;
mod passes;
mod routes;
mod visited;

use alloc::vec::Vec;

use fearless_simd::{Level as InstructionSet, dispatch};

use self::bound::Bound;
use self::columns::Columns;
use self::entry::Entry;
use self::visited::Visited;
use super::cells::{Cells, Lanes};
use super::position::Position;
use super::space::Positions;
use super::{KlotskiBoard, moves};
use crate::{Budget, Metric, Move, OutOfMemory, Progress};

/// The fans that are placed at a time: enough to fill vectors, few enough to stop early in a level.
const BATCH: usize = 512;

/// Memory that one solve leaves for the next. See [`KlotskiSolver::solve_with`](crate::KlotskiSolver::solve_with).
///
/// It holds no results: a solution is the same with new buffers as with used ones.
#[derive(Debug, Default)]
pub struct Buffers {
    /// Fans whose children are in the current level, the next, and the one after.
    fans: [Columns<4>; 3],
    /// Entries, and two columns for `Visited` to work in.
    children: Columns<4>,
    /// The entries that `Visited` let in.
    fresh: Columns<2>,
    /// Entries with the anchors of the pieces that are yet to be lifted.
    parents: Columns<3>,
    visited: Visited,
}

impl Buffers {
    /// Buffers that have allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the buffers, and charges the memory that they keep to `budget`.
    fn reset(&mut self, budget: &mut Budget) {
        let fans: usize = self.fans.iter_mut().map(Columns::clear).sum();
        let rest = self.children.clear() + self.fresh.clear() + self.parents.clear();
        if budget.take(fans + rest + self.visited.clear()).is_err() {
            *self = Self::new();
        }
    }
}

/// What stays the same throughout a search.
#[derive(Debug)]
struct Rules {
    metric: Metric,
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
    instructions: InstructionSet,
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
        let bound = Bound::worth_having(start.position(), target, metric);
        buffers.reset(&mut budget);
        Self {
            start,
            instructions,
            rules: Rules { metric, target, symmetric, bound },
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
        self.buffers.children.push(entry.sets(), &mut self.budget).map(|()| Stage::Searching)
    }

    fn round(&mut self) -> Result<Stage, OutOfMemory> {
        let Self { instructions, rules, buffers, budget, .. } = self;
        let Buffers { fans, children, fresh, parents, visited } = buffers;
        dispatch!(*instructions, simd => visited.admit(simd, children, fresh, budget))?;
        let last = dispatch!(*instructions, simd => passes::lift(simd, rules, fresh, parents, fans, budget))?;
        if let Some(last) = last {
            self.solution = self.trace(last)?;
            return Ok(Stage::Solved);
        }
        while fans[0].is_empty() {
            if fans.iter().all(Columns::is_empty) {
                return Ok(Stage::Exhausted);
            }
            fans.swap(0, 1);
            fans.swap(1, 2);
            visited.begin_level();
            self.level += 1;
        }
        let fans = &mut fans[0];
        dispatch!(*instructions, simd => passes::place(simd, rules, fans, BATCH, children, budget))?;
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
