//! Boards as text.

mod row;

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Grid, GridBoard, KlotskiBoard, Layout, LayoutError, Solution, SolveError, Tile};

impl FromStr for Grid {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let rows: Vec<&str> = text.trim().split(['/', '\n']).collect();
        let tiles = rows.iter().flat_map(|row| row.chars()).map(|symbol| match symbol {
            '.' => Tile::Empty,
            '#' => Tile::Wall,
            name => Tile::Piece(name),
        });
        Self::new(rows[0].chars().count(), tiles.collect())
    }
}

/// A row a line, or with `{:#}` the rows joined by `/`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles() {
            if cell.column == 0 && cell.row > 0 {
                f.write_char(if f.alternate() { '/' } else { '\n' })?;
            }
            f.write_char(match tile {
                Tile::Empty => '.',
                Tile::Wall => '#',
                Tile::Piece(name) => name,
            })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl FromStr for KlotskiBoard {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        Self::try_from(&text.parse::<Grid>()?)
    }
}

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

impl Layout for str {
    type Board = KlotskiBoard;

    fn solve_min_moves(&self) -> Result<Solution<KlotskiBoard>, SolveError> {
        self.parse::<KlotskiBoard>()?.solve_min_moves()
    }
}
