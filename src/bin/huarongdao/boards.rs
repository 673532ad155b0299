//! Boards side by side, for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use huarongdao::{Grid, Labels, Move, Tile};
use unicode_width::UnicodeWidthStr;

use crate::output::{Output, printable};

/// The columns between two boards.
const GAP: usize = 3;

/// Backgrounds for black text. The first is the largest piece's, and the others take turns.
const COLOURS: [u8; 15] = [203, 110, 150, 222, 182, 116, 216, 147, 187, 108, 218, 75, 179, 252, 79];

/// Black on the `nth` colour.
pub fn paint(nth: usize) -> Style {
    Ansi256Color(16).on(Ansi256Color(COLOURS[nth]))
}

/// The piece's label and its way, such as `G ↓→` or `A ←3`.
pub fn caption(step: &Move, labels: &Labels) -> String {
    let arrows = Vec::from_iter(step.path().array_windows().map(|[from, to]| match () {
        () if to.row < from.row => '↑',
        () if to.row > from.row => '↓',
        () if to.column < from.column => '←',
        () => '→',
    }));
    let runs = arrows.chunk_by(char::eq).map(|run| match run.len() {
        ..=2 => String::from_iter(run),
        cells => format!("{}{cells}", run[0]),
    });
    format!("{} {}", printable(&labels.get(step.piece())), String::from_iter(runs))
}

/// Prints positions of one puzzle under their captions, as many abreast as the terminal holds.
pub fn print(
    out: &mut Output,
    labels: &Labels,
    captions: &[String],
    grids: impl Iterator<Item = Grid>,
) -> io::Result<()> {
    let mut grids = grids.peekable();
    let Some(first) = grids.peek() else { return Ok(()) };
    let painter = Painter::new(first, labels, out.coloured);
    let (width, height) = (painter.width(first), first.height());
    let column = captions.iter().map(|caption| caption.width()).fold(width, usize::max) + GAP;
    for captions in captions.chunks(((out.width + GAP) / column).max(1)) {
        let band =
            Vec::from_iter(grids.by_ref().take(captions.len()).map(|grid| painter.rows(&grid)));
        let padded = |caption: &String| caption.clone() + &" ".repeat(column - caption.width());
        writeln!(out, "\n{}", String::from_iter(captions.iter().map(padded)).trim_end())?;
        for row in 0..height {
            let parts = Vec::from_iter(band.iter().map(|rows| rows[row].as_str()));
            writeln!(out, "{}", parts.join(&" ".repeat(column - width)).trim_end())?;
        }
    }
    Ok(())
}

struct Painter<'a> {
    labels: &'a Labels,
    /// Each piece's colour, if there are colours.
    styles: Option<BTreeMap<char, Style>>,
}

impl<'a> Painter<'a> {
    fn new(grid: &Grid, labels: &'a Labels, coloured: bool) -> Self {
        let mut pieces = grid.pieces();
        pieces.sort_by_key(|piece| usize::MAX - piece.cells().len());
        let colours = [0].into_iter().chain((1..COLOURS.len()).cycle()).map(paint);
        let styles = pieces.iter().map(|piece| piece.name()).zip(colours).collect();
        Self { labels, styles: coloured.then_some(styles) }
    }

    fn cells(&self, grid: &Grid) -> Vec<Vec<(Tile, String)>> {
        let mut rows = self.labels.cells(grid);
        for (_, text) in rows.iter_mut().flatten() {
            *text = printable(text);
            // Two columns make a coloured cell square.
            if self.styles.is_some() && text.width() == 1 {
                text.push(' ');
            }
        }
        rows
    }

    fn width(&self, grid: &Grid) -> usize {
        self.cells(grid)[0].iter().map(|(_, text)| text.width()).sum()
    }

    fn rows(&self, grid: &Grid) -> Vec<String> {
        let cell = |(tile, text): (Tile, String)| {
            let Some(styles) = &self.styles else { return text };
            let style = match tile {
                Tile::Empty => Style::new().dimmed(),
                Tile::Wall => Ansi256Color(244).on(Ansi256Color(240)),
                Tile::Piece(name) => styles[&name],
            };
            format!("{style}{text}{style:#}")
        };
        self.cells(grid).into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
    }
}
