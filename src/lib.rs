//! Shortest solutions of sliding puzzles: Huarong Dao (Klotski), boards of any size and shape, and
//! the exchange puzzle `AAA.BBB`.
//!
//! ```
//! use huarongdao::{KlotskiBoard, solve_min_moves};
//!
//! let layout: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
//! let solution = solve_min_moves(&layout)?;
//! assert_eq!(solution.len(), 81);
//! for step in solution.moves() {
//!     println!("{} goes from {} to {}", step.piece(), step.from(), step.to());
//! }
//! # Ok::<(), huarongdao::SolveError>(())
//! ```
//!
//! [`solve_min_moves`] takes any board. For another [`Metric`], another goal or a memory limit, set
//! up the board's [`Solver`].
//!
//! | puzzle | [`Board`] | [`Solver`] |
//! |---|---|---|
//! | Huarong Dao, 4 wide and 5 tall | [`KlotskiBoard`] | [`KlotskiSolver`] |
//! | any size and shapes, Rush Hour among them | [`SlidingBoard`] | [`SlidingSolver`] |
//! | the exchange puzzle | [`ExchangeBoard`] | [`ExchangeSolver`], [`GreedySolver`] |
//!
//! - An [`Analysis`] gives instant hints from any position, and a [`Generator`] makes levels.
//! - A [`Search`] is a solve that runs in slices, for a game loop.
//! - [`Labelled`] reads a layout and keeps the caller's own names for its pieces.
//!
//! # Features
//!
//! The crate is `no_std` with `alloc`, and has no `unsafe` code.
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | the choice of vector instructions at run time |
//! | `serde` | `Serialize` and `Deserialize` for boards, moves and solutions |
//! | `svg` | the module `svg`: animations and printable sheets |
//! | `cli` | the binary `huarongdao` |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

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
pub use exchange::{
    ExchangeBoard, ExchangeMove, ExchangeMoves, ExchangeRules, ExchangeSearch, ExchangeSolver,
    GreedySolver, RowError, Side,
};
pub use klotski::{Buffers, KlotskiBoard, KlotskiSearch, KlotskiSolver, Shape};
pub use levels::{Census, Generator, Layouts, LevelError, PieceSet};
pub use notation::{Labelled, Labels, Legend, MAX_TEXT_LEN, parse_doors};
pub use puzzle::{
    Board, Cell, DEFAULT_MEMORY_LIMIT, Grid, GridBoard, Layout, LayoutError, Metric, Move,
    MoveError, Piece, Progress, Search, Solution, SolveError, Solver, Tile, solve_min_moves,
};
pub use sliding::{SlidingBoard, SlidingSearch, SlidingSolver};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/exchange.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/layouts.md")]
#[doc = include_str!("../docs/levels.md")]
#[doc = include_str!("../docs/sliding.md")]
#[doc = include_str!("../docs/solving.md")]
#[cfg_attr(feature = "serde", doc = include_str!("../docs/serde.md"))]
#[cfg_attr(feature = "svg", doc = include_str!("../docs/pictures.md"))]
struct Manual;
