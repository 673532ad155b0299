//! The lists that a search works on, and one round of work on them.

use fearless_simd::dispatch;

use super::columns::Columns;
use super::entry::Entry;
use super::fans::Fans;
use super::visited::Visited;
use super::{Rules, passes};
use crate::klotski::position::Position;
use crate::search::{Budget, OutOfMemory};

/// Memory that one solve leaves for the next. See [`KlotskiSolver::solve_with`](crate::KlotskiSolver::solve_with).
///
/// It holds no results: a solution is the same with new buffers as with used ones.
#[derive(Debug, Default)]
pub struct Buffers {
    /// Fans whose children are in the current level, the next, and the one after.
    fans: [Fans; 3],
    /// Entries, and two columns for `Visited` to work in.
    children: Columns<4>,
    /// The entries that `Visited` let in.
    fresh: Columns<2>,
    /// Entries with the anchors of the pieces that are yet to be lifted.
    parents: Columns<3>,
    pub(super) visited: Visited,
}

/// How a round ended.
pub(super) enum Round {
    /// There is more to do, this many levels further on.
    More(usize),
    /// From here one move of the 2x2 reaches the target.
    Found(Position),
    Exhausted,
}

impl Buffers {
    /// Buffers that have allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the buffers, and returns the bytes of heap that they keep.
    pub(super) fn clear(&mut self) -> usize {
        let fans: usize = self.fans.iter_mut().map(Fans::clear).sum();
        let rest = self.children.clear() + self.fresh.clear() + self.parents.clear();
        fans + rest + self.visited.clear()
    }

    pub(super) fn add_source(
        &mut self,
        entry: Entry,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.children.push(entry.sets(), budget)
    }

    pub(super) fn round(
        &mut self,
        rules: &Rules,
        budget: &mut Budget,
    ) -> Result<Round, OutOfMemory> {
        let Self { fans, children, fresh, parents, visited } = self;
        let set = rules.instructions;
        dispatch!(set, simd => visited.admit(simd, children, fresh, budget))?;
        let last = dispatch!(set, simd => passes::lift(simd, rules, fresh, parents, fans, budget))?;
        if let Some(last) = last {
            return Ok(Round::Found(last));
        }
        fans.iter_mut().try_for_each(|fans| fans.tidy(budget))?;
        let Some(levels) = fans.iter().position(|fans| !fans.is_empty()) else {
            return Ok(Round::Exhausted);
        };
        for _ in 0..levels {
            fans.swap(0, 1);
            fans.swap(1, 2);
            visited.begin_level();
        }
        dispatch!(set, simd => passes::place(simd, rules, fans[0].newest(), children, budget))?;
        Ok(Round::More(levels))
    }
}
