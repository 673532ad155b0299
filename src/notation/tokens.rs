//! From text to rows of cells, one line at a time.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;
use unicode_width::UnicodeWidthChar;

use super::MAX_TEXT_LEN;
use super::symbols::only_char;
use crate::LayoutError;

/// Between two of these a cell may be blank. Of several in one row, the earliest here counts.
const DELIMITERS: [char; 4] = ['|', ';', ',', '\t'];
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | '"' | '`')
}

fn is_separator(c: char) -> bool {
    is_padding(c) || DELIMITERS.contains(&c)
}

/// Whether `cell` has punctuation that lays text out, or starts with a space or an accent.
pub(super) fn is_stray(cell: &str) -> bool {
    cell.contains(|c| c != ' ' && is_separator(c) || matches!(c, '+' | '=' | ':'))
        || cell.starts_with(|c: char| c.width() == Some(0) || matches!(c, ' ' | '\'' | '‘'))
}

/// The parts of `text` between separators of any kind.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `text` has nothing but the symbols of a packed grid, and so needs no cleaning.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'/' | b'\n'))
}

/// `text` with one spelling for each kind of space, line end, quote and border.
pub(super) fn tidy(text: &str) -> Result<Cow<'_, str>, LayoutError> {
    (text.len() <= MAX_TEXT_LEN).ok_or(LayoutError::TooLong)?;
    if is_plain(text) {
        return Ok(text.into());
    }
    // An apostrophe is a quote only if it opens somewhere: `A'` may be a piece.
    let quotes = (text.match_indices(['\'', '‘']))
        .any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric));
    let mut tidied = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").replace("\\n", "\n").replace('…', "...").chars() {
        tidied.push(match c {
            '\n' | '\r' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\t' => c,
            '\\' | '＼' => ' ',
            '\'' | '‘' | '’' if quotes => '"',
            '“' | '”' => '"',
            '、' => ',',
            '【' => '[',
            '】' => ']',
            '。' => '.',
            '–' | '—' | '−' => '-',
            '│' | '┃' | '║' => '|',
            '─'..='╿' => '+',
            '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
            // Invisible: byte-order marks, joiners, text direction and emoji style.
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => continue,
            '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' => continue,
            _ if c.is_whitespace() => ' ',
            _ if c.is_control() || c == char::REPLACEMENT_CHARACTER => {
                let line = tidied.matches('\n').count();
                return Err(LayoutError::Character { character: c, line });
            }
            _ => c,
        });
    }
    Ok(tidied.into())
}

/// Whether a line only frames a grid: a code fence, a border, or the rule of a Markdown table.
fn is_frame(line: &str) -> bool {
    let line = line.trim();
    let ruled = line.contains(['+', '=', ':'])
        || line.split('|').filter(|part| part.contains("--")).count() > 1;
    let fence = line.strip_prefix("```").or(line.strip_prefix("~~~"));
    fence.is_some_and(|language| language.bytes().all(|byte| byte.is_ascii_lowercase()))
        || ruled && line.chars().all(|c| "+-=:| ".contains(c))
}

/// `line` up to a `//` comment.
pub(super) fn uncommented(line: &str) -> &str {
    let opens = |&(at, _): &(usize, _)| {
        at == 0 || line[..at].ends_with(|c| is_separator(c) || CLOSERS.contains(&c))
    };
    line.match_indices("//").find(opens).map_or(line, |(at, _)| &line[..at])
}

/// `line` without a bullet before it or a remark after it. Both can look like cells.
fn unremarked(line: &str) -> &str {
    let is_remark = |rest: &str| {
        let mut runs = rest.split(|c: char| !c.is_alphabetic() || c.is_uppercase());
        runs.any(|run| run.len() >= 2) && !rest.trim_start_matches('#').contains('#')
    };
    let starts = ["# ", "(", "<-", "←", "-- ", "/*", "<!--"].into_iter().filter_map(|marker| {
        let (before, rest) = line.split_at(line.find(marker)?);
        let before = before.trim_end_matches('#');
        ((before.is_empty() || before.ends_with(is_separator)) && is_remark(rest))
            .then_some(before.len())
    });
    let line = &line[..starts.min().unwrap_or(line.len())];
    match line.trim_start().split_once(' ') {
        Some((">", rest)) => rest,
        Some(("-" | "*", rest)) if words(rest).count() == 1 || rest.starts_with(OPENERS) => rest,
        _ => line,
    }
}

