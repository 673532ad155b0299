/// Whose piece it is. A cell of a row is an `Option<Side>`, with `None` for a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves right.
    A,
    /// Moves left.
    B,
}

/// One piece's step or jump into a gap. Cells count from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExchangeMove {
    side: Side,
    from: u32,
    to: u32,
}

impl ExchangeMove {
    /// A move of a piece of `side` from one cell to another.
    #[inline]
    pub fn new(side: Side, from: usize, to: usize) -> Self {
        // A cell that is too far for a `u32` stays outside every row.
        let [from, to] = [from, to].map(|cell| u32::try_from(cell).unwrap_or(u32::MAX));
        Self { side, from, to }
    }

    /// The side that moves.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The cell that the piece leaves.
    pub fn from(&self) -> usize {
        self.from as usize
    }

    /// The gap that the piece fills.
    pub fn to(&self) -> usize {
        self.to as usize
    }

    /// Whether the piece passes over another.
    pub fn is_jump(&self) -> bool {
        self.from.abs_diff(self.to) > 1
    }

    /// The same move, `cells` further right.
    #[inline]
    pub(super) fn shifted(self, cells: i32) -> Self {
        let [from, to] = [self.from, self.to].map(|cell| cell.wrapping_add_signed(cells));
        Self { from, to, ..self }
    }
}

/// How pieces may move. The default is [`STANDARD`](Self::STANDARD).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExchangeRules {
    /// Whether A may also move left, and B right.
    pub backward: bool,
    /// Whether a piece may jump over its own side.
    pub over_own: bool,
    /// The most pieces that one jump passes over. No jump passes over a gap.
    pub longest_jump: usize,
}

impl ExchangeRules {
    /// Forward only, by a step or by a jump over one opposing piece.
    pub const STANDARD: Self = Self { backward: false, over_own: false, longest_jump: 1 };

    /// The legal moves, by their gap and then by their piece, from the left.
    pub(super) fn moves(self, cells: &[Option<Side>]) -> impl Iterator<Item = ExchangeMove> {
        gaps(cells).flat_map(move |gap| self.moves_into(cells, gap))
    }

    /// The legal moves into one gap, from the left.
    pub(super) fn moves_into(
        self,
        cells: &[Option<Side>],
        gap: usize,
    ) -> impl Iterator<Item = ExchangeMove> {
        let left = self.reach(cells[..gap].iter().rev());
        let right = self.reach(cells[gap + 1..].iter());
        (gap - left..gap + right + 1).filter_map(move |from| {
            let side = cells[from]?;
            let step = ExchangeMove::new(side, from, gap);
            let forward = (from < gap) == (side == Side::A);
            let last_passed = cells[if from < gap { gap - 1 } else { gap + 1 }];
            let over_own = step.is_jump() && last_passed == Some(side);
            ((forward || self.backward) && (!over_own || self.over_own)).then_some(step)
        })
    }

    /// How many of the cells that lead away from a gap are near enough to fill it.
    fn reach<'a>(self, cells: impl Iterator<Item = &'a Option<Side>>) -> usize {
        let mut pieces = cells.map_while(|&cell| cell).take(self.longest_jump.saturating_add(1));
        let Some(nearest) = pieces.next() else { return 0 };
        let mut reach = 1;
        for side in pieces {
            reach += 1;
            if side != nearest && !self.over_own {
                break;
            }
        }
        reach
    }
}

impl Default for ExchangeRules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Where the gaps are, from the left.
pub(super) fn gaps(cells: &[Option<Side>]) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(|&at| cells[at].is_none())
}
