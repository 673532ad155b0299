//! A breadth-first search that runs in slices and sheds old layers when memory is short.
//!
//! Moves can be taken back, so a state's successors lie in the layer before it, its own or the next.
//! Only those three are needed to go on. The older ones serve to trace the way back from the goal,
//! and where they have been shed the search runs again as far as the gap.

use alloc::vec::Vec;

use super::layers::Layers;
use super::seen::{Seen, hash};
use super::{Budget, Chain, NO_HINT, OutOfMemory, Space};
use crate::{Progress, SolveError};

/// Finds a shortest [`Chain`]: the same one, whatever the budget and the slices.
#[derive(Debug)]
pub(crate) struct BreadthFirst<S> {
    space: S,
    layers: Layers,
    stage: Stage,
    /// The depth of the layer that `cursor` is in.
    depth: usize,
    /// The next state to expand.
    cursor: u64,
    /// The start, and then room for the states being expanded, their hints and their successors.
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

impl<S: Space> BreadthFirst<S> {
    pub(crate) fn new(space: S, start: &[u64], mut budget: Budget) -> Self {
        let successors = (budget.left() / 1024).clamp(1, 128_usize.div_ceil(start.len()));
        let len = start.len() + (space.batch_len() + successors) * (1 + start.len());
        let (scratch, stage) = match budget.filled(len, 0) {
            Ok(mut scratch) => {
                scratch[..start.len()].copy_from_slice(start);
                (scratch, Stage::Starting)
            }
            Err(OutOfMemory) => (Vec::new(), Stage::OutOfMemory),
        };
        let layers = Layers { budget, seen: Seen::new(S::HINTS), starts: Vec::new() };
        let (way, progress) = (Vec::new(), Progress::default());
        Self { space, layers, stage, depth: 0, cursor: 0, scratch, way, traced: 0, progress }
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
            self.stage = next.unwrap_or_else(|OutOfMemory| self.retreat());
        }
    }

    /// A heap may be smaller than the limit, or in fragments. Starts again on a lower limit.
    fn retreat(&mut self) -> Stage {
        if !self.layers.budget.refused {
            return Stage::OutOfMemory;
        }
        let unused = self.layers.budget.left();
        self.layers.clear();
        let limit = self.layers.budget.left();
        // What was refused may have been an index larger than all the rest.
        self.layers.budget = Budget::new((limit / 8 * 7).min((limit - unused).saturating_mul(3)));
        Stage::Starting
    }

    pub(crate) fn space(&mut self) -> &mut S {
        &mut self.space
    }

    /// How many states it has stored, shed ones included.
    pub(crate) fn stored(&self) -> u64 {
        self.layers.end()
    }

    /// Whether it has yet to meet a goal, and can go on.
    pub(crate) fn is_looking(&self) -> bool {
        self.way.is_empty() && matches!(self.stage, Stage::Starting | Stage::Expanding)
    }

    /// Gives up, and hands back the space and the memory.
    pub(crate) fn abandon(mut self) -> (S, Budget) {
        self.layers.clear();
        self.layers.budget.free(self.scratch);
        (self.space, self.layers.budget)
    }

    /// Runs what is left of the search, and hands back the space with the way through it.
    pub(crate) fn finish(mut self) -> Result<(S, Chain), SolveError> {
        while !self.advance(usize::MAX).done {}
        match self.stage {
            Stage::Solved => {
                let states = core::mem::take(&mut self.way);
                let (space, budget) = self.abandon();
                Ok((space, Chain { states, budget }))
            }
            Stage::Exhausted => Err(SolveError::Unsolvable),
            _ => Err(SolveError::MemoryLimit { at_least: self.progress.at_least }),
        }
    }

    fn start(&mut self) -> Result<Stage, OutOfMemory> {
        let start = &self.scratch[..self.space.words()];
        self.layers.clear();
        self.layers.begin_layer()?;
        self.layers.insert(start, NO_HINT)?;
        (self.depth, self.cursor) = (0, 0);
        if self.way.is_empty() && self.space.is_goal(start) {
            return self.found(0, 0);
        }
        self.progress.at_least = self.progress.at_least.max(1);
        self.layers.begin_layer().map(|()| Stage::Expanding)
    }

