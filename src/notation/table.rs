//! From rows to a rectangle of cells. A line that could be a row of it is never dropped.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::symbols::{is_mark, is_wall};
use super::tokens::{self, Row, is_stray, words};
use crate::{Cell, Grid, LayoutError};

/// What the caller knows about the grid in a text.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// Columns and rows.
    pub(super) size: Option<(usize, usize)>,
    /// Whether notes may follow the grid. In a whole puzzle they might be misspelt rules.
    pub(super) notes_below: bool,
}

/// A rectangle of cells as they were written.
pub(super) struct Table<'a> {
    pub(super) width: usize,
    pub(super) cells: Vec<&'a str>,
    /// Whether the text is a single word, and so perhaps a share code.
    pub(super) is_word: bool,
}

impl<'a> Table<'a> {
    /// Finds the grid in tidy `text`. Its size may still differ from the expected one.
    pub(super) fn find(text: &'a str, expected: Expected) -> Result<Self, LayoutError> {
        let fits = |table: &Self| expected.size.is_none_or(|size| size == table.size());
        let read = |remarks| Self::from_rows(tokens::rows(text.lines(), remarks), expected);
        // Remarks can look like cells, so they are cut off only if that mends the grid. A grid of
        // known size gets a second look even so: `BAAC # top left` has four words too.
        let (table, lenient) = match read(false) {
            Ok(table) if fits(&table) && (expected.size.is_none() || !text.contains("# ")) => {
                return Ok(table);
            }
            table => (table, read(true)),
        };
        let is_mended = lenient.as_ref().is_ok_and(|table| fits(table) || table.is_word);
        if is_mended { lenient } else { table }
    }

    fn from_rows(mut rows: Vec<Row<'a>>, expected: Expected) -> Result<Self, LayoutError> {
        drop_padding(&mut rows);
        let alone = rows.len() == 1;
        let width = usual_width(&rows).ok_or(LayoutError::Empty)?;
        drop_notes(&mut rows, width, expected);
        if let [row] = &rows[..]
            && expected.size.is_none_or(|(columns, height)| width != columns * height)
            && !row.is_blank()
            && row.cells.iter().all(|cell| cell.is_empty() || cell.chars().nth(2).is_some())
        {
            // A list of rows, such as `"BAAC", "BAAC", …`.
            rows = tokens::rows(row.cells.iter().copied(), false);
        }
        let width = usual_width(&rows).ok_or(LayoutError::Empty)?;
        // Among packed rows a cell is one character, so `I..J 81 90 116` is no row of four.
        let is_packed = 2 * rows.iter().filter(|row| row.packed).count() > rows.len();
        let length = |row: &Row<'_>| match is_packed && !row.packed && row.cells.len() == width {
            true => row.cells.iter().map(|cell| cell.chars().count().max(1)).sum(),
            false => row.cells.len(),
        };
        if let Some(row) = rows.iter().position(|row| length(row) != width) {
            return Err(LayoutError::RowLength { row, cells: length(&rows[row]), expected: width });
        }
        let mut cells = Vec::with_capacity(width * rows.len());
        rows.iter().for_each(|row| cells.extend_from_slice(&row.cells));
        let mut table = Self { width, cells, is_word: alone && rows.len() == 1 && rows[0].packed };
        if let Some(size) = expected.size {
            table.fit(size, !rows[0].packed);
        }
        let (columns, rows) = table.size();
        (columns.max(rows) <= Grid::MAX_SIDE).ok_or(LayoutError::TooLarge { columns, rows })?;
        let Some(index) = table.cells.iter().position(|cell| is_stray(cell)) else {
            return Ok(table);
        };
        Err(LayoutError::Stray { symbol: table.cells[index].to_string(), at: table.at(index) })
    }

    /// Columns and rows.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    /// Where the cell with this index is.
    pub(super) fn at(&self, index: usize) -> Cell {
        Cell::new((index / self.width) as u8, (index % self.width) as u8)
    }

    /// Whether the first row is a word such as `Easy`, in a script that the other rows lack.
    pub(super) fn starts_with_word(&self) -> bool {
        let (first, rest) = self.cells.split_at(self.width);
        let (word, known) = (scripts(&first[1..]), scripts(rest));
        first.iter().all(|cell| !rest.contains(cell) && !is_mark(cell))
            && matches!((scripts(&first[..1]), word), (UPPER, LOWER) | (OTHER, OTHER))
            && word & known == 0
    }

    /// Folds a list of cells, or trims a spreadsheet, if that gives the table this size.
    fn fit(&mut self, (columns, rows): (usize, usize), separated: bool) {
        let (width, height) = self.size();
        if (width.min(height), self.cells.len()) == (1, columns * rows) {
            self.width = columns;
        } else if separated && (width, height) != (columns, rows) {
            let cell = |row: usize, column: usize| self.cells[row * width + column];
            let kept_rows =
                trimmed(height, rows, |row| (0..width).map(move |column| cell(row, column)));
            let kept_columns = trimmed(width, columns, |column| {
                kept_rows.iter().map(move |&row| cell(row, column))
            });
            if (kept_columns.len(), kept_rows.len()) == (columns, rows) {
                let kept = kept_rows
                    .iter()
                    .flat_map(|&row| kept_columns.iter().map(move |&column| cell(row, column)));
                (self.width, self.cells) = (columns, kept.collect());
            }
        }
    }
}

