//! The caller's own words for the pieces, and grids as text.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use unicode_width::UnicodeWidthStr;

use super::readings::Rules;
use super::symbols::{is_empty, is_mark, is_wall, only_char};
use super::table::{Expected, Table};
use super::tokens::tidy;
use crate::{Grid, LayoutError, Tile};

/// A board together with the labels that its text gave the pieces.
///
/// ```
/// use huarongdao::{KlotskiBoard, Labelled, solve_min_moves};
///
/// let text = "张曹曹赵/张曹曹赵/马关关黄/马卒卒黄/卒..卒";
/// let Labelled { board, labels } = text.parse::<Labelled<KlotskiBoard>>()?;
/// let solution = solve_min_moves(&board)?;
/// assert_eq!(labels.get(solution.moves()[80].piece()), "曹");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labelled<B> {
    /// The board, on which each piece has a name of one character.
    pub board: B,
    /// The label for each of those names.
    pub labels: Labels,
}

/// The caller's label for each piece, such as `曹`, `张飞` or `10`. It defaults to the piece's name.
///
/// Soldiers may share a label. Names are always unique.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    labels: BTreeMap<char, String>,
    /// Shape digits and arrows: a goal may use them, but they are not shown.
    aliases: Vec<(char, String)>,
    /// The text's unusual symbols for empty cells and walls.
    marks: BTreeMap<String, Tile>,
}

impl Labels {
    pub(super) fn add_piece(&mut self, name: char, symbol: String, is_label: bool) {
        if is_label {
            self.labels.insert(name, symbol);
        } else {
            self.aliases.push((name, symbol));
        }
    }

    pub(super) fn add_mark(&mut self, symbol: &str, tile: Tile) {
        if !is_empty(symbol) && !is_mark(symbol) && !is_wall(symbol) {
            self.marks.insert(symbol.to_string(), tile);
        }
    }

    /// The label of the piece called `name`.
    pub fn get(&self, name: char) -> String {
        self.labels.get(&name).cloned().unwrap_or_else(|| name.to_string())
    }

    fn text(&self, tile: Tile) -> String {
        match tile {
            Tile::Empty => ".".into(),
            Tile::Wall => "#".into(),
            Tile::Piece(name) => self.get(name),
        }
    }

    /// Each row of `grid` as tiles with their text, for a caller that colours them.
    ///
    /// The texts are padded to one width on a terminal, so a row is its texts with nothing between.
    pub fn cells(&self, grid: &Grid) -> Vec<Vec<(Tile, String)>> {
        let row = |row: &[Tile]| Vec::from_iter(row.iter().map(|&tile| (tile, self.text(tile))));
        let mut rows: Vec<_> = grid.rows().map(row).collect();
        if rows.iter().flatten().any(|(_, text)| text.width() != 1 || only_char(text).is_none()) {
            let widest = rows.iter().flatten().map(|(_, text)| text.width()).max().unwrap_or(0);
            for (_, text) in rows.iter_mut().flatten() {
                text.push_str(&" ".repeat(widest + 1 - text.width()));
            }
        }
        rows
    }

    /// Shows `grid` with these labels: aligned, a row a line, or with `{:#}` the rows joined by `/`.
    ///
    /// `{:#}` reads back as the same pieces. Where labels alone would not, as when the only two
    /// soldiers share a label and stand side by side, each is followed by its piece's name. A space
    /// in a label becomes `_`.
    pub fn show(&self, grid: &Grid) -> impl fmt::Display + use<> {
        let (labels, grid) = (self.clone(), grid.clone());
        fmt::from_fn(move |f| match f.alternate() {
            true => labels.distinct_on(&grid).write(&grid, f),
            false => labels.write(&grid, f),
        })
    }

