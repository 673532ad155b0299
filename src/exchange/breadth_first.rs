//! A search over whole rows, for any rules and any goal.

use alloc::vec::Vec;
use core::iter::successors;

use super::board::{BY_RANK, rank};
use super::seen::Seen;
use super::{ExchangeBoard, ExchangeMove, ExchangeRules, Side, collect};
use crate::search::{Budget, OutOfMemory};

/// A row is stored as the ranks of its cells, two bits each.
const CELLS_PER_WORD: usize = 16;

/// Visits rows in the order of their distance from the start. The set of rows is also the queue.
#[derive(Debug)]
pub(super) struct BreadthFirst {
    rules: ExchangeRules,
    /// Whether a [jammed](is_jammed) row is lost.
    standard: bool,
    goal: Vec<u32>,
    rows: Seen,
    /// For each row, the one that it was first reached from.
    parents: Vec<u32>,
    /// For each row, the number of shortest ways to it, saturating. Empty unless counting.
    ways: Vec<u128>,
    /// The number of the goal, once it is seen.
    found: Option<usize>,
    /// The number of the next row to expand, which is `depth` moves from the start.
    next: usize,
    depth: usize,
    /// The number of the first row that is further than that.
    next_layer: usize,
    cells: Vec<Option<Side>>,
    key: Vec<u32>,
}

impl BreadthFirst {
    pub(super) fn new(board: &ExchangeBoard, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let cells = collect(board.cells().iter().copied(), budget)?;
        let width = cells.len().div_ceil(CELLS_PER_WORD);
        let key = pack(cells.iter().copied(), width, budget)?;
        let goal = match board.goal() {
            Some(goal) => pack(goal.iter().copied(), width, budget)?,
            None => pack(board.sorted(), width, budget)?,
        };
        let mut rows = Seen::new(width);
        rows.insert(&key, budget)?;
        Ok(Self {
            rules: board.rules(),
            standard: board.is_standard(),
            found: (key == goal).then_some(0),
            goal,
            rows,
            parents: budget.filled(1, 0)?,
            ways: Vec::new(),
            next: 0,
            depth: 0,
            next_layer: 1,
            cells,
            key,
        })
    }

    /// No solution is shorter than this.
    pub(super) fn at_least(&self) -> usize {
        match self.found {
            Some(goal) if goal < self.next_layer => self.depth,
            _ => self.depth + 1,
        }
    }

    /// Expands one row. Returns whether the goal can be reached, once that is known.
    pub(super) fn step(&mut self, budget: &mut Budget) -> Result<Option<bool>, OutOfMemory> {
        if self.found.is_some() || self.next == self.rows.len() {
            return Ok(Some(self.found.is_some()));
        }
        self.expand(budget).map(|()| None)
    }

    /// The number of shortest solutions, saturating.
    pub(super) fn count(&mut self, budget: &mut Budget) -> Result<u128, OutOfMemory> {
        self.ways = budget.filled(1, 1)?;
        while self.next < self.rows.len() && self.found.is_none_or(|goal| goal >= self.next_layer) {
            self.expand(budget)?;
        }
        Ok(self.found.map_or(0, |goal| self.ways[goal]))
    }

    /// The moves that lead to the goal, last to first.
    pub(super) fn into_moves(self, budget: &mut Budget) -> Result<Vec<ExchangeMove>, OutOfMemory> {
        let parent = |row: usize| self.parents[row] as usize;
        let rows = successors(self.found, |&row| Some(parent(row))).take_while(|&row| row > 0);
        let moves = rows.filter_map(|row| {
            let (before, after) = (self.rows.key(parent(row)), self.rows.key(row));
            let changed = (0..self.cells.len()).filter(|&at| cell(before, at) != cell(after, at));
            let (from, side) = changed.clone().find_map(|at| Some((at, cell(before, at)?)))?;
            Some(ExchangeMove::new(side, from, changed.clone().find(|&at| at != from)?))
        });
        let moves = collect(moves, budget)?;
        self.rows.free(budget);
        budget.free(self.parents);
        Ok(moves)
    }

    fn expand(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let parent = self.next;
        self.key.copy_from_slice(self.rows.key(parent));
        self.cells.iter_mut().enumerate().for_each(|(at, held)| *held = cell(&self.key, at));
        let lost = self.standard && is_jammed(&self.cells);
        for step in self.rules.moves(if lost { &[] } else { &self.cells }) {
            toggle(&mut self.key, step);
            let child = self.rows.insert(&self.key, budget)?;
            if child == self.parents.len() {
                budget.reserve(&mut self.parents, 1)?;
                self.parents.push(parent as u32);
                self.found = self.found.or(self.key.iter().eq(&self.goal).then_some(child));
            }
            if !self.ways.is_empty() && child >= self.next_layer {
                budget.reserve(&mut self.ways, 1)?;
                self.ways.resize(self.parents.len(), 0);
                self.ways[child] = self.ways[child].saturating_add(self.ways[parent]);
            }
            toggle(&mut self.key, step);
        }
        self.next += 1;
        if self.next == self.next_layer {
            (self.depth, self.next_layer) = (self.depth + 1, self.rows.len());
        }
        Ok(())
    }
}

/// Whether the row has `A`, then `AB` once or more, then `B`. None of those can ever move again.
/// The left edge is as good as the first, and the right edge as the last.
fn is_jammed(cells: &[Option<Side>]) -> bool {
    const A: Option<Side> = Some(Side::A);
    const B: Option<Side> = Some(Side::B);
    (0..cells.len()).filter(|&at| at == 0 || cells[at - 1] == A).any(|at| {
        let pairs = cells[at..].as_chunks().0.iter().take_while(|&&pair| pair == [A, B]).count();
        pairs > 0 && cells.get(at + 2 * pairs).is_none_or(|&after| after == B)
    })
}

fn pack(
    cells: impl Iterator<Item = Option<Side>>,
    width: usize,
    budget: &mut Budget,
) -> Result<Vec<u32>, OutOfMemory> {
    let mut key = budget.filled(width, 0)?;
    cells.enumerate().for_each(|(at, cell)| flip(&mut key, at, rank(cell)));
    Ok(key)
}

fn cell(key: &[u32], at: usize) -> Option<Side> {
    BY_RANK[(key[at / CELLS_PER_WORD] >> (at % CELLS_PER_WORD * 2)) as usize & 3]
}

fn flip(key: &mut [u32], at: usize, bits: usize) {
    key[at / CELLS_PER_WORD] ^= (bits as u32) << (at % CELLS_PER_WORD * 2);
}

/// Plays a move, or takes it back.
fn toggle(key: &mut [u32], step: ExchangeMove) {
    for at in [step.from(), step.to()] {
        flip(key, at, rank(Some(step.side())) ^ rank(None));
    }
}
