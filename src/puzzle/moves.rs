use smallvec::SmallVec;

use super::{Cell, MoveError};

/// Nearly every path fits inline, so a move seldom allocates.
pub(crate) type Path = SmallVec<Cell, 8>;

/// One sliding piece's way across the board, traced by its [anchor](crate::Piece::anchor).
///
/// ```
/// use huarongdao::{Cell, Move};
///
/// let corner = Move::new('G', [Cell::new(3, 1), Cell::new(4, 1), Cell::new(4, 2)])?;
/// assert_eq!((corner.from(), corner.to()), (Cell::new(3, 1), Cell::new(4, 2)));
/// # Ok::<(), huarongdao::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    piece: char,
    path: Path,
}

impl Move {
    /// A move of the piece named `piece` through `path`, both ends included.
    ///
    /// # Errors
    /// [`MoveError::BrokenPath`] unless the path leads to another cell, one neighbour at a time.
    pub fn new(piece: char, path: impl IntoIterator<Item = Cell>) -> Result<Self, MoveError> {
        let path: Path = path.into_iter().collect();
        let connected = path.array_windows().all(|&[from, to]| from.distance(to) == 1);
        (connected && path.first() != path.last()).ok_or(MoveError::BrokenPath)?;
        Ok(Self::along(piece, path))
    }

    /// As [`new`](Self::new), for a path that is known to be whole.
    pub(crate) fn along(piece: char, path: Path) -> Self {
        Self { piece, path }
    }

    /// The name of the piece that moves.
    pub fn piece(&self) -> char {
        self.piece
    }

    /// Where the piece's anchor starts.
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Where the piece's anchor ends.
    pub fn to(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    /// Every cell that the anchor visits, both ends included.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The same way back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self::along(self.piece, self.path.iter().rev().copied().collect())
    }
}