    pub(super) fn write(&self, grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return f.write_str(&self.one_line(grid));
        }
        for (index, row) in self.cells(grid).into_iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            f.write_str(String::from_iter(row.into_iter().map(|(_, text)| text)).trim_end())?;
        }
        Ok(())
    }

    fn one_line(&self, grid: &Grid) -> String {
        let is_packed = self.labels.values().all(|label| only_char(label).is_some());

        let mut line = String::with_capacity((grid.width() + 1) * grid.height());
        for (cell, tile) in grid.tiles() {
            match (cell.row, cell.column) {
                (1.., 0) => line.push('/'),
                (_, 1..) if !is_packed => line.push(' '),
                _ => {}
            }
            line += &self.text(tile);
        }
        line
    }

    /// Labels as close to these as can be, with which `grid` reads back as the same pieces.
    pub(super) fn distinct_on(&self, grid: &Grid) -> Self {
        let reads_back = |labels: &Self| {
            let line = labels.one_line(grid);
            let table = Table::find(&line, Expected { size: None, notes_below: false });
            table
                .and_then(|table| table.read(None, Rules::Sliding))
                .is_ok_and(|read| read.shows(grid))
        };
        let spelt = |with_name: bool| {
            let labels = self.labels.iter().map(|(&name, label)| {
                let mut label = label.replace(' ', "_");
                label.extend(with_name.then_some(name));
                (name, label)
            });
            Self { labels: labels.collect(), ..Self::default() }
        };
        let mut candidates = [false, true].into_iter().map(spelt);
        candidates.find(|spelt| spelt.labels.is_empty() || reads_back(spelt)).unwrap_or_default()
    }

    /// Reads a goal for `layout`, written with these labels or with the layout's shape digits.
    ///
    /// ```
    /// use huarongdao::{GridBoard, KlotskiBoard, Labelled};
    ///
    /// let Labelled { board, labels } = "2442/2442/2332/2112/1001".parse::<Labelled<KlotskiBoard>>()?;
    /// let goal = labels.goal("0000/0000/0000/4400/4400", &board.grid())?;
    /// assert_eq!(format!("{goal:#}"), "..../..../..../AA../AA..");
    /// # Ok::<(), huarongdao::LayoutError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no grid of the layout's size, or shows a piece that the layout lacks, a piece
    /// in another shape, or a symbol that several pieces share.
    pub fn goal(&self, text: &str, layout: &Grid) -> Result<Grid, LayoutError> {
        self.goal_in(&tidy(text)?, layout, true)
    }

    pub(super) fn goal_in(
        &self,
        text: &str,
        layout: &Grid,
        notes_below: bool,
    ) -> Result<Grid, LayoutError> {
        let size = (layout.width(), layout.height());
        let table = Table::find(text, Expected { size: Some(size), notes_below })
            .map_err(|error| LayoutError::InGoal(error.into()))?;
        (table.size() == size).ok_or(LayoutError::GoalSize { goal: table.size(), layout: size })?;
        let mut names: BTreeMap<String, Vec<char>> = BTreeMap::new();
        let labels =
            layout.pieces().into_iter().map(|piece| (piece.name(), self.get(piece.name())));
        for (name, symbol) in labels.chain(self.aliases.iter().cloned()) {
            names.entry(symbol).or_default().push(name);
        }
        let mut tiles = Vec::new();
        for &symbol in &table.cells {
            tiles.push(match names.get(symbol).map(Vec::as_slice) {
                Some(&[name]) => Tile::Piece(name),
                Some(_) => return Err(LayoutError::GoalShared { symbol: symbol.to_string() }),
                None if let Some(&tile) = self.marks.get(symbol) => tile,
                None if is_empty(symbol) || is_mark(symbol) => Tile::Empty,
                None if is_wall(symbol) => Tile::Wall,
                None => return Err(LayoutError::GoalPiece { piece: symbol.to_string() }),
            });
        }
        let goal = Grid::new(size.0, tiles)?;
        layout.targets(&goal).map_err(|error| error.relabelled(|name| self.get(name)))?;
        Ok(goal)
    }
}

/// From each piece's name and its label.
impl FromIterator<(char, String)> for Labels {
    fn from_iter<I: IntoIterator<Item = (char, String)>>(labels: I) -> Self {
        Self { labels: labels.into_iter().collect(), ..Self::default() }
    }
}

/// Reads a picture with a character a cell, in which each symbol is a piece's name as it stands.
///
/// For longer labels, shape digits or a symbol that soldiers share, read a [`Labelled`] board, and
/// its goal with [`Labels::goal`].
impl FromStr for Grid {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = tidy(text)?;
        let table = Table::find(&text, Expected { size: None, notes_below: true })?;
        let weak_mark = table.weak_mark();
        let tiles =
            table.cells.iter().enumerate().map(|(index, &symbol)| match only_char(symbol) {
                _ if is_empty(symbol) || Some(symbol) == weak_mark => Ok(Tile::Empty),
                _ if is_wall(symbol) => Ok(Tile::Wall),
                Some(name) => Ok(Tile::Piece(name)),
                None => {
                    Err(LayoutError::LongName { symbol: symbol.to_string(), at: table.at(index) })
                }
            });
        Self::new(table.width, tiles.collect::<Result<_, _>>()?)
    }
}

/// A row a line, or with `{:#}` the rows joined by `/`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Labels::default().write(self, f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}