    /// Expands states until the layer ends or `until` positions have been visited.
    fn expand(&mut self, until: u64) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        let layer_end = self.layers.starts[self.layers.starts.len() - 1];
        // A later run stops with the layer that the way needs next.
        if !self.way.is_empty() && self.depth + 1 == self.traced {
            return Ok(Stage::Tracing);
        }
        let (mut fresh, batch_len) = (self.layers.end(), self.space.batch_len());
        while self.cursor < layer_end {
            let count = (layer_end - self.cursor).min(until - self.progress.positions);
            if count == 0 {
                return Ok(Stage::Expanding);
            }
            let stored = self.expand_batch(count.min(batch_len.max(32) as u64) as usize);
            while self.way.is_empty() && fresh < self.layers.end() {
                if self.space.is_goal(self.layers.seen.get(fresh, words)) {
                    return self.found(fresh, self.depth + 1);
                }
                fresh += 1;
            }
            stored?;
        }
        if self.layers.end() == layer_end {
            return Ok(Stage::Exhausted);
        }
        self.depth += 1;
        self.progress.at_least = self.progress.at_least.max(self.depth + 1);
        self.layers.begin_layer().map(|()| Stage::Expanding)
    }

    /// Stores the successors of the next `count` states, which it gathers to look up many at once.
    fn expand_batch(&mut self, count: usize) -> Result<(), OutOfMemory> {
        let Self { space, layers, cursor, .. } = self;
        let (words, batch_len) = (space.words(), space.batch_len());
        let (hints, rest) = self.scratch[words..].split_at_mut(batch_len);
        let (states, gathered) = rest.split_at_mut(batch_len * words);
        let (mut len, mut stored) = (0, Ok(()));
        for first in (0..count).step_by(batch_len) {
            let hints = &mut hints[..batch_len.min(count - first)];
            let states = &mut states[..hints.len() * words];
            for (hint, state) in hints.iter_mut().zip(states.chunks_exact_mut(words)) {
                state.copy_from_slice(layers.seen.get(*cursor, words));
                *hint = layers.seen.take_hint(*cursor, &mut layers.budget);
                *cursor += 1;
            }
            space.expand(
                states,
                hints,
                #[inline(always)]
                |next, hint| {
                    gathered[len] = hint;
                    gathered[len + 1..][..next.len()].copy_from_slice(next);
                    len += 1 + next.len();
                    if len == gathered.len() {
                        len = 0;
                        if stored.is_ok() {
                            stored = layers.extend(gathered, next.len());
                        }
                    }
                },
            );
        }
        self.progress.positions += count as u64;
        stored?;
        layers.extend(&gathered[..len], words)
    }

    fn found(&mut self, goal: u64, depth: usize) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        self.layers.seen.drop_index(&mut self.layers.budget);
        self.way = self.layers.budget.vec((depth + 1) * words)?;
        self.way.resize(depth * words, 0);
        self.way.extend_from_slice(self.layers.seen.get(goal, words));
        self.traced = depth;
        Ok(Stage::Tracing)
    }

    /// Adds one state to the way: the first of the layer before that is one move away.
    fn trace(&mut self) -> Result<Stage, OutOfMemory> {
        let words = self.space.words();
        let (1.., &[.., first, end]) = (self.traced, &self.layers.starts[..]) else {
            return Ok(if self.traced == 0 { Stage::Solved } else { Stage::Starting });
        };
        let (earlier, later) = self.way.split_at_mut(self.traced * words);
        let later = &later[..words];
        // One bit for each neighbour's hash rules out nearly all of the layer.
        let bit = |state: &[u64]| (hash(state) as usize % 64, 1 << (hash(state) >> 58));
        let mut sieve = [0_u64; 64];
        self.space.successors(later, |next| sieve[bit(next).0] |= bit(next).1);
        let parent = (first..end).map(|place| self.layers.seen.get(place, words)).find(|&state| {
            let mut is_parent = false;
            if sieve[bit(state).0] & bit(state).1 != 0 {
                self.space.successors(later, |next| is_parent |= next == state);
            }
            is_parent
        });
        self.traced -= 1;
        earlier[self.traced * words..].copy_from_slice(parent.expect("every move can be undone"));
        self.layers.starts.pop();
        self.progress.positions += 1;
        Ok(Stage::Tracing)
    }
}
