use alloc::vec::Vec;

use super::LevelError;
use crate::KlotskiBoard;

/// How many pieces of each shape stand beside the 2x2.
///
/// A set leaves at least two cells empty, since with fewer the 2x2 can never move.
///
/// ```
/// use huarongdao::{KlotskiBoard, PieceSet};
///
/// let classic: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// assert_eq!(PieceSet::try_from(&classic), PieceSet::new(4, 1, 4));
/// assert_eq!(PieceSet::all().count(), 203);
/// # Ok::<(), huarongdao::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceSet {
    soldiers: u8,
    vertical: u8,
    horizontal: u8,
}

impl PieceSet {
    /// The set with this many pieces of each [`Shape`](crate::Shape).
    ///
    /// # Errors
    /// [`LevelError::TooManyPieces`] unless some layout of them leaves two cells empty.
    pub const fn new(vertical: u8, horizontal: u8, soldiers: u8) -> Result<Self, LevelError> {
        let covered = 4 + 2 * (vertical as u32 + horizontal as u32) + soldiers as u32;
        // A column holds two tall pieces, and the 2x2 counts as one in two columns.
        if covered > 18 || vertical > 6 {
            return Err(LevelError::TooManyPieces);
        }
        Ok(Self { soldiers, vertical, horizontal })
    }

    /// All 203 sets in ascending order: by soldiers, then vertical pieces, then horizontal pieces.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=14).flat_map(|soldiers| {
            (0..=6).flat_map(move |vertical| {
                (0..).map_while(move |horizontal| Self::new(vertical, horizontal, soldiers).ok())
            })
        })
    }

    /// The number of pieces one cell wide and two tall.
    pub const fn vertical(self) -> u8 {
        self.vertical
    }

    /// The number of pieces two cells wide and one tall.
    pub const fn horizontal(self) -> u8 {
        self.horizontal
    }

    /// The number of one-cell pieces.
    pub const fn soldiers(self) -> u8 {
        self.soldiers
    }

    /// The number of cells that no piece covers.
    pub const fn empty_cells(self) -> u8 {
        self.free_cells() - self.soldiers
    }

    /// The number of cells that the large pieces leave.
    pub(super) const fn free_cells(self) -> u8 {
        16 - 2 * (self.vertical + self.horizontal)
    }

    /// The sets with the same large pieces, by their number of soldiers.
    pub(super) fn family(self) -> Vec<Self> {
        (0..=self.free_cells() - 2).map(|soldiers| Self { soldiers, ..self }).collect()
    }
}

/// The pieces on a board, unless it has fewer than two empty cells.
impl TryFrom<&KlotskiBoard> for PieceSet {
    type Error = LevelError;

    fn try_from(board: &KlotskiBoard) -> Result<Self, LevelError> {
        let anchors = board.position().anchors();
        let [vertical, horizontal, soldiers] =
            [anchors.vertical, anchors.horizontal, anchors.soldiers].map(|at| at.count() as u8);
        Self::new(vertical, horizontal, soldiers)
    }
}
