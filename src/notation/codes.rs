//! A layout written as one word, and which kind of code that word is.

use alloc::format;
use alloc::string::ToString;

use super::share::{read_common, read_short};
use crate::{KlotskiBoard, LayoutError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Common,
    Short,
    State,
}

impl Code {
    pub(super) const ALL: [Self; 3] = [Self::Common, Self::Short, Self::State];

    pub(super) fn legend(self) -> &'static str {
        ["common-code", "short-code", "state-code"][self as usize]
    }

    pub(super) fn read(self, text: &str) -> Result<KlotskiBoard, LayoutError> {
        let word = text.trim();
        let (board, kind) = match self {
            Self::Common => (read_common(word), "CommonCode"),
            Self::Short => (read_short(word), "ShortCode"),
            Self::State => match hex(word).or_else(|| decimal(word)) {
                Some(code) => return KlotskiBoard::from_code(code),
                None => (None, "state code"),
            },
        };
        board.ok_or_else(|| LayoutError::ShareCode { word: word.to_string(), kind })
    }
}

fn hex(word: &str) -> Option<u64> {
    u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()
}

/// A leading zero marks a CommonCode, since numbers are printed without one.
fn decimal(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with('0'))
}

/// Reads a word that came with no legend as a code, unless it looks like something else.
pub(super) fn read_word(word: &str) -> Result<KlotskiBoard, LayoutError> {
    if let Some(code) = hex(word) {
        return KlotskiBoard::from_code(code);
    }
    let mut valid =
        Code::ALL.into_iter().filter_map(|code| Some((code.legend(), code.read(word).ok()?)));
    let first @ (legend, board) =
        valid.next().ok_or_else(|| LayoutError::Word { word: word.to_string() })?;
    // A row, a level's number, or a name such as `start` or `test1`.
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_name = letters.len() > 2
        && letters.chars().all(char::is_alphabetic)
        && letters.contains(char::is_lowercase);
    if word.len() < 5 || is_name && word.len() < 9 {
        return Err(LayoutError::UnlikelyCode { word: word.to_string(), legend });
    }
    let Some(second) = valid.find(|other| other.1 != board) else { return Ok(board) };
    let show = |(legend, board): (&str, KlotskiBoard)| (legend.to_string(), format!("{board:#}"));
    Err(LayoutError::Ambiguous { readings: [first, second].map(show).into() })
}
