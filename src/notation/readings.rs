//! From cells to pieces. Each known reading is tried, and the valid ones must agree.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::labels::Labels;
use super::legend::{DIGIT_LEGENDS, Legend, Role, Roles, describe};
use super::symbols::{is_empty, is_mark, is_soldier, is_wall, only_char};
use super::table::Table;
use crate::{Cell, Grid, KlotskiBoard, LayoutError, Piece, Shape, Tile};

/// Which layouts are valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    Klotski,
    /// Any size, and any connected shapes.
    Sliding,
}

/// Until it has its name, a piece goes by the index of its first cell. So two readings agree
/// exactly when their grids are equal.
fn draft(anchor: usize) -> Tile {
    Tile::Piece(char::from_u32(anchor as u32).expect("a grid has fewer cells than that"))
}

/// One valid way to read a table.
pub(super) struct Reading {
    /// The pieces, as [drafts](draft).
    grid: Grid,
    /// The same, if it was checked by [`Rules::Klotski`].
    pub(super) board: Option<KlotskiBoard>,
    /// Whether the symbols stand for shapes, and so are no labels.
    by_shape: bool,
}

impl Reading {
    /// Whether `grid` has the same pieces, whatever their names.
    pub(super) fn shows(&self, grid: &Grid) -> bool {
        let anchors =
            grid.pieces().into_iter().map(|piece| (piece.name(), grid.index(piece.anchor())));
        let anchors = BTreeMap::from_iter(anchors);
        self.grid
            == grid
                .map(|tile| if let Tile::Piece(name) = tile { draft(anchors[&name]) } else { tile })
    }
}

