//! The exchange puzzle: `AAA.BBB` must become `BBB.AAA`. `docs/exchange.md` has the theory.

mod board;
mod breadth_first;
mod count;
mod greedy;
mod planner;
mod rules;
mod seen;
mod solver;
mod stream;
mod terraces;

use alloc::vec::Vec;

pub use board::{ExchangeBoard, RowError};
pub use greedy::GreedySolver;
pub use rules::{ExchangeMove, ExchangeRules, Side};
pub use solver::{ExchangeSearch, ExchangeSolver};
pub use stream::ExchangeMoves;

use crate::search::{Budget, OutOfMemory};

/// Gathers `items` into a vector of just their size.
fn collect<T>(
    items: impl Iterator<Item = T> + Clone,
    budget: &mut Budget,
) -> Result<Vec<T>, OutOfMemory> {
    let mut all = budget.vec(items.clone().count())?;
    all.extend(items);
    Ok(all)
}
