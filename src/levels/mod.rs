//! The whole space of 4x5 layouts: numbering it, measuring it and drawing levels from it.

mod census;
mod error;
mod frames;
mod generator;
mod layouts;
mod patterns;
mod piece_set;
mod random;
mod soldiers;
mod tracks;
mod wave;

pub use census::Census;
pub use error::LevelError;
pub use generator::Generator;
pub use layouts::Layouts;
pub use piece_set::PieceSet;
