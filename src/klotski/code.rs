//! State codes. Users store them, so the bit layout never changes.

use super::cells::Cells;
use super::moves::placed;
use super::position::Position;
use super::{KlotskiBoard, Shape};
use crate::{Cell, LayoutError};

/// For each shape: its first bit, and the columns and rows where its top-left corner can be.
const FIELDS: [(Shape, u8, u8, u8); 4] = [
    (Shape::Square, 0, 3, 4),
    (Shape::Horizontal, 12, 3, 5),
    (Shape::Vertical, 27, 4, 4),
    (Shape::Soldier, 43, 4, 5),
];

/// The five bits of a column, set three bits apart and four.
const SPREAD: [[u32; 32]; 2] = {
    let (mut table, mut rows) = ([[0; 32]; 2], 1);
    while rows < 32 {
        table[0][rows] = table[0][rows / 2] << 3 | rows as u32 & 1;
        table[1][rows] = table[1][rows / 2] << 4 | rows as u32 & 1;
        rows += 1;
    }
    table
};

impl KlotskiBoard {
    /// The position as a number: one bit for each place where a piece has its top-left corner.
    ///
    /// | bits | shape | the bit for a corner at `row`, `column` |
    /// |---|---|---|
    /// | 0 to 11 | 2x2 | `3 * row + column` |
    /// | 12 to 26 | horizontal | `12 + 3 * row + column` |
    /// | 27 to 42 | vertical | `27 + 4 * row + column` |
    /// | 43 to 62 | soldier | `43 + 4 * row + column` |
    ///
    /// Bit 63 is zero. Letters are not part of the code. Every release reads the same codes.
    ///
    /// ```
    /// use huarongdao::KlotskiBoard;
    ///
    /// let board: KlotskiBoard = "B.../.AA./.AA./..../....".parse()?;
    /// assert_eq!(board.code(), 1 << 43 | 1 << 4);
    /// assert_eq!(KlotskiBoard::from_code(board.code())?, board);
    /// # Ok::<(), huarongdao::LayoutError>(())
    /// ```
    pub fn code(&self) -> u64 {
        let anchors = self.position().anchors();
        let by_shape = [anchors.square, anchors.horizontal, anchors.vertical, anchors.soldiers];
        let mut code = 0;
        for ((_, first, columns, _), anchors) in FIELDS.into_iter().zip(by_shape) {
            for (column, rows) in anchors.0.to_le_bytes().into_iter().enumerate() {
                let apart = SPREAD[usize::from(columns - 3)][usize::from(rows % 32)];
                code |= u64::from(apart) << first << column;
            }
        }
        code
    }

    /// The board with this [`code`](Self::code): `A` is the 2x2, and the other pieces follow in
    /// reading order.
    ///
    /// # Errors
    /// If pieces overlap, there is not exactly one 2x2, or bit 63 is set.
    pub fn from_code(code: u64) -> Result<Self, LayoutError> {
        let mut valid = code >> 63 == 0 && (code & 0xfff).is_power_of_two();
        let (mut position, mut covered) = (Position::default(), Cells::NONE);
        for (shape, first, columns, rows) in FIELDS {
            let mut field = (code >> first) & ((1 << (columns * rows)) - 1);
            while let Some(bit) = field.lowest_one() {
                field &= field - 1;
                let corner = Cell::new(bit as u8 / columns, bit as u8 % columns);
                let piece = placed(shape.cells(), Cells::at(corner));
                valid &= !(covered & piece).any();
                (position, covered) = (position.with(piece), covered | piece);
            }
        }
        valid.then(|| Self::from_position(position)).ok_or(LayoutError::StateCode { code })
    }
}
