//! Searches that know nothing of any one puzzle.

mod budget;

pub(crate) use budget::{Budget, OutOfMemory};
