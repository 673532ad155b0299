//! Pictures of solutions: an [`animation`] to watch, and a [`sheet`] to print.
//!
//! Each is one SVG document with no script and no outside resource. It is written as it is
//! displayed, so it can stream to a file.
//!
//! ```
//! use huarongdao::{KlotskiBoard, Labelled, solve_min_moves, svg};
//!
//! let text = "张曹曹赵/张曹曹赵/马关关黄/马卒卒黄/卒..卒";
//! let Labelled { board, labels } = text.parse::<Labelled<KlotskiBoard>>()?;
//! let picture = svg::animation(&solve_min_moves(&board)?, &labels)?.to_string();
//! assert!(picture.starts_with("<svg") && picture.contains(">曹<"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animate;
mod label;
mod paint;
mod print;
mod scene;

use core::fmt::{self, Display};

use thiserror::Error;

use crate::{Labels, Solution};

/// A board whose solutions can be drawn. Every board of this crate is one.
pub trait Drawable: scene::Stage {}

impl<B: scene::Stage> Drawable for B {}

/// Why a solution is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("too large to draw: {count} {what}, and the limit is {limit}")]
pub struct TooLarge {
    what: &'static str,
    count: usize,
    limit: usize,
}

fn at_most(limit: usize, what: &'static str, count: usize) -> Result<(), TooLarge> {
    (count <= limit).ok_or(TooLarge { what, count, limit })
}

/// The pieces moving along their paths above a move counter, in an endless loop.
///
/// # Errors
/// If there are more than 20,000 moves, or an exchange row has more than 1,024 cells.
pub fn animation<B: Drawable>(
    solution: &Solution<B>,
    labels: &Labels,
) -> Result<impl Display + use<B>, TooLarge> {
    let scene = scene::Scene::of(solution, labels)?;
    Ok(fmt::from_fn(move |f| animate::write(&scene, f)))
}

/// The board before each move, with an arrow for that move, and then at the end, on A4 pages.
///
/// # Errors
/// As [`animation`], and if all those boards together have more than 250,000 pieces.
pub fn sheet<B: Drawable>(
    solution: &Solution<B>,
    labels: &Labels,
) -> Result<impl Display + use<B>, TooLarge> {
    let scene = scene::Scene::of(solution, labels)?;
    at_most(250_000, "pieces on one sheet", (solution.len() + 1) * scene.pieces.len())?;
    Ok(fmt::from_fn(move |f| print::write(&scene, f)))
}