/// Which of `count` rows or columns to keep: if they are too many, not the blank ones or a header.
fn trimmed<'a, Cells>(count: usize, wanted: usize, line: impl Fn(usize) -> Cells) -> Vec<usize>
where
    Cells: Iterator<Item = &'a str>,
{
    let filled = |index| line(index).filter(|cell| !cell.is_empty());
    let mut kept = Vec::from_iter(0..count);
    if count > wanted {
        kept.retain(|&index| filled(index).next().is_some());
        // A header counts up: `0 1 2 3`, `A B C D` or `c1 c2 c3 c4`.
        let is_header = |index| {
            let ends: Vec<u8> = filled(index).filter_map(|cell| cell.bytes().last()).collect();
            ends.len() > 2
                && b"01Aa".contains(&ends[0])
                && ends.array_windows().all(|&[a, b]| a + 1 == b)
        };
        if count == wanted + 1 && is_header(0) {
            kept = Vec::from_iter(1..count);
        } else if kept.len() == wanted + 1 && is_header(kept[0]) {
            kept.remove(0);
        }
    }
    kept
}

/// Where empty cells have a mark, blanks around the grid are trailing commas or a sheet's margins.
fn drop_padding(rows: &mut Vec<Row<'_>>) {
    let indent = |row: &Row<'_>| row.cells.iter().position(|cell| !cell.is_empty());
    let end = |row: &Row<'_>| {
        row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    };
    let has_gap = |row: &Row<'_>| row.cells[indent(row).unwrap_or(0)..end(row)].contains(&"");
    let has_mark = |row: &Row<'_>| row.cells.iter().any(|cell| is_mark(cell));
    if rows.iter().all(|row| row.packed) || !rows.iter().any(has_mark) || rows.iter().any(has_gap) {
        return;
    }
    rows.retain(|row| !row.is_blank());
    let margin = rows.iter().filter(|row| has_mark(row)).filter_map(indent).min().unwrap_or(0);
    for row in rows {
        row.cells.truncate(end(row));
        row.cells.drain(..margin.min(indent(row).unwrap_or(0)));
        row.unpack();
    }
}

/// How much a row looks like part of a board: its empty cells, walls and long pieces.
fn board_likeness(row: &Row<'_>) -> usize {
    let marks = row.cells.iter().filter(|cell| is_mark(cell) || is_wall(cell));
    marks.count() + row.cells.array_windows().filter(|[a, b]| a == b && !a.is_empty()).count()
}

