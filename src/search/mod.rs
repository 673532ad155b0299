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
