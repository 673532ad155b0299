//! Exchange rows as text.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{ExchangeBoard, ExchangeMove, ExchangeRules, RowError, Side};

/// The names of the sides. The first of each pair moves right.
const PAIRS: [[char; 2]; 3] = [['A', 'B'], ['W', 'B'], ['T', 'F']];

/// Reads sides as A/B, W/B or T/F in either case, and gaps as `.`, `_`, `*` or `-`. White space,
/// `,`, `;` and `|` are separators, and are skipped.
impl FromStr for ExchangeBoard {
    type Err = RowError;

    fn from_str(text: &str) -> Result<Self, RowError> {
        let mut names: [Option<char>; 2] = [None; 2];
        let mut read = |(at, symbol): (usize, char)| {
            let name = symbol.to_ascii_uppercase();
            let side = match name {
                '.' | '_' | '*' | '-' => return Ok(None),
                'A' | 'W' | 'T' => Side::A,
                'B' | 'F' => Side::B,
                _ => return Err(RowError::Symbol { symbol, at }),
            };
            let paired = |other| PAIRS.iter().any(|p| p.contains(&name) && p.contains(&other));
            if let Some(earlier) = names.into_iter().flatten().find(|&other| !paired(other)) {
                return Err(RowError::MixedSides { symbol, at, earlier });
            }
            names[side as usize] = Some(name);
            Ok(Some(side))
        };
        let is_separator = |symbol: char| symbol.is_whitespace() || ",;|".contains(symbol);
        // Some editors begin a file with a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        let mut error = None;
        let cells = (text.chars().enumerate().filter(|&(_, symbol)| !is_separator(symbol)))
            .map_while(|symbol| read(symbol).map_err(|found| error = Some(found)).ok());
        let board = Self::new(cells);
        let board = error.map_or(board, Err)?;
        if board.cells().len() > 2
            && !board.cells().contains(&None)
            && let Some((left, right)) = text.trim().split_once(' ')
            && !right.trim_start().contains(' ')
        {
            let indent = text.chars().take_while(|symbol| symbol.is_whitespace()).count();
            return Err(RowError::SpaceForGap { at: indent + left.chars().count() });
        }
        Ok(board)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(PAIRS[0][*self as usize])
    }
}

/// The side and its two cells, counted from 1: `A from 3 to 4`.
impl fmt::Display for ExchangeMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.side(), self.from() as u64 + 1, self.to() as u64 + 1)
    }
}

fn row(cells: &[Option<Side>]) -> impl fmt::Display {
    let symbol = |cell: Option<Side>| cell.map_or('.', |side| PAIRS[0][side as usize]);
    fmt::from_fn(move |f| cells.iter().try_for_each(|&cell| f.write_char(symbol(cell))))
}

/// The cells alone, as `A`, `B` and `.`.
impl fmt::Display for ExchangeBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        row(self.cells()).fmt(f)
    }
}

/// The cells, then the goal and the rules where they are not the usual ones.
impl fmt::Debug for ExchangeBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        if let Some(goal) = self.goal() {
            write!(f, " to {}", row(goal))?;
        }
        if self.rules() != ExchangeRules::STANDARD {
            write!(f, " under {:?}", self.rules())?;
        }
        Ok(())
    }
}
