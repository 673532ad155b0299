//! Shortest solutions of sliding puzzles.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod analysis;
mod exchange;
mod klotski;
mod levels;
mod notation;
mod puzzle;
mod search;
mod sliding;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "svg")]
pub mod svg;

pub use analysis::{Analysis, Edge, HintError, Origin};
pub use exchange::*;
pub use klotski::*;
pub use levels::*;
pub use notation::*;
pub use puzzle::*;
pub use search::*;
pub use sliding::*;
