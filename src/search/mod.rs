//! Searches that know nothing of any one puzzle.

mod breadth_first;
mod budget;
mod deepening;
mod layers;
mod seen;
mod space;

pub(crate) use breadth_first::BreadthFirst;
pub(crate) use budget::{Budget, OutOfMemory};
pub(crate) use deepening::Deepening;
pub(crate) use seen::hash;
pub(crate) use space::{Chain, NO_HINT, Space};

use fearless_simd::Level;

/// The widest vectors that this CPU has or, without `std`, that the target promises.
pub(crate) fn best_instructions() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
