//! A breadth-first search that runs in slices and sheds old layers when memory is short.
//!
//! Moves can be taken back, so a state's successors lie in the layer before it, its own or the next.
//! Only those three are needed to go on. The older ones serve to trace the way back from the goal,
//! and where they have been shed the search runs again as far as the gap.

use alloc::vec::Vec;

use super::seen::{Seen, hash};
use super::{Budget, Chain, NO_HINT, OutOfMemory, Space};
use crate::{Progress, SolveError};

/// Finds a shortest [`Chain`]: the same one, whatever the budget and the slices.
#[derive(Debug)]
pub(crate) struct BreadthFirst<S> {
    space: S,
    store: Store,
    stage: Stage,
    /// The depth of the layer that `cursor` is in.
    depth: usize,
    /// The next state to expand.
    cursor: u64,
    /// The start, and then room for a copy of the state being expanded.
    scratch: Vec<u64>,
    /// Once the goal is found, room for the whole way. It fills from the end.
    way: Vec<u64>,
    /// The depth of the earliest state of `way` that is known.
    traced: usize,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Starting,
    Expanding,
    Tracing,
    Solved,
    Exhausted,
    OutOfMemory,
}

/// The layers, end to end.
#[derive(Debug)]
struct Store {
    budget: Budget,
    seen: Seen,
    /// Where each layer that is still whole begins. The last is the one being filled.
    starts: Vec<u64>,
}

impl Store {
    fn end(&self) -> u64 {
        self.seen.places().end
    }

    #[inline(always)]
    fn insert(&mut self, state: &[u64], hint: u64) -> Result<(), OutOfMemory> {
        if self.seen.is_full() {
            self.make_room(state.len())?;
        }
        self.seen.insert(state, hint, &mut self.budget)
    }

    #[cold]
    fn make_room(&mut self, words: usize) -> Result<(), OutOfMemory> {
        let live = self.starts[self.starts.len().saturating_sub(3)];
        let room = self.seen.reindex(live, words, &mut self.budget);
        self.starts.retain(|&start| start >= self.seen.places().start);
        room
    }

    fn begin_layer(&mut self) -> Result<(), OutOfMemory> {
        // Growing here takes from what the index had set aside, so the next insertion plans afresh.
        if self.starts.len() == self.starts.capacity() {
            self.seen.drop_index(&mut self.budget);
            self.budget.reserve(&mut self.starts, 16)?;
        }
        self.starts.push(self.end());
        Ok(())
    }

    fn clear(&mut self) {
        self.seen.clear(&mut self.budget);
        self.budget.free(core::mem::take(&mut self.starts));
    }
}

impl<S: Space> BreadthFirst<S> {
    pub(crate) fn new(space: S, start: &[u64], mut budget: Budget) -> Self {
        let (scratch, stage) = match budget.vec(2 * start.len()) {
            Ok(mut scratch) => {
                scratch.extend(start.iter().chain(start));
                (scratch, Stage::Starting)
            }
            Err(OutOfMemory) => (Vec::new(), Stage::OutOfMemory),
        };
        let store = Store { budget, seen: Seen::new(S::HINTS), starts: Vec::new() };
        let (way, progress) = (Vec::new(), Progress::default());
        Self { space, store, stage, depth: 0, cursor: 0, scratch, way, traced: 0, progress }
    }

    /// As [`Search::advance`](crate::Search::advance).
    pub(crate) fn advance(&mut self, positions: usize) -> Progress {
        let until = self.progress.positions.saturating_add(positions.max(1) as u64);
        loop {
            let next = match self.stage {
                Stage::Solved | Stage::Exhausted | Stage::OutOfMemory => {
                    return Progress { done: true, ..self.progress };
                }
                _ if self.progress.positions >= until => return self.progress,
                Stage::Starting => self.start(),
                Stage::Expanding => self.expand(until),
                Stage::Tracing => self.trace(),
            };
            self.stage = next.unwrap_or(Stage::OutOfMemory);
        }
    }

