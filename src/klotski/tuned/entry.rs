use crate::klotski::cells::{BOARD, Cells, DOWN, Lanes, RIGHT};
use crate::klotski::position::Position;

/// A position with its *trail*: the cells of the piece that moved last, before and after its move.
///
/// The trail rides in the spare bits of the position's two sets, rows 0 to 2 in one and rows 3 and
/// 4 in the other. So it costs no memory, and is mirrored along with the position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<L = Cells>(Position<L>);

impl<L: Lanes> Entry<L> {
    /// A position that no move led to.
    pub(super) fn at(position: Position<L>) -> Self {
        Self(position)
    }

    #[inline(always)]
    pub(super) fn new(position: Position<L>, trail: L) -> Self {
        Self::from_sets([
            position.upright | (trail << 5 & 0xe0e0_e0e0),
            position.flat | (trail << 2 & 0x6060_6060),
        ])
    }

    #[inline(always)]
    pub(super) fn from_sets([upright, flat]: [L; 2]) -> Self {
        Self(Position { upright, flat })
    }

    #[inline(always)]
    pub(super) fn sets(self) -> [L; 2] {
        [self.0.upright, self.0.flat]
    }

    #[inline(always)]
    pub(super) fn position(self) -> Position<L> {
        Position { upright: self.0.upright & BOARD, flat: self.0.flat & BOARD }
    }

    #[inline(always)]
    pub(super) fn trail(self) -> L {
        (self.0.upright >> 5 & 0x0707_0707) | (self.0.flat >> 2 & 0x1818_1818)
    }

    /// The empty cells, less those above the trail if no empty cell joins them to the rows below.
    ///
    /// A move into one of those commutes with the last move, and only the order that plays the
    /// higher one first is needed. `docs/algorithms.md` has the proof.
    #[inline(always)]
    pub(super) fn worth_entering(self) -> L {
        let (empty, trail) = (self.position().empty(), self.trail());
        let rows = trail | trail.mirrored();
        let top_row = (rows | rows >> RIGHT).first();
        // The products copy that row down the first column, and then across the board.
        let below = empty & (top_row.times(0x1f) & 0x1f).times(0x0101_0101);
        ((empty ^ below) << DOWN & below).if_any(empty, trail.if_any(below, empty))
    }

    /// This or, if the goal is `symmetric`, its mirror image: the same position for both of a pair.
    #[inline(always)]
    pub(super) fn canonical(self, symmetric: bool) -> Self {
        if !symmetric {
            return self;
        }
        let (own, mirror) = (self.0, self.0.mirrored());
        let upright = (own.upright ^ mirror.upright) & BOARD;
        let flat = (own.flat ^ mirror.flat) & BOARD;
        // The first cell at which the two differ decides.
        let flip = upright.if_any(upright.first() & own.upright, flat.first() & own.flat);
        Self::from_sets([
            flip.if_any(mirror.upright, own.upright),
            flip.if_any(mirror.flat, own.flat),
        ])
    }
}

/// The cells of the piece that left `trail` on its way to `position`: before, and after.
pub(super) fn last_move(position: Position, trail: Cells) -> [Cells; 2] {
    let moved = trail & !position.empty();
    // The trail sticks out from the piece at one end only, by the length of the move.
    let behind = moved.0.trailing_zeros() - trail.0.trailing_zeros();
    let ahead = moved.0.leading_zeros() - trail.0.leading_zeros();
    [moved >> behind << ahead, moved]
}
