use super::cells::{BOARD, Cells, DOWN, Lanes, RIGHT};

/// Which shapes stand where, without their names, as two sets of cells.
///
/// | piece | `upright` | `flat` |
/// |---|---|---|
/// | soldier | its cell | its cell |
/// | vertical | its top cell | |
/// | horizontal | | both cells |
/// | 2x2 | its top cells | its bottom cells |
///
/// Every row of the table is its own mirror image, so mirroring both sets mirrors the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position<L = Cells> {
    pub(crate) upright: L,
    pub(crate) flat: L,
}

/// The top-left corners of the pieces of each shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchors<L> {
    pub(crate) soldiers: L,
    pub(crate) vertical: L,
    pub(crate) horizontal: L,
    pub(crate) square: L,
}

impl<L: Lanes> Position<L> {
    #[inline(always)]
    fn tops(self) -> L {
        self.upright & !self.flat
    }

    #[inline(always)]
    fn lying(self) -> L {
        self.flat & !self.upright
    }

    /// The two top cells of the 2x2.
    #[inline(always)]
    pub(crate) fn square_top(self) -> L {
        self.tops() & self.lying() >> DOWN
    }

    #[inline(always)]
    pub(crate) fn empty(self) -> L {
        !(self.upright | self.flat | self.tops() << DOWN) & BOARD
    }

    #[inline(always)]
    pub(crate) fn anchors(self) -> Anchors<L> {
        let square_top = self.square_top();
        let horizontal = self.lying() & !(square_top << DOWN);
        let pairs = horizontal & horizontal >> RIGHT;
        Anchors {
            soldiers: self.upright & self.flat,
            vertical: self.tops() & !square_top,
            // Two pieces that fill a row also meet as a pair in the middle.
            horizontal: pairs & !((pairs & 0xff) << RIGHT),
            square: square_top & square_top >> RIGHT,
        }
    }

    /// The cells of the piece whose top-left corner is `anchor`.
    #[inline(always)]
    pub(crate) fn piece_at(self, anchor: L) -> L {
        let tall = anchor & self.tops();
        let wide = anchor & (self.lying() | self.square_top());
        anchor | tall << DOWN | wide << RIGHT | (tall & wide) << (DOWN + RIGHT)
    }

    /// This position with a piece lifted off.
    #[inline(always)]
    pub(crate) fn without(self, piece: L) -> Self {
        Self { upright: self.upright & !piece, flat: self.flat & !piece }
    }

    /// This position with a piece put down on empty cells.
    #[inline(always)]
    pub(crate) fn with(self, piece: L) -> Self {
        let top = piece & piece >> DOWN;
        let bottom = top << DOWN;
        let wide = piece << RIGHT | piece >> RIGHT;
        Self {
            upright: self.upright | top | piece & !(wide | bottom),
            flat: self.flat | piece & !top & (wide | !bottom),
        }
    }

    #[inline(always)]
    pub(crate) fn mirrored(self) -> Self {
        Self { upright: self.upright.mirrored(), flat: self.flat.mirrored() }
    }
}

impl Position {
    /// The cells of each piece.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Cells> {
        let Anchors { soldiers, vertical, horizontal, square } = self.anchors();
        (soldiers | vertical | horizontal | square).each().map(move |anchor| self.piece_at(anchor))
    }

    /// Both sets in one word, for hashing and sorting.
    #[inline(always)]
    pub(crate) const fn word(self) -> u64 {
        (self.flat.0 as u64) << 32 | self.upright.0 as u64
    }

    #[inline(always)]
    pub(crate) const fn from_word(word: u64) -> Self {
        Self { upright: Cells(word as u32), flat: Cells((word >> 32) as u32) }
    }
}
