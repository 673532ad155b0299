//! Gives iterative deepening its turn beside the breadth-first search, for as long as it is ahead.
//!
//! On an open board the lower bound is close and the layers are vast. On a crowded one the layers
//! soon pass the bound, and the dive never starts or is dropped.

use alloc::vec::Vec;

use super::SlidingSpace;
use super::bound::Bound;
use crate::search::{Budget, Deepening, OutOfMemory};

/// A search that has stored fewer states than this needs no help.
const FIRST_TURN: u64 = 1 << 14;

#[derive(Debug)]
pub(super) struct Dive {
    stage: Stage,
    /// The states that it has tried, and that it may have tried by the end of this turn.
    pub(super) tried: u64,
    allowed: u64,
    /// What it has proven.
    pub(super) at_least: usize,
}

#[derive(Debug)]
enum Stage {
    Waiting(Budget),
    Running(Deepening, Bound),
    Solved(Vec<u64>),
    Dropped,
}

impl Dive {
    /// Sets aside a share of `budget`, unless that is tight.
    pub(super) fn new(budget: &mut Budget) -> Self {
        let share = (budget.left() / 16).min(64 << 20);
        if share < 64 << 10 || budget.take(share).is_err() {
            return Self::never();
        }
        Self { stage: Stage::Waiting(Budget::new(share)), ..Self::never() }
    }

    pub(super) fn never() -> Self {
        Self { stage: Stage::Dropped, tried: 0, allowed: 0, at_least: 0 }
    }

    pub(super) fn is_dropped(&self) -> bool {
        matches!(self.stage, Stage::Dropped)
    }

    pub(super) fn is_solved(&self) -> bool {
        matches!(self.stage, Stage::Solved(_))
    }

    pub(super) fn has_turn(&self) -> bool {
        matches!(self.stage, Stage::Running(..)) && self.tried < self.allowed
    }

    /// Begins a turn of a try for each state that the other search has `stored`, or drops out if
    /// that has `proven` more.
    pub(super) fn offer_turn(
        &mut self,
        space: &mut SlidingSpace,
        start: &[u64],
        stored: u64,
        proven: usize,
    ) {
        if stored < FIRST_TURN {
            return;
        }
        if let Stage::Waiting(budget) = &self.stage {
            self.stage = begin(space, start, proven, budget.clone()).unwrap_or(Stage::Dropped);
        }
        match &self.stage {
            Stage::Running(deepening, _) if deepening.at_least() >= proven => self.allowed = stored,
            _ => self.stage = Stage::Dropped,
        }
    }

    pub(super) fn step(&mut self, space: &mut SlidingSpace) {
        let Stage::Running(deepening, bound) = &mut self.stage else { return };
        let found = deepening.step(space, |space, state| space.bound_of(state, bound));
        (self.tried, self.at_least) = (self.tried + 1, deepening.at_least());
        if found != Ok(false)
            && let Stage::Running(deepening, _) =
                core::mem::replace(&mut self.stage, Stage::Dropped)
            && found.is_ok()
        {
            self.stage = Stage::Solved(deepening.into_way());
        }
    }

    pub(super) fn into_way(self) -> Option<Vec<u64>> {
        if let Stage::Solved(way) = self.stage { Some(way) } else { None }
    }
}

fn begin(
    space: &mut SlidingSpace,
    start: &[u64],
    proven: usize,
    mut budget: Budget,
) -> Result<Stage, OutOfMemory> {
    let mut bound = space.bound(&mut budget)?;
    let at_least = space.bound_of(start, &mut bound);
    if at_least < proven {
        return Ok(Stage::Dropped);
    }
    Ok(Stage::Running(Deepening::new(start, at_least, budget)?, bound))
}
