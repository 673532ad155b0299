use core::fmt;

/// What counts as one unit of a solution's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// One piece along any free path, corners included. Published counts mean this.
    #[default]
    Moves,
    /// One piece any distance in a straight line.
    Slides,
    /// One piece by one cell.
    Steps,
}

impl Metric {
    /// Every metric, from the coarsest to the finest.
    pub const ALL: [Self; 3] = [Self::Moves, Self::Slides, Self::Steps];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moves => "moves",
            Self::Slides => "slides",
            Self::Steps => "steps",
        })
    }
}
