//! Rush Hour's 36-character string.

use alloc::vec::Vec;

use super::symbols::{is_empty, is_wall, only_char};
use super::table::{Expected, Table};
use super::tokens::{tidy, words};
use crate::{Cell, Grid, LayoutError, SlidingBoard, Tile};

impl SlidingBoard {
    /// Reads Rush Hour's 36 characters: `o` or `.` is empty, `x` a wall, and a letter a vehicle.
    /// All are on rails, and `A` must reach the right edge.
    ///
    /// ```
    /// use huarongdao::SlidingBoard;
    ///
    /// let board = SlidingBoard::from_rush("ooBoooooBoooAABooooooooooooooooxoooo")?;
    /// assert_eq!(format!("{:#}", board.goal()), "....../....../....AA/....../....../......");
    /// # Ok::<(), huarongdao::LayoutError>(())
    /// ```
    ///
    /// # Errors
    /// If there are not 36 cells, a vehicle is not a straight line, or `A` does not lie across.
    pub fn from_rush(text: &str) -> Result<Self, LayoutError> {
        let refuse = |reason| LayoutError::Rush { reason };
        let text = tidy(text)?;
        // Collections put numbers beside the board: `60 IBBxoo… 2332`.
        let words = Vec::from_iter(words(text.trim()).filter(|word| word.parse::<u64>().is_err()));
        let board = match words[..] {
            [word] if word.len() == 36 => word,
            _ => &text,
        };
        let table = Table::find(board, Expected { size: Some((6, 6)), notes_below: true })?;
        (table.size() == (6, 6)).ok_or(refuse("it must have 36 cells, 6 by 6"))?;
        let tiles = table.cells.iter().map(|&symbol| match symbol {
            _ if symbol == "o" || is_empty(symbol) => Ok(Tile::Empty),
            _ if symbol == "x" || is_wall(symbol) => Ok(Tile::Wall),
            _ => only_char(symbol)
                .filter(char::is_ascii_alphabetic)
                .map(Tile::Piece)
                .ok_or(refuse("a vehicle must be a letter")),
        });
        let layout = Grid::new(6, tiles.collect::<Result<_, _>>()?)?;
        for piece in layout.whole_pieces()? {
            let is_straight = piece.offsets().all(|(down, _)| down == 0)
                || piece.offsets().all(|(_, right)| right == 0);
            if !is_straight || piece.cells().len() < 2 {
                return Err(LayoutError::Shape { piece: piece.name().into(), at: piece.anchor() });
            }
        }
        let car = layout.piece('A').filter(|car| car.offsets().all(|(down, _)| down == 0));
        let car = car.ok_or(refuse("it must have a horizontal vehicle A"))?;
        let mut goal = layout.map(|_| Tile::Empty);
        for cell in car.cells_from(Cell::new(car.anchor().row, 6 - car.cells().len() as u8)) {
            goal.set(cell, Tile::Piece('A'));
        }
        Ok(Self::new(&layout, &goal)?.with_rails())
    }
}
