//! Standard output, and progress on standard error.

use std::io::{self, BufWriter, Stdout, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use huarongdao::{Metric, Search};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

const BUFFER: usize = 1 << 16;

/// Buffered standard output, and what it can show.
pub struct Output {
    stream: BufWriter<AutoStream<Stdout>>,
    pub coloured: bool,
    /// In columns.
    pub width: usize,
}

impl Output {
    pub fn new() -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Plain output has no colour codes, so it need not pass through a filter for them.
        let choice = if coloured { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let stream = BufWriter::with_capacity(BUFFER, AutoStream::new(io::stdout(), choice));
        let width = console::Term::stdout().size_checked().map_or(80, |(_, width)| width.into());
        Self { stream, coloured, width }
    }

    /// Prints `value` on one line.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    /// Prints what `spell` appends for each item, faster than a write for each.
    pub fn each<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        spell: impl Fn(T, &mut Vec<u8>),
    ) -> io::Result<()> {
        let mut text = Vec::new();
        for item in items {
            spell(item, &mut text);
            if text.len() >= BUFFER {
                self.write_all(&text)?;
                text.clear();
            }
        }
        self.write_all(&text)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// `text` with its control characters escaped, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// `81 moves`, or `1 step`.
pub fn counted(length: u64, metric: Metric) -> String {
    let mut text = format!("{length} {metric}");
    if length == 1 {
        text.pop();
    }
    text
}

/// A line of progress. It shows only on a terminal, and is cleared when dropped.
pub fn progress(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs `search` to its end, with a line of progress if that takes long.
pub fn watch<S: Search>(mut search: S, metric: Metric) -> S {
    let line = progress("{spinner} {elapsed} {wide_msg}");
    loop {
        let so_far = search.advance(1 << 12);
        if so_far.done {
            return search;
        }
        if line.elapsed() > Duration::from_millis(250) {
            let at_least = counted(so_far.at_least as u64, metric);
            line.set_message(format!(
                "{} positions, at least {at_least}",
                HumanCount(so_far.positions)
            ));
            line.tick();
        }
    }
}