impl Table<'_> {
    /// The reading that `legend` states, or else the only valid one.
    pub(super) fn read(
        &self,
        legend: Option<&Legend>,
        rules: Rules,
    ) -> Result<Reading, LayoutError> {
        if let Some(legend) = legend {
            return self.read_as(&legend.roles(), rules);
        }
        let mut found = vec![(&[][..], self.read_as(&[], rules))];
        let doubts: Vec<_> = self.doubtful_marks().map(|mark| [(mark, Role::Empty)]).collect();
        found.extend(doubts.iter().map(|roles| (&roles[..], self.read_as(roles, rules))));
        // A slip or two among shape digits is best reported by the legend that was meant.
        let is_digit = |cell: &str| matches!(cell, "1" | "2" | "3" | "4" | "") || is_mark(cell);
        if self.size() == (4, 5)
            && self.cells.iter().filter(|cell| !is_digit(cell)).nth(2).is_none()
        {
            found.extend(
                DIGIT_LEGENDS.iter().map(|roles| (&roles[..], self.read_as(roles, Rules::Klotski))),
            );
        }
        let mut valid =
            found.iter().filter_map(|(roles, reading)| Some((roles, reading.as_ref().ok()?)));
        if let Some(first) = valid.next()
            && let Some(second) = valid.find(|other| other.1.grid != first.1.grid)
        {
            let show = |(roles, reading): (&&Roles<'_>, &Reading)| {
                (describe(roles), format!("{:#}", self.named(reading, |_| false).0))
            };
            return Err(LayoutError::Ambiguous { readings: [first, second].map(show).into() });
        }
        // Of the failures, the one that got furthest is likeliest to be the reading that was meant.
        let progress = |(roles, reading): &(&Roles<'_>, Result<_, _>)| match reading {
            Ok(_) => (2, Cell::default()),
            Err(
                LayoutError::Shape { at, .. }
                | LayoutError::SecondSquare { at }
                | LayoutError::Symbol { at, .. },
            ) if roles.len() > 1 && rules == Rules::Klotski => (1, *at),
            Err(_) => (0, Cell::default()),
        };
        let reading =
            found.into_iter().rev().max_by_key(progress).expect("one reading is always tried").1?;
        if rules == Rules::Klotski {
            self.check_case(&reading)?;
        }
        Ok(reading)
    }

    /// Refuses two soldiers such as `B` and `b` side by side: a phone capitalises a first letter.
    fn check_case(&self, reading: &Reading) -> Result<(), LayoutError> {
        let piece = |index| reading.board?.piece_at(self.at(index));
        let is_single = |index| matches!(piece(index), Some((_, Shape::Soldier)));
        for (index, &cell) in self.cells.iter().enumerate() {
            for other in self.right_of(index).into_iter().chain(self.below(index)) {
                let twin = self.cells[other];
                let is_twin = cell != twin && cell.eq_ignore_ascii_case(twin);
                if is_twin && is_single(index) && is_single(other) {
                    return Err(LayoutError::Case { piece: cell.to_string(), at: self.at(index) });
                }
            }
        }
        Ok(())
    }

    fn right_of(&self, index: usize) -> Option<usize> {
        Some(index + 1).filter(|next| next % self.width > 0)
    }

    fn below(&self, index: usize) -> Option<usize> {
        Some(index + self.width).filter(|&next| next < self.cells.len())
    }

    /// Reads the table by `roles`. One symbol may stand for all soldiers, if no other is one.
    pub(super) fn read_as(&self, roles: &Roles<'_>, rules: Rules) -> Result<Reading, LayoutError> {
        let by_shape = roles
            .iter()
            .any(|(_, role)| matches!(role, Role::Shape(shape) if *shape != Shape::Soldier));
        let grid = self.group(roles, by_shape)?;
        let checked = self.check(grid.clone(), by_shape, rules);
        let suspect = match &checked {
            _ if roles.iter().any(|(_, role)| matches!(role, Role::Shape(_))) => return checked,
            Err(LayoutError::Split { piece, .. } | LayoutError::Shape { piece, .. }) => {
                piece.as_str()
            }
            _ if let Some(soldier) = self.cells.iter().find(|cell| is_soldier(cell)) => soldier,
            _ => return checked,
        };
        let pieces = grid.pieces();
        let symbol = |piece: &Piece| self.cells[piece.name() as usize];
        if pieces.iter().any(|piece| piece.cells().len() == 1) {
            let long_soldier =
                pieces.iter().find(|piece| is_soldier(symbol(piece)) && piece.cells().len() > 1);
            let refusal = long_soldier.map(|piece| LayoutError::Shape {
                piece: symbol(piece).to_string(),
                at: piece.anchor(),
            });
            return checked.and_then(|reading| refusal.map_or(Ok(reading), Err));
        }
        // Counted by their top-left corners, which is close enough to rank the symbols.
        let parts = |piece: &Piece| {
            let follows = |cell: &&Cell| {
                cell.neighbours()[..2]
                    .iter()
                    .any(|&near| grid.get(near) == Some(Tile::Piece(piece.name())))
            };
            piece.cells().len() - piece.cells().iter().filter(follows).count()
        };
        let ranked = pieces.iter().map(|piece| {
            (is_soldier(symbol(piece)), parts(piece), symbol(piece) == suspect, symbol(piece))
        });
        let Some((is_soldier, parts, _, symbol)) = ranked.max() else { return checked };
        // Except on a Huarong Dao board, a symbol in two places is taken for a slip.
        let rules = if is_soldier || parts > 2 { rules } else { Rules::Klotski };
        match self.read_as(&[roles, &[(symbol, Role::Shape(Shape::Soldier))]].concat(), rules) {
            Err(_) if !is_soldier && parts <= 2 && symbol == suspect => checked,
            Err(LayoutError::Size { .. } | LayoutError::Wall { .. }) => checked,
            shared => shared,
        }
    }

    /// Gathers the cells into pieces.
    fn group(&self, roles: &Roles<'_>, by_shape: bool) -> Result<Grid, LayoutError> {
        let (weak_mark, has_arrows) = (self.weak_mark(), self.has("^"));
        let mut tiles = vec![Tile::Empty; self.cells.len()];
        let mut anchors = BTreeMap::new();
        for (index, &symbol) in self.cells.iter().enumerate() {
            if tiles[index] != Tile::Empty {
                continue;
            }
            let (at, right, below) = (self.at(index), self.right_of(index), self.below(index));
            let role = roles.iter().find(|(known, _)| *known == symbol).map(|&(_, role)| role);
            // The other cells of the piece that starts here, and the symbol that they must have.
            let (others, expected): (&[_], _) = match (role, symbol) {
                (Some(Role::Shape(Shape::Soldier)), _) => (&[], symbol),
                (Some(Role::Shape(Shape::Vertical)), _) => (&[below], symbol),
                (Some(Role::Shape(Shape::Horizontal)), _) => (&[right], symbol),
                (Some(Role::Shape(Shape::Square)), _) => {
                    (&[right, below, right.and_then(|right| self.below(right))], symbol)
                }
                (Some(Role::Empty), _) => continue,
                _ if role == Some(Role::Wall) || is_wall(symbol) => {
                    tiles[index] = Tile::Wall;
                    continue;
                }
                _ if is_empty(symbol) || Some(symbol) == weak_mark => continue,
                _ if by_shape && is_mark(symbol) => continue,
                _ if by_shape => return Err(LayoutError::Symbol { symbol: symbol.into(), at }),
                (_, "^") => (&[below], "v"),
                (_, "<") => (&[right], ">"),
                // The second end of an arrow, with no first.
                _ if symbol == ">" || symbol == "v" && has_arrows => (&[None], symbol),
                _ => {
                    tiles[index] = draft(*anchors.entry(symbol).or_insert(index));
                    continue;
                }
            };
            tiles[index] = draft(index);
            for &other in others {
                let other = other.filter(|&i| self.cells[i] == expected && tiles[i] == Tile::Empty);
                let other = other.ok_or_else(|| LayoutError::Shape { piece: symbol.into(), at })?;
                tiles[other] = draft(index);
            }
        }
        Grid::new(self.width, tiles)
    }

    fn check(&self, grid: Grid, by_shape: bool, rules: Rules) -> Result<Reading, LayoutError> {
        let board = match rules {
            Rules::Klotski => KlotskiBoard::try_from(&grid).map(Some),
            Rules::Sliding => grid.whole_pieces().map(|_| None),
        };
        let board = board
            .map_err(|error| error.relabelled(|draft| self.cells[draft as usize].to_string()))?;
        Ok(Reading { grid, board, by_shape })
    }

    /// Names the pieces. One keeps a symbol of its own that `may_keep` allows. The others take the
    /// letters that are left: the 2x2 first, then in reading order.
    pub(super) fn named(
        &self,
        reading: &Reading,
        may_keep: impl Fn(char) -> bool,
    ) -> (Grid, Labels) {
        let mut anchors = Vec::with_capacity(16);
        let mut labels = Labels::default();
        for (index, &tile) in reading.grid.rows().flatten().enumerate() {
            match tile {
                Tile::Piece(_) if tile == draft(index) => anchors.push(index),
                Tile::Piece(_) => {}
                _ => labels.add_mark(self.cells[index], tile),
            }
        }
        let mut symbols: Vec<&str> = anchors.iter().map(|&anchor| self.cells[anchor]).collect();
        symbols.sort_unstable();
        let uses = |symbol: &str| {
            symbols.partition_point(|&s| s <= symbol) - symbols.partition_point(|&s| s < symbol)
        };
        let mut fresh = ('A'..='Z')
            .chain('a'..='z')
            .chain('Ā'..='ɏ')
            .chain('가'..)
            .filter(|c| uses(c.encode_utf8(&mut [0; 4])) == 0);
        if let Some(board) = reading.board {
            let square = reading.grid.index(board.position().anchors().square.cell());
            anchors.sort_by_key(|&anchor| anchor != square);
        }
        let mut names = vec!['?'; self.cells.len()];
        for anchor in anchors {
            let symbol = self.cells[anchor];
            let is_label = !reading.by_shape && !matches!(symbol, "^" | "<");
            let own = only_char(symbol)
                .filter(|&c| is_label && may_keep(c) && uses(symbol) == 1 && !is_mark(symbol));
            names[anchor] =
                own.or_else(|| fresh.next()).expect("there are more letters than cells");
            if own.is_none() {
                labels.add_piece(names[anchor], String::from(symbol), is_label);
            }
        }
        let name = |tile| {
            if let Tile::Piece(draft) = tile { Tile::Piece(names[draft as usize]) } else { tile }
        };
        (reading.grid.map(name), labels)
    }
}
