//! Searches that know nothing of any one puzzle.

mod breadth_first;
mod budget;
mod seen;
mod space;

pub(crate) use breadth_first::BreadthFirst;
pub(crate) use budget::{Budget, OutOfMemory};
pub(crate) use seen::hash;
pub(crate) use space::{Chain, NO_HINT, Space};
