use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use smallvec::SmallVec;

use super::LayoutError;

/// A place on a board, counted from 0 at the top left. It prints counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above this one.
    pub row: u8,
    /// Columns to the left of this one.
    pub column: u8,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    pub(crate) fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }

    /// Past the top or left edge these wrap to cells that no grid has.
    pub(crate) fn neighbours(self) -> [Self; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| {
            Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {} column {}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A wall, which never moves.
    Wall,
    /// Part of the piece with this name.
    Piece(char),
}

/// A piece, where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    name: char,
    cells: SmallVec<Cell, 4>,
}

impl Piece {
    /// The name that the piece keeps while it moves.
    pub fn name(&self) -> char {
        self.name
    }

    /// The cells that it covers, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its first cell in reading order: the top-left corner of a rectangle.
    pub fn anchor(&self) -> Cell {
        self.cells[0]
    }

    /// Its cells as rows down and columns right of the anchor: equal for like pieces.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i16, i16)> + Clone {
        let apart = |a: u8, b: u8| i16::from(a) - i16::from(b);
        let Cell { row, column } = self.anchor();
        self.cells.iter().map(move |cell| (apart(cell.row, row), apart(cell.column, column)))
    }

    /// The cells that it would cover with its anchor at `anchor`. Those past an edge are in no grid.
    pub(crate) fn cells_from(&self, anchor: Cell) -> impl Iterator<Item = Cell> {
        self.offsets().map(move |(down, right)| {
            Cell::new(anchor.row.wrapping_add(down as u8), anchor.column.wrapping_add(right as u8))
        })
    }

    /// The first cell that is not joined to the anchor, if the piece is in several parts.
    fn stray_cell(&self) -> Option<Cell> {
        let mut joined = vec![false; self.cells.len()];
        let mut pending = vec![self.anchor()];
        while let Some(cell) = pending.pop() {
            if let Ok(index) = self.cells.binary_search(&cell)
                && !core::mem::replace(&mut joined[index], true)
            {
                pending.extend(cell.neighbours());
            }
        }
        joined.iter().position(|joined| !joined).map(|index| self.cells[index])
    }
}

/// A rectangle of tiles with no rules attached: a picture of a board, or a goal.
///
/// As a goal it shows only the pieces that must arrive.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    tiles: Vec<Tile>,
}

impl Grid {
    /// The most rows, and the most columns, of a sliding puzzle.
    pub const MAX_SIDE: usize = 32;

    /// A grid of `tiles` in reading order, `width` to a row.
    ///
    /// # Errors
    /// If there are no tiles, the last row is short, or a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: usize, tiles: Vec<Tile>) -> Result<Self, LayoutError> {
        (width > 0 && !tiles.is_empty()).ok_or(LayoutError::Empty)?;
        let (rows, cells) = (tiles.len() / width, tiles.len() % width);
        (cells == 0).ok_or(LayoutError::RowLength { row: rows, cells, expected: width })?;
        (width.max(rows) <= Self::MAX_SIDE)
            .ok_or(LayoutError::TooLarge { columns: width, rows })?;
        Ok(Self { width, tiles })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// What stands on `cell`, or `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        let inside = usize::from(cell.column) < self.width;
        self.tiles.get(self.index(cell)).copied().filter(|_| inside)
    }

    /// Puts `tile` on a cell of the grid.
    pub(crate) fn set(&mut self, cell: Cell, tile: Tile) {
        let index = self.index(cell);
        self.tiles[index] = tile;
    }

    /// The place of a cell of the grid in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.column)
    }

    /// The grid with each tile replaced.
    pub(crate) fn map(&self, replace: impl FnMut(Tile) -> Tile) -> Self {
        Self { width: self.width, tiles: self.tiles.iter().copied().map(replace).collect() }
    }

    /// Empties every cell whose tile is not to be kept.
    pub(crate) fn retain(&mut self, keep: impl Fn(Tile) -> bool) {
        self.tiles.iter_mut().filter(|tile| !keep(**tile)).for_each(|tile| *tile = Tile::Empty);
    }

    /// The grid flipped left to right.
    pub(crate) fn mirrored(&self) -> Self {
        let tiles = self.rows().flat_map(|row| row.iter().rev().copied());
        Self { width: self.width, tiles: tiles.collect() }
    }

    pub(crate) fn has_piece(&self, name: char) -> bool {
        self.tiles.contains(&Tile::Piece(name))
    }

    /// The piece named `name`.
    pub(crate) fn piece(&self, name: char) -> Option<Piece> {
        let covered = self.tiles().filter(|&(_, tile)| tile == Tile::Piece(name));
        let cells: SmallVec<Cell, 4> = covered.map(|(cell, _)| cell).collect();
        (!cells.is_empty()).then_some(Piece { name, cells })
    }

    /// The tiles, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks_exact(self.width)
    }

    /// Every cell with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.rows().zip(0..).flat_map(|(tiles, row)| {
            tiles.iter().zip(0..).map(move |(&tile, column)| (Cell::new(row, column), tile))
        })
    }

    /// The pieces, one for each name, in the reading order of their anchors.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut index_of = BTreeMap::new();
        for (cell, tile) in self.tiles() {
            let Tile::Piece(name) = tile else { continue };
            let index = *index_of.entry(name).or_insert_with(|| {
                pieces.push(Piece { name, cells: SmallVec::new() });
                pieces.len() - 1
            });
            pieces[index].cells.push(cell);
        }
        pieces
    }

    /// The pieces, after a check that each is in one part.
    pub(crate) fn whole_pieces(&self) -> Result<Vec<Piece>, LayoutError> {
        let pieces = self.pieces();
        match pieces.iter().find_map(|piece| Some((piece, piece.stray_cell()?))) {
            Some((piece, again)) => {
                let (piece, first) = (piece.name.to_string(), piece.anchor());
                Err(LayoutError::Split { piece, first, again })
            }
            None => Ok(pieces),
        }
    }

    /// The pieces of `goal`, after a check that this layout has each in that shape.
    pub(crate) fn targets(&self, goal: &Self) -> Result<Vec<Piece>, LayoutError> {
        let [layout, size] = [self, goal].map(|grid| (grid.width(), grid.height()));
        (size == layout).ok_or(LayoutError::GoalSize { goal: size, layout })?;
        let (pieces, targets) = (self.pieces(), goal.pieces());
        (!targets.is_empty()).ok_or(LayoutError::EmptyGoal)?;
        for target in &targets {
            let piece = || target.name.to_string();
            let Some(source) = pieces.iter().find(|source| source.name == target.name) else {
                return Err(LayoutError::GoalPiece { piece: piece() });
            };
            if !source.offsets().eq(target.offsets()) {
                return Err(LayoutError::GoalShape { piece: piece(), at: target.anchor() });
            }
        }
        // A goal may leave the walls out, but neither add one nor put a piece on one.
        for ((at, wanted), &tile) in goal.tiles().zip(&self.tiles) {
            let agree = wanted == Tile::Empty || (wanted == Tile::Wall) == (tile == Tile::Wall);
            agree.ok_or(LayoutError::GoalWall { at })?;
        }
        Ok(targets)
    }
}
