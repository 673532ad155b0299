use super::cells::Cells;

/// The shape of a piece on a [`KlotskiBoard`](crate::KlotskiBoard).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One cell.
    Soldier,
    /// One cell wide and two tall.
    Vertical,
    /// Two cells wide and one tall.
    Horizontal,
    /// The 2x2, Cao Cao.
    Square,
}

impl Shape {
    /// In the order of their shape digits, 1 to 4.
    pub(crate) const ALL: [Self; 4] =
        [Self::Soldier, Self::Vertical, Self::Horizontal, Self::Square];

    /// Its cells in the top-left corner of the board.
    pub(crate) const fn cells(self) -> Cells {
        Cells(match self {
            Self::Soldier => 0x0001,
            Self::Vertical => 0x0003,
            Self::Horizontal => 0x0101,
            Self::Square => 0x0303,
        })
    }

    /// The shape of a set of cells, if it has one.
    pub(crate) fn of(piece: Cells) -> Option<Self> {
        let in_corner = Cells(piece.0.unbounded_shr(piece.0.trailing_zeros()));
        Self::ALL.into_iter().find(|shape| shape.cells() == in_corner)
    }
}
