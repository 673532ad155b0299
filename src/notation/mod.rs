//! Boards as text.
//!
//! Reading has three stages: `tokens` cuts lines into cells, `table` tells the rows of the grid
//! from the notes around them, and `readings` decides which cells make up each piece.

mod codes;
mod klotski;
mod labels;
mod legend;
mod readings;
mod row;
mod rush;
mod share;
mod sliding;
mod symbols;
mod table;
mod tokens;

pub use labels::{Labelled, Labels};
pub use legend::Legend;
pub use sliding::parse_doors;

/// The most bytes of text that are read as a layout, a goal or a puzzle: 1 MiB.
pub const MAX_TEXT_LEN: usize = 1 << 20;
