//! From an argument to text: the argument itself, a built-in layout, a file or standard input.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use huarongdao::{LayoutError, MAX_TEXT_LEN};

use crate::failure::Failure;
use crate::names;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::bad_input(match error.kind() {
        ErrorKind::NotFound => format!("cannot read {}: no such file", path.display()),
        _ => format!("cannot read {}: {error}", path.display()),
    })
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Failure> {
    (bytes.len() <= MAX_TEXT_LEN).ok_or(LayoutError::TooLong)?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(Failure::bad_input(format_args!(
            "cannot decode the text: it is not valid {}; save it in the UTF-8 encoding",
            encoding.name()
        ))),
    }
}

/// The text of the file that `argument` names, if it names one.
fn file_text(argument: &Path) -> Result<Option<String>, Failure> {
    // A grid such as `../..` may be the name of a directory.
    if argument != "-" && (!argument.exists() || argument.is_dir()) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let read = open(argument)?.take(MAX_TEXT_LEN as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| unreadable(argument, &error))?;
    decode(&bytes).map(Some)
}

/// Reads the file that `argument` names, or else the argument itself.
pub fn read<T>(argument: &Path, parse: impl Fn(&str) -> Result<T, Failure>) -> Result<T, Failure> {
    if let Some(text) = file_text(argument)? {
        return parse(&text);
    }
    let text = decode(argument.as_os_str().as_encoded_bytes())?;
    parse(&text).map_err(|failure| match argument.metadata() {
        Ok(found) if found.is_dir() => unreadable(argument, &ErrorKind::IsADirectory.into()),
        Err(error) if looks_like_path(&text) => unreadable(argument, &error),
        Err(_) if text.contains('/') && !looks_like_grid(&text) => {
            Failure::bad_input(format_args!("{}; nor is there such a file", failure.message))
        }
        _ => failure,
    })
}

/// Whether most parts between slashes are as long as each other, like rows.
fn looks_like_grid(text: &str) -> bool {
    let parts = Vec::from_iter(text.split('/').map(|part| part.chars().count()));
    let alike = parts.array_windows().filter(|[above, below]| above == below).count();
    text.contains('\n') || alike > 0 && 2 * alike + 1 >= parts.len()
}

pub fn looks_like_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_word = (2..=5).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase());
        // In a row such as `aaa.bbx` the dot is a gap.
        let is_row = stem.len() > 1 && stem.chars().all(|c| "abwtfABWTF._*-".contains(c));
        is_word && stem.ends_with(char::is_alphanumeric) && !is_row
    });
    let in_directory = text.starts_with('/') || Path::new(text).parent().is_some_and(Path::is_dir);
    !looks_like_grid(text) && (has_extension || in_directory)
}

/// Reads the built-in layout that `text` names, or else the text itself.
pub fn named<T>(text: &str, parse: impl Fn(&str) -> Result<T, LayoutError>) -> Result<T, Failure> {
    parse(names::find(text).unwrap_or(text)).map_err(|error| {
        let word = text.trim();
        let unknown = || format!("no built-in layout or file has the name `{word}`");
        if word.contains(['/', '\n', '\t', ',', ';']) || names::find(word).is_some() {
            return error.into();
        }
        match (names::nearest(word), &error) {
            (Some(name), _) => {
                Failure::bad_input(format_args!("{}; did you mean {name}?", unknown()))
            }
            (None, LayoutError::Word { .. } | LayoutError::Size { rows: 1, .. })
                if word.len() < 32 =>
            {
                let Failure { message, .. } = error.into();
                let advice = "`huarongdao list` shows the names";
                Failure::bad_input(format_args!("{} ({advice}); as a layout: {message}", unknown()))
            }
            _ => error.into(),
        }
    })
}
