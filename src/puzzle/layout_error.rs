use alloc::string::String;

use thiserror::Error;

use super::Cell;

/// Why some input is not a valid layout or goal. Messages count rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum LayoutError {
    /// There is nothing to read.
    #[error("the input is empty")]
    Empty,
    /// A row is longer or shorter than the others.
    #[error("row {} has {cells} cells, {expected} expected", row + 1)]
    RowLength { row: usize, cells: usize, expected: usize },
    /// A side is longer than [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[error("{columns} columns by {rows} rows; the limit is {0} by {0}", super::Grid::MAX_SIDE)]
    TooLarge { columns: usize, rows: usize },
    /// A Huarong Dao layout has another size than 4 by 5.
    #[error("{columns} columns by {rows} rows; 4 by 5 expected")]
    Size { columns: usize, rows: usize },
    /// A Huarong Dao layout has a wall.
    #[error("a wall at {at}; a Huarong Dao layout has none")]
    Wall { at: Cell },
    /// A piece of a Huarong Dao layout is not 1x1, 1x2, 2x1 or 2x2.
    #[error("piece {piece}, at {at}, has no legal shape")]
    Shape { piece: String, at: Cell },
    /// One name stands for two separate pieces.
    #[error("{piece} is at {first} and again at {again}")]
    Split { piece: String, first: Cell, again: Cell },
    /// A Huarong Dao layout has no 2x2.
    #[error("no 2x2 piece")]
    NoSquare,
    /// A Huarong Dao layout has more than one 2x2.
    #[error("a second 2x2 piece, at {at}")]
    SecondSquare { at: Cell },
    /// No layout has this [state code](crate::KlotskiBoard::code).
    #[error("{code:#x} is not the state code of a layout")]
    StateCode { code: u64 },
    /// The goal has another size than the layout.
    #[error("the goal is {} columns by {} rows, the layout {} by {}", goal.0, goal.1, layout.0, layout.1)]
    GoalSize { goal: (usize, usize), layout: (usize, usize) },
    /// The goal shows no piece.
    #[error("the goal shows no piece")]
    EmptyGoal,
    /// The goal shows a piece that the layout lacks.
    #[error("the goal names piece {piece}, which is not in the layout")]
    GoalPiece { piece: String },
    /// The goal shows a piece in another shape than the layout does.
    #[error("piece {piece}, at {at} of the goal, has another shape in the layout")]
    GoalShape { piece: String, at: Cell },
    /// The goal and the layout disagree about a wall.
    #[error("the goal and the layout disagree about a wall at {at}")]
    GoalWall { at: Cell },
    /// A door is off the board, on a wall, or under a piece that may not enter it.
    #[error("the door at {at} must be on an empty cell or under a piece of the goal")]
    Door { at: Cell },
}
