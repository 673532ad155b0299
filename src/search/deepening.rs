//! Iterative deepening under a lower bound, in slices. Where the bound is close, it goes straight
//! to a goal that is beyond any breadth-first search.

use alloc::vec::Vec;

use super::seen::hash;
use super::{Budget, OutOfMemory, Space};

/// The most words that the cache of tried states takes.
const CACHE_WORDS: usize = 1 << 18;

/// Both `stack` and `cache` hold states, each after the moves that may still follow it.
#[derive(Debug)]
pub(crate) struct Deepening {
    budget: Budget,
    /// No solution is shorter than this, and this is the length being tried.
    length: usize,
    /// The states from the start to the one that was tried last.
    way: Vec<u64>,
    stack: Vec<u64>,
    /// Some of the states that were tried, by hash. It spares work, and may forget.
    cache: Vec<u64>,
}

impl Deepening {
    /// No solution may be shorter than `at_least`.
    pub(crate) fn new(
        start: &[u64],
        at_least: usize,
        mut budget: Budget,
    ) -> Result<Self, OutOfMemory> {
        let entries = (CACHE_WORDS.min(budget.left() / 32) / (1 + start.len())).max(1);
        let cache = budget.filled(entries * (1 + start.len()), 0)?;
        let (mut way, mut stack) = (budget.vec(start.len())?, budget.vec(1 + start.len())?);
        way.extend(start);
        stack.push(at_least as u64);
        stack.extend(start);
        Ok(Self { budget, length: at_least, way, stack, cache })
    }

    pub(crate) fn at_least(&self) -> usize {
        self.length
    }

    /// Tries one state, and returns whether it is a goal. `bound` is 0 for goals and only for them.
    pub(crate) fn step<S: Space>(
        &mut self,
        space: &mut S,
        bound: impl FnOnce(&mut S, &[u64]) -> usize,
    ) -> Result<bool, OutOfMemory> {
        let Self { budget, way, stack, cache, .. } = self;
        let words = space.words();
        if stack.is_empty() {
            self.length += 1;
            stack.push(self.length as u64);
            stack.extend(&way[..words]);
        }
        let top = stack.len() - (1 + words);
        let (left, state) = (stack[top], &stack[top + 1..]);
        let slot = (hash(state) >> 32) as usize % (cache.len() / (1 + words));
        let cached = &mut cache[slot * (1 + words)..][..1 + words];
        let tried = cached[0] >= left.max(1) && cached[1..] == *state;
        let Some(needs) = (!tried).then(|| bound(space, state)).filter(|&n| n as u64 <= left)
        else {
            stack.truncate(top);
            return Ok(false);
        };
        cached.copy_from_slice(&stack[top..]);
        way.truncate((self.length - left as usize) * words);
        budget.reserve(way, words)?;
        way.extend(stack.drain(top..).skip(1));
        let mut stored = Ok(());
        if needs > 0 {
            space.successors(&way[way.len() - words..], |next| {
                stored = stored.and_then(|()| budget.reserve(stack, 1 + words));
                if stored.is_ok() {
                    stack.push(left - 1);
                    stack.extend(next);
                }
            });
        }
        stored.map(|()| needs == 0)
    }

    /// The states from the start to the goal that [`step`](Self::step) found.
    pub(crate) fn into_way(self) -> Vec<u64> {
        self.way
    }
}