    /// Runs what is left of the search, and hands back the space with the way through it.
    pub(crate) fn finish(mut self) -> Result<(S, Chain), SolveError> {
        while !self.advance(usize::MAX).done {}
        self.store.clear();
        self.store.budget.free(self.scratch);
        match self.stage {
            Stage::Solved => {
                Ok((self.space, Chain { states: self.way, budget: self.store.budget }))
            }
            Stage::Exhausted => Err(SolveError::Unsolvable),
            _ => Err(SolveError::MemoryLimit { at_least: self.progress.at_least }),
        }
    }

    fn start(&mut self) -> Result<Stage, OutOfMemory> {
        let start = &self.scratch[..self.space.words()];
        self.store.clear();
        self.store.begin_layer()?;
        self.store.insert(start, NO_HINT)?;
        (self.depth, self.cursor) = (0, 0);
        if self.way.is_empty() && self.space.is_goal(start) {
            return self.found(0, 0);
        }
        self.progress.at_least = self.progress.at_least.max(1);
        self.store.begin_layer().map(|()| Stage::Expanding)
    }

    /// Expands states until the layer ends or `until` positions have been visited.
    fn expand(&mut self, until: u64) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        let layer_end = self.store.starts[self.store.starts.len() - 1];
        // A later run stops with the layer that the way needs next.
        if !self.way.is_empty() && self.depth + 1 == self.traced {
            return Ok(Stage::Tracing);
        }
        while self.cursor != layer_end {
            if self.progress.positions >= until {
                return Ok(Stage::Expanding);
            }
            let state = &mut self.scratch[words..][..words];
            state.copy_from_slice(self.store.seen.get(self.cursor, words));
            let (mut fresh, mut stored) = (self.store.end(), Ok(()));
            let hint = self.store.seen.take_hint(self.cursor, &mut self.store.budget);
            self.space.expand(
                state,
                hint,
                #[inline(always)]
                |next, hint| {
                    stored = stored.and_then(|()| self.store.insert(next, hint));
                },
            );
            while self.way.is_empty() && fresh != self.store.end() {
                if self.space.is_goal(self.store.seen.get(fresh, words)) {
                    return self.found(fresh, self.depth + 1);
                }
                fresh += 1;
            }
            stored?;
            self.cursor += 1;
            self.progress.positions += 1;
        }
        if self.store.end() == layer_end {
            return Ok(Stage::Exhausted);
        }
        self.depth += 1;
        self.progress.at_least = self.progress.at_least.max(self.depth + 1);
        self.store.begin_layer().map(|()| Stage::Expanding)
    }

    fn found(&mut self, goal: u64, depth: usize) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        self.store.seen.drop_index(&mut self.store.budget);
        self.way = self.store.budget.vec((depth + 1) * words)?;
        self.way.resize(depth * words, 0);
        self.way.extend_from_slice(self.store.seen.get(goal, words));
        self.traced = depth;
        Ok(Stage::Tracing)
    }

    /// Adds one state to the way: the first of the layer before that is one move away.
    fn trace(&mut self) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        let (1.., &[.., first, end]) = (self.traced, &self.store.starts[..]) else {
            return Ok(if self.traced == 0 { Stage::Solved } else { Stage::Starting });
        };
        let (earlier, later) = self.way.split_at_mut(self.traced * words);
        let later = &later[..words];
        // One bit for each neighbour's hash rules out nearly all of the layer.
        let bit = |state: &[u64]| (hash(state) as usize % 64, 1 << (hash(state) >> 58));
        let mut sieve = [0_u64; 64];
        self.space.successors(later, |next| sieve[bit(next).0] |= bit(next).1);
        let parent = (first..end).map(|place| self.store.seen.get(place, words)).find(|&state| {
            let mut is_parent = false;
            if sieve[bit(state).0] & bit(state).1 != 0 {
                self.space.successors(later, |next| is_parent |= next == state);
            }
            is_parent
        });
        self.traced -= 1;
        earlier[self.traced * words..].copy_from_slice(parent.expect("every move can be undone"));
        self.store.starts.pop();
        self.progress.positions += 1;
        Ok(Stage::Tracing)
    }
}
