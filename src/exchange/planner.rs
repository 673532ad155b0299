//! A depth-first search over the decisions of a [`Descent`].

use alloc::vec::Vec;
use core::mem;

use super::seen::Seen;
use super::terraces::{Descent, Turn};
use crate::search::{Budget, OutOfMemory};

/// A decision that is not the first option. Most plans have none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    /// The decisions before this one.
    pub(super) depth: u64,
    pub(super) nth: u32,
}

/// A whole solution in little memory: take the first option everywhere but at the detours.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) descent: Descent,
    pub(super) detours: Vec<Detour>,
}

#[derive(Debug)]
pub(super) struct Planner {
    descent: Descent,
    detours: Vec<Detour>,
    depth: u64,
    /// The option to try next.
    nth: u32,
    /// The latest turns with the place that each gap left, to take them back.
    trail: Vec<(Turn, u32)>,
    /// The most turns on the trail. It grows only when the search has to go back further.
    window: usize,
    dead_ends: Option<DeadEnds>,
}

/// The positions that are known not to get past `terrace`, the last on which a sweep has failed.
///
/// Only the gaps of that terrace matter to it, so the others are not recorded.
#[derive(Debug)]
struct DeadEnds {
    terrace: u32,
    seen: Seen,
    key: Vec<u32>,
}

impl Planner {
    pub(super) fn new(descent: Descent) -> Self {
        let (detours, trail) = (Vec::new(), Vec::new());
        Self { descent, detours, depth: 0, nth: 0, trail, window: 64, dead_ends: None }
    }

    pub(super) fn descent(&self) -> &Descent {
        &self.descent
    }

    /// Makes or takes back one decision. Returns whether the row is solvable, once that is known.
    #[inline]
    pub(super) fn step(&mut self, budget: &mut Budget) -> Result<Option<bool>, OutOfMemory> {
        if self.descent.terrace().is_none() {
            return Ok(Some(true));
        }
        let known_dead = self.nth == 0
            && self.dead_ends.as_mut().is_some_and(|dead| dead.contains(&self.descent));
        if !known_dead {
            if let Some(to) = self.descent.option(self.nth) {
                return self.play(to, budget).map(|()| None);
            }
            self.remember(budget)?;
        }
        Ok((!self.take_back(budget)).then_some(false))
    }

    pub(super) fn into_plan(mut self, budget: &mut Budget) -> Plan {
        self.forget(budget);
        budget.free(self.trail);
        self.descent.restart();
        Plan { descent: self.descent, detours: self.detours }
    }

    #[inline]
    fn play(&mut self, to: u32, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.nth > 0 {
            budget.reserve(&mut self.detours, 1)?;
            self.detours.push(Detour { depth: self.depth, nth: mem::take(&mut self.nth) });
        }
        if self.trail.len() == self.window {
            self.trail.drain(..self.window / 2);
        }
        budget.reserve(&mut self.trail, 1)?;
        let turn = self.descent.turn;
        self.trail.push((turn, self.descent.places[turn.gap as usize]));
        self.descent.play(to);
        self.depth += 1;
        Ok(())
    }

    /// Returns `false` if no earlier decision can help.
    fn take_back(&mut self, budget: &mut Budget) -> bool {
        let Some((turn, place)) = self.trail.pop() else {
            let forgotten = mem::take(&mut self.depth) > 0;
            self.forget(budget);
            self.descent.restart();
            self.detours.clear();
            (self.nth, self.window) = (0, self.window.saturating_mul(32));
            return forgotten;
        };
        self.descent.turn = turn;
        self.descent.places[turn.gap as usize] = place;
        self.depth -= 1;
        let taken = self.detours.pop_if(|detour| detour.depth == self.depth);
        self.nth = taken.map_or(0, |detour| detour.nth) + 1;
        // Other gaps than its own make no difference to the terrace that fails.
        let gaps = |dead: &DeadEnds| self.descent.terraces[dead.terrace as usize].gaps();
        self.dead_ends.as_ref().is_some_and(|dead| gaps(dead).contains(&(turn.gap as usize)))
    }

    /// Records the position as a dead end.
    fn remember(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let terrace = self.descent.turn.terrace;
        let gaps_of = |terrace| self.descent.terraces[terrace as usize].gaps();
        let gaps = gaps_of(terrace);
        if (self.dead_ends.as_ref())
            .is_some_and(|dead| dead.terrace < terrace && gaps_of(dead.terrace) != gaps)
        {
            self.forget(budget);
        }
        let dead = match &mut self.dead_ends {
            Some(dead) => dead,
            None => {
                let width = gaps.len() + 3;
                let (seen, key) = (Seen::new(width), budget.vec(width)?);
                self.dead_ends.insert(DeadEnds { terrace, seen, key })
            }
        };
        dead.terrace = dead.terrace.max(terrace);
        dead.look_at(&self.descent);
        dead.seen.insert(&dead.key, budget).map(drop)
    }

    fn forget(&mut self, budget: &mut Budget) {
        if let Some(DeadEnds { seen, key, .. }) = self.dead_ends.take() {
            seen.free(budget);
            budget.free(key);
        }
    }
}

impl DeadEnds {
    fn contains(&mut self, descent: &Descent) -> bool {
        descent.turn.terrace <= self.terrace && {
            self.look_at(descent);
            self.seen.contains(&self.key)
        }
    }

    fn look_at(&mut self, descent: &Descent) {
        let Turn { terrace, gap, sweeping, mark } = descent.turn;
        // While dropping, the mark only orders the options.
        let cleared = mark.filter(|_| sweeping).unwrap_or(u32::MAX);
        self.key.clear();
        self.key.extend([terrace, gap, cleared]);
        self.key.extend(&descent.places[descent.terraces[self.terrace as usize].gaps()]);
    }
}