/// `line` without a name in front, as in `let layout =` or `"grid":`.
fn unnamed(line: &str) -> &str {
    match line.split_once('=').or_else(|| line.split_once(':')) {
        Some((name, _)) if name.contains('/') || !name.contains(char::is_alphabetic) => line,
        Some((_, value)) if words(value).next().is_none() => "",
        Some((_, value)) => value,
        None => line,
    }
}

/// Calls `row` with each part of `line` between slashes and brackets.
fn for_each_row<'a>(line: &'a str, mut row: impl FnMut(&'a str)) {
    let is_end = |c| c == '/' || OPENERS.contains(&c) || CLOSERS.contains(&c);
    for part in line.split_inclusive(is_end) {
        let text = part.strip_suffix(is_end).unwrap_or(part).trim_matches(' ');
        // What stands before a bracket in code: `vec![`, `np.array(`, `&[`.
        let is_call = part.ends_with(OPENERS)
            && text
                .trim_start_matches([',', ' '])
                .chars()
                .all(|c| c.is_ascii_lowercase() || "!&.".contains(c))
            && !text.ends_with('.');
        if !is_call && !matches!(text.trim_matches(['\t', '"']), "," | ";") && !text.is_empty() {
            row(text);
        }
    }
}

/// What may be a row of the grid.
pub(super) struct Row<'a> {
    /// The line that it is on, for which `number` counts from 0, frames and blank lines included.
    pub(super) line: &'a str,
    pub(super) number: usize,
    text: &'a str,
    pub(super) cells: SmallVec<&'a str, 4>,
    /// Whether it has a character a cell, with nothing between them.
    pub(super) packed: bool,
}

impl Row<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    /// Takes a row that is a single word apart. A combining mark stays with its letter.
    pub(super) fn unpack(&mut self) {
        let [word] = self.cells[..] else { return };
        self.cells.clear();
        let starts = word.char_indices().skip(1).filter(|&(_, c)| c.width() != Some(0));
        let mut start = 0;
        for end in starts.map(|(at, _)| at).chain([word.len()]) {
            self.cells.push(&word[start..end]);
            start = end;
        }
        self.packed = true;
    }
}

/// The delimiter of a table in which cells may be blank, if `rows` are one.
fn delimiter(rows: &[Row<'_>]) -> Option<char> {
    let votes = |delimiter: char| {
        let (mut ayes, mut noes) = (0, 0);
        for row in rows.iter().filter(|row| row.text.contains(delimiter)) {
            let mut filled = row.text.split(delimiter).filter(|cell| words(cell).next().is_some());
            match (filled.next(), filled.next()) {
                // An indent, or a comma that ends a line of code.
                (Some(cell), None) if only_char(cell.trim_matches(is_padding)).is_none() => {
                    noes += 1
                }
                (Some(_), _) => ayes += 1,
                (None, _) => {}
            }
        }
        (ayes > 0 && ayes >= noes).then_some((ayes, delimiter))
    };
    let candidates = DELIMITERS.into_iter().rev().filter_map(votes);
    candidates.max_by_key(|&(ayes, _)| ayes).map(|(_, delimiter)| delimiter)
}

/// A spreadsheet writes 2 as `2.0`.
fn whole_number(cell: &str) -> &str {
    let is_number = |digits: &str| digits.parse::<i32>().is_ok();
    match cell.split_once('.') {
        Some((whole, zeros)) if is_number(whole) && zeros.bytes().all(|digit| digit == b'0') => {
            whole
        }
        _ => cell,
    }
}

/// The rows on tidy `lines`. With `remarks`, those are cut off first.
pub(super) fn rows<'a>(lines: impl Iterator<Item = &'a str>, remarks: bool) -> Vec<Row<'a>> {
    let mut rows = Vec::with_capacity(8);
    let mut plain = true;
    for (number, mut line) in lines.enumerate() {
        plain &= is_plain(line);
        line = uncommented(line);
        if !plain && is_frame(line) {
            continue;
        }
        line = if remarks { unremarked(line) } else { line };
        for_each_row(unnamed(line), |text| {
            let text =
                text.strip_prefix('|').and_then(|text| text.strip_suffix('|')).unwrap_or(text);
            rows.push(Row { line, number, text, cells: SmallVec::new(), packed: false });
        });
    }
    let delimiter = if plain { None } else { delimiter(&rows) };
    for row in &mut rows {
        match delimiter.filter(|&delimiter| row.text.contains(delimiter)) {
            Some(by) => {
                row.cells.extend(row.text.split(by).map(|cell| cell.trim_matches(is_padding)))
            }
            None => row.cells.extend(words(row.text)),
        }
        row.unpack();
        if !row.packed {
            row.cells.iter_mut().for_each(|cell| *cell = whole_number(cell));
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    rows
}
