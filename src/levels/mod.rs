//! The whole space of 4x5 layouts: numbering it, measuring it and drawing levels from it.

mod census;
mod cube;
mod error;
mod frames;
mod generator;
mod layouts;
mod piece_set;
mod tracks;
mod wave;

pub use census::Census;
pub use error::LevelError;
pub use generator::Generator;
pub use layouts::Layouts;
pub use piece_set::PieceSet;
