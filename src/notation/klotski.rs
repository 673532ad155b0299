//! The 4x5 board as text and as shape digits.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::legend::DIGIT_LEGENDS;
use super::readings::Rules;
use super::sliding::Sections;
use super::table::{Expected, Table};
use super::tokens::tidy;
use super::{Labelled, Labels, Legend, codes};
use crate::klotski::cells::Cells;
use crate::{Cell, GridBoard, KlotskiBoard, Layout, LayoutError, Solution, SolveError, Tile};

impl Labelled<KlotskiBoard> {
    /// Reads a 4x5 layout by `legend`, or without one in the only way that is valid.
    ///
    /// # Errors
    /// If the text is no layout, or could be either of two.
    pub fn read(text: &str, legend: Option<&Legend>) -> Result<Self, LayoutError> {
        Self::read_tidy(Sections::layout_only(&tidy(text)?)?, legend, true)
    }

    pub(super) fn read_tidy(
        text: &str,
        legend: Option<&Legend>,
        notes_below: bool,
    ) -> Result<Self, LayoutError> {
        let table = Table::find(text, Expected { size: Some((4, 5)), notes_below })?;
        let word = || table.cells.concat();
        let board = match (legend.map(|legend| legend.code), table.size()) {
            (Some(Some(code)), _) => code.read(&word())?,
            (_, (4, 5)) => {
                // A title as long as a row must not stand in for a missing one, nor a row be
                // printed so that it looks like a title.
                let has_word = table.starts_with_word();
                if has_word && legend.is_none() && text.lines().count() > 4 {
                    return Err(LayoutError::Size { columns: 4, rows: 4 });
                }
                let reading = table.read(legend, Rules::Klotski)?;
                let may_keep =
                    |c: char| c.is_ascii_uppercase() || c.is_ascii_lowercase() && !has_word;
                let (grid, labels) = table.named(&reading, may_keep);
                let mut board = reading.board.expect("these rules give a board");
                for (cell, tile) in grid.tiles() {
                    if let Tile::Piece(letter) = tile {
                        *board.letter_mut(Cells::at(cell)) = letter as u8;
                    }
                }
                return Ok(Self { board, labels });
            }
            (None, (_, 1)) if table.is_word && word().chars().all(char::is_alphanumeric) => {
                codes::read_word(&word())?
            }
            (_, (columns, rows)) => return Err(LayoutError::Size { columns, rows }),
        };
        Ok(Self { board, labels: Labels::default() })
    }
}

impl FromStr for Labelled<KlotskiBoard> {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        Self::read(text, None)
    }
}

/// As [`Labels::show`].
impl fmt::Display for Labelled<KlotskiBoard> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.labels.show(&self.board.grid()).fmt(f)
    }
}

/// Reads a symbol for each piece, shape digits or a share code, however they are laid out.
///
/// Only labels that are ASCII letters are kept. [`Labelled`] keeps the others, and takes a legend.
impl FromStr for KlotskiBoard {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        Ok(text.parse::<Labelled<Self>>()?.board)
    }
}

/// A letter for each piece and a row a line, or with `{:#}` the rows joined by `/`.
impl fmt::Display for KlotskiBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid().fmt(f)
    }
}

impl fmt::Debug for KlotskiBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl KlotskiBoard {
    /// The shape digit of each cell: 0 empty, 1 soldier, 2 vertical, 3 horizontal, 4 the 2x2.
    pub fn digits(&self) -> [[u8; 4]; 5] {
        let digit = |row, column| {
            self.piece_at(Cell::new(row, column)).map_or(0, |(_, shape)| shape as u8 + 1)
        };
        [0, 1, 2, 3, 4].map(|row| [0, 1, 2, 3].map(|column| digit(row, column)))
    }
}

/// Reads [shape digits](KlotskiBoard::digits) in reading order.
impl TryFrom<[u8; 20]> for KlotskiBoard {
    type Error = LayoutError;

    fn try_from(digits: [u8; 20]) -> Result<Self, LayoutError> {
        let symbols: Vec<String> = digits.iter().map(u8::to_string).collect();
        let table =
            Table { width: 4, cells: symbols.iter().map(String::as_str).collect(), is_word: false };
        let reading = table.read_as(&DIGIT_LEGENDS[0], Rules::Klotski)?;
        Ok(reading.board.expect("these rules give a board"))
    }
}

/// Reads [shape digits](KlotskiBoard::digits), a row at a time.
impl TryFrom<[[u8; 4]; 5]> for KlotskiBoard {
    type Error = LayoutError;

    fn try_from(rows: [[u8; 4]; 5]) -> Result<Self, LayoutError> {
        Self::try_from(core::array::from_fn::<_, 20, _>(|index| rows[index / 4][index % 4]))
    }
}

macro_rules! layouts {
    ($($type:ty: $read:expr;)*) => {$(
        impl Layout for $type {
            type Board = KlotskiBoard;

            fn solve_min_moves(&self) -> Result<Solution<KlotskiBoard>, SolveError> {
                let read: fn(&Self) -> Result<KlotskiBoard, LayoutError> = $read;
                read(self)?.solve_min_moves()
            }
        }
    )*};
}

layouts! {
    str: str::parse;
    [u8; 20]: |&digits| digits.try_into();
    [[u8; 4]; 5]: |&digits| digits.try_into();
}