/// The number of cells that the rows of the grid have.
fn usual_width(rows: &[Row<'_>]) -> Option<usize> {
    let first = rows.first()?.cells.len();
    if rows.iter().all(|row| row.cells.len() == first) {
        return Some(first);
    }
    let mut votes = BTreeMap::new();
    for row in rows {
        // A row has a vote, and one more for each sign of a board, but a border gains nothing.
        let is_border = row.cells.iter().all(|&cell| cell == row.cells[0]);
        *votes.entry(row.cells.len()).or_insert(0) +=
            1 + if is_border { 0 } else { board_likeness(row) };
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(width, _)| width)
}

const LOWER: u8 = 1;
const UPPER: u8 = 2;
const OTHER: u8 = 4;

/// The kind of writing that a character belongs to, as a bit.
fn script(c: char) -> u8 {
    match c {
        'a'..='z' => LOWER,
        'A'..='Z' => UPPER,
        '-' | '~' | '*' => 8,
        _ if c.is_alphabetic() => OTHER,
        _ => 0,
    }
}

fn scripts(cells: &[&str]) -> u8 {
    cells.iter().flat_map(|cell| cell.chars()).fold(0, |all, c| all | script(c))
}

/// What the rows of a grid look like, to tell prose from them.
struct Style {
    width: usize,
    packed: bool,
    scripts: u8,
    longest_cell: usize,
}

impl Style {
    fn of(rows: &[&Row<'_>]) -> Self {
        // The first and the last may be notes that happen to have the right length.
        let rows = if rows.len() > 2 { &rows[1..rows.len() - 1] } else { rows };
        let cells = rows.iter().flat_map(|row| &row.cells);
        Self {
            width: rows[0].cells.len(),
            packed: rows[0].packed,
            scripts: rows.iter().fold(0, |all, row| all | scripts(&row.cells)),
            longest_cell: cells.map(|cell| cell.chars().count()).max().unwrap_or(0),
        }
    }

    /// Whether `text` has two characters running of a script that the grid lacks.
    fn is_foreign(&self, text: &str) -> bool {
        let scripts = text.chars().map(script);
        scripts.clone().zip(scripts.skip(1)).any(|(a, b)| a & b & !self.scripts != 0)
    }

    fn is_prose(&self, line: &str) -> bool {
        let is_long =
            |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > self.longest_cell;
        self.is_foreign(line)
            || words(line).any(is_long) && (!self.packed || words(line).count() > 1)
    }

    /// Whether `line` might hold a row, perhaps with a slip in it or a remark after it.
    fn might_be_row(&self, line: &[Row<'_>]) -> bool {
        let is_near = |count: usize| count.abs_diff(self.width) <= 1;
        let own_words = words(line[0].line).take_while(|word| !self.is_foreign(word));
        let lengths = own_words.map(|word| word.chars().count());
        let starts_as_row = if self.packed {
            is_near(lengths.clone().sum()) || lengths.take(1).any(is_near)
        } else {
            lengths.take_while(|&length| length <= self.longest_cell).count() >= self.width
        };
        starts_as_row
            || line.iter().any(|row| is_near(row.cells.len()) && (row.packed || !self.packed))
    }
}

/// Drops the titles above the grid and the notes below it.
fn drop_notes(rows: &mut Vec<Row<'_>>, width: usize, expected: Expected) {
    let fits = |row: &Row<'_>| row.cells.len() == width;
    let wanted = expected.size.map(|(columns, rows)| columns * rows);
    if rows.iter().all(fits) && wanted.is_none_or(|wanted| rows.len() * width <= wanted) {
        return;
    }
    let fitting: Vec<&Row<'_>> = rows.iter().filter(|row| fits(row)).collect();
    let style = Style::of(&fitting);
    let filled = fitting.iter().filter(|row| !row.is_blank()).count();
    let mut spare = wanted.and_then(|wanted| filled.checked_sub(wanted.div_ceil(width)));
    let mut is_note = |line: &[Row<'_>], neighbour: &Row<'_>| {
        let (text, full) = (line[0].line, line.iter().filter(|row| fits(row)).count());
        let is_prose = style.is_prose(text);
        if is_prose && full == 0 && !style.might_be_row(line) {
            return true;
        }
        // Less will do if the grid is whole without the line, and the line shows nothing of a board.
        let stands_out = line[0].number.abs_diff(neighbour.number) > 1
            || line[0].cells.len() > width + 1
            || text.contains('(')
            || full == 0 && text.chars().any(|c| script(c) & !style.scripts != 0);
        let is_title = is_prose || stands_out && text.contains(char::is_alphabetic);
        let is_boardlike = match line {
            [row] => board_likeness(row) > usize::from(full == 0),
            _ => full > 1,
        };
        let is_spare = is_title && !is_boardlike && spare.is_some_and(|spare| spare >= full);
        if is_spare {
            spare = spare.map(|spare| spare - full);
        }
        is_spare
    };
    let lines: Vec<&[Row<'_>]> = rows.chunk_by(|a, b| a.number == b.number).collect();
    let mut kept = &lines[..];
    while let [first, next, ..] = kept
        && is_note(first, &next[0])
    {
        kept = &kept[1..];
    }
    while let [.., previous, last] = kept
        && expected.notes_below
        && is_note(last, &previous[0])
    {
        kept = &kept[..kept.len() - 1];
    }
    let numbers = kept[0][0].number..=kept[kept.len() - 1][0].number;
    rows.retain(|row| numbers.contains(&row.number));
}
