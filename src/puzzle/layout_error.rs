use alloc::boxed::Box;
use alloc::format;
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
    /// The text is longer than [`MAX_TEXT_LEN`](crate::MAX_TEXT_LEN).
    #[error("the text is over the limit of {} bytes", crate::MAX_TEXT_LEN)]
    TooLong,
    /// The text has a control character, or the mark that a wrong decoding leaves.
    #[error("line {} has the character U+{:04X}; is the text in another encoding?", line + 1, u32::from(*character))]
    Character { character: char, line: usize },
    /// A row is longer or shorter than the others.
    #[error("row {} has {}, {expected} expected", row + 1, counted(*cells, "cell"))]
    RowLength { row: usize, cells: usize, expected: usize },
    /// A side is longer than [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[error("{0}; the limit is {1} by {1}", size(*columns, *rows), super::Grid::MAX_SIDE)]
    TooLarge { columns: usize, rows: usize },
    /// A Huarong Dao layout has another size than 4 by 5.
    #[error("{}", wrong_size(*columns, *rows))]
    Size { columns: usize, rows: usize },
    /// A single word is no layout. It may be a misspelt name.
    #[error("{word} is neither the 20 cells of a layout nor a share code")]
    Word { word: String },
    /// A valid code looks more like a word, a number or a lone row.
    #[error("{word} is not taken for a code; if it is one, state the legend {legend}")]
    UnlikelyCode { word: String, legend: &'static str },
    /// The text is not the code that it was said to be.
    #[error("{word} is not a valid {kind}")]
    ShareCode { word: String, kind: &'static str },
    /// The text reads as two different layouts. Each is given as its [`Legend`](crate::Legend) and
    /// its rows joined by `/`.
    #[error(
        "ambiguous: {} with the legend {}, but {} with the legend {}; state the legend that you mean",
        readings[0].1, readings[0].0, readings[1].1, readings[1].0
    )]
    Ambiguous { readings: Box<[(String, String); 2]> },
    /// Two soldiers side by side differ only in case, so they may be one piece.
    #[error(
        "{piece}, at {at}, touches the same letter in the other case; use one case, or state the legend pieces"
    )]
    Case { piece: String, at: Cell },
    /// A cell has punctuation that separates cells or frames a grid.
    #[error("`{symbol}`, at {at}, cannot be a cell; is a separator out of place?")]
    Stray { symbol: String, at: Cell },
    /// A legend gives a symbol for each shape, and this symbol is not among them.
    #[error("{symbol}, at {at}, is not in the legend")]
    Symbol { symbol: String, at: Cell },
    /// A [`Grid`](crate::Grid) by itself has no room for a label of several characters.
    #[error("{symbol}, at {at}, is longer than one character; read the board with its labels")]
    LongName { symbol: String, at: Cell },
    /// The text of a [`Legend`](crate::Legend) is not valid.
    #[error(
        "cannot read `{entry}` in the legend; write pieces, common-code, short-code, state-code, \
         or a list such as 1=soldier,2=vertical,3=horizontal,4=square,x=empty,W=wall with each \
         symbol once"
    )]
    Legend { entry: String },
    /// A layout was expected, and the text also has a goal or a rule.
    #[error(
        "the text is a whole puzzle, with a goal or rules of its own, where only a layout is expected"
    )]
    WholePuzzle,
    /// A line of a whole puzzle starts like a rule, and is not one.
    #[error(
        "cannot read `{line}`; a puzzle may have one `goal:` and its grid, `rails`, and `doors: ROW,COLUMN;ROW,COLUMN`"
    )]
    Rule { line: String },
    /// A list of doors is not valid.
    #[error("cannot read the door `{door}`; write ROW,COLUMN;ROW,COLUMN, counted from 0")]
    DoorList { door: String },
    /// The text is not a Rush Hour board.
    #[error("not a Rush Hour board: {reason}")]
    Rush { reason: &'static str },
    /// The text of the goal is not a grid.
    #[error("in the goal, {0}")]
    InGoal(Box<Self>),
    /// The goal shows a symbol that several pieces share.
    #[error(
        "{symbol} stands for several pieces; give the one that must arrive a symbol of its own"
    )]
    GoalShared { symbol: String },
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
    #[error("the goal is {}, the layout {} by {}", size(goal.0, goal.1), layout.0, layout.1)]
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

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn size(columns: usize, rows: usize) -> String {
    format!("{} by {}", counted(columns, "column"), counted(rows, "row"))
}

fn wrong_size(columns: usize, rows: usize) -> String {
    match columns {
        4 => format!("{}, 5 expected", counted(rows, "row")),
        _ => format!("{}; 4 by 5 expected", size(columns, rows)),
    }
}

impl LayoutError {
    /// This error, with the piece that it names called by its label.
    pub(crate) fn relabelled(mut self, label: impl Fn(char) -> String) -> Self {
        if let Self::Shape { piece, .. }
        | Self::Split { piece, .. }
        | Self::GoalShape { piece, .. } = &mut self
        {
            *piece = piece.chars().map(label).collect();
        }
        self
    }
}
