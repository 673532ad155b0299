use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::mem;

use super::planner::Plan;
use super::terraces::Turn;
use super::{ExchangeMove, Side};

/// The moves of a shortest solution, made one at a time. See [`ExchangeSolver::moves`].
///
/// [`ExchangeSolver::moves`]: crate::ExchangeSolver::moves
#[derive(Clone, Debug)]
pub struct ExchangeMoves {
    run: Run,
    /// The moves after those of `run`.
    later: u64,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// The plan's detours are last to first.
    Plan { plan: Plan, depth: u64 },
    /// Last to first.
    List(Vec<ExchangeMove>),
}

/// Like moves, each `stride` cells to the right of the one before.
#[derive(Clone, Copy, Debug)]
struct Run {
    next: ExchangeMove,
    stride: i32,
    count: u32,
}

impl ExchangeMoves {
    pub(super) fn of_plan(mut plan: Plan, length: u64) -> Self {
        plan.detours.reverse();
        Self::new(Source::Plan { plan, depth: 0 }, length)
    }

    pub(super) fn of_list(last_to_first: Vec<ExchangeMove>) -> Self {
        let length = last_to_first.len() as u64;
        Self::new(Source::List(last_to_first), length)
    }

    fn new(source: Source, later: u64) -> Self {
        let run = Run { next: ExchangeMove::new(Side::A, 0, 0), stride: 0, count: 0 };
        Self { run, later, source }
    }

    /// The number of moves still to come.
    pub fn remaining(&self) -> u64 {
        self.later + u64::from(self.run.count)
    }

    /// Passes over all moves but the last `count`, a run at a time.
    pub(super) fn keep_last(&mut self, count: u64) {
        while self.later > count && self.next_run().is_some() {}
        self.run.skip(self.remaining().saturating_sub(count) as u32);
    }

    #[inline]
    fn next_run(&mut self) -> Option<()> {
        self.run = self.source.next_run()?;
        self.later -= u64::from(self.run.count);
        Some(())
    }
}

impl Run {
    #[inline]
    fn skip(&mut self, moves: u32) {
        self.next = self.next.shifted(self.stride * moves.cast_signed());
        self.count -= moves;
    }
}

impl Source {
    fn next_run(&mut self) -> Option<Run> {
        let (Plan { descent, detours }, depth) = match self {
            Self::List(moves) => return Some(Run { next: moves.pop()?, stride: 0, count: 1 }),
            Self::Plan { plan, depth } => (plan, depth),
        };
        let mut waiting = 0;
        loop {
            let at = mem::replace(depth, *depth + 1);
            let nth = detours.pop_if(|detour| detour.depth == at).map_or(0, |detour| detour.nth);
            let to = descent.option(nth)?;
            let Turn { gap, sweeping, .. } = descent.turn;
            let from = descent.places[gap as usize];
            descent.play(to);
            let cell = (from + gap) as usize;
            let (side, piece, stride, count) = match (sweeping, to > from) {
                _ if to == from => continue,
                (true, true) => (Side::B, cell + 2, 2, (to - from) / 2),
                (true, false) => (Side::A, cell - 2, -2, (from - to) / 2),
                (false, false) => (Side::A, cell - 1, 0, 1),
                // Gaps side by side drop right together, as one B steps through them all.
                (false, true) if descent.places.get(gap as usize + 1) == Some(&from) => {
                    waiting += 1;
                    continue;
                }
                (false, true) => (Side::B, cell + 1, -1, waiting + 1),
            };
            return Some(Run { next: ExchangeMove::new(side, piece, cell), stride, count });
        }
    }
}

impl Iterator for ExchangeMoves {
    type Item = ExchangeMove;

    #[inline]
    fn next(&mut self) -> Option<ExchangeMove> {
        if self.run.count == 0 {
            self.next_run()?;
        }
        let step = self.run.next;
        self.run.skip(1);
        Some(step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining()).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for ExchangeMoves {}
