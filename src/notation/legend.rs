use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use super::codes::Code;
use super::tokens::{tidy, words};
use crate::{LayoutError, Shape};

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Empty,
    Wall,
    /// Every piece of this shape.
    Shape(Shape),
}

const ROLES: [(&str, Role); 6] = [
    ("empty", Role::Empty),
    ("wall", Role::Wall),
    ("soldier", Role::Shape(Shape::Soldier)),
    ("vertical", Role::Shape(Shape::Vertical)),
    ("horizontal", Role::Shape(Shape::Horizontal)),
    ("square", Role::Shape(Shape::Square)),
];

/// More than a legend needs, and few enough to search one by one.
const MAX_SYMBOLS: usize = 256;

/// The role of each of some symbols.
pub(super) type Roles<'a> = [(&'a str, Role)];

const fn digits([soldier, vertical, horizontal, square]: [&str; 4]) -> [(&str, Role); 4] {
    [(soldier, ROLES[2].1), (vertical, ROLES[3].1), (horizontal, ROLES[4].1), (square, ROLES[5].1)]
}

/// The shape digits in use. Arrays use the first.
pub(super) const DIGIT_LEGENDS: [[(&str, Role); 4]; 3] =
    [digits(["1", "2", "3", "4"]), digits(["1", "3", "2", "4"]), digits(["4", "3", "2", "1"])];

/// The text of the legend with these roles.
pub(super) fn describe(roles: &Roles<'_>) -> String {
    let name = |role| ROLES.iter().find(|known| known.1 == role).map_or("", |known| known.0);
    let entries = roles.iter().map(|&(symbol, role)| [symbol, name(role)].join("="));
    if roles.is_empty() { "pieces".into() } else { Vec::from_iter(entries).join(",") }
}

/// Says how to read a layout that can be read in several ways. It may list up to 256 symbols.
///
/// | text | meaning |
/// |---|---|
/// | `1=soldier,2=vertical,3=horizontal,4=square` | a symbol for each shape |
/// | `x=empty,W=wall,S=soldier`, or some of these | those, and a piece for each other symbol |
/// | `pieces` | a piece for each symbol |
/// | `common-code`, `short-code`, `state-code` | that code |
///
/// ```
/// use huarongdao::{KlotskiBoard, Labelled};
///
/// let text = "3344/3344/1111/1111/1001";
/// assert!(text.parse::<KlotskiBoard>().is_err());
/// let legend = "1=soldier,2=vertical,3=horizontal,4=square".parse()?;
/// let read = Labelled::<KlotskiBoard>::read(text, Some(&legend))?;
/// assert_eq!(format!("{read:#}"), "BBAA/CCAA/DEFG/HIJK/L..M");
/// # Ok::<(), huarongdao::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    roles: Vec<(String, Role)>,
    pub(super) code: Option<Code>,
}

impl Legend {
    pub(super) fn roles(&self) -> Vec<(&str, Role)> {
        self.roles.iter().map(|(symbol, role)| (symbol.as_str(), *role)).collect()
    }
}

impl FromStr for Legend {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = tidy(text)?.replace(" =", "=").replace("= ", "=");
        let is = |name: &str| text.trim().eq_ignore_ascii_case(name);
        let mut legend =
            Self { roles: Vec::new(), code: Code::ALL.into_iter().find(|code| is(code.legend())) };
        if legend.code.is_some() || is("pieces") {
            return Ok(legend);
        }
        let refuse = |entry: &str| LayoutError::Legend { entry: entry.to_string() };
        for entry in words(text.trim()) {
            let (symbol, name) = entry.split_once('=').ok_or_else(|| refuse(entry))?;
            let is_new = !symbol.is_empty()
                && legend.roles.len() < MAX_SYMBOLS
                && legend.roles.iter().all(|(known, _)| known != symbol);
            let role = ROLES.iter().find(|(known, _)| is_new && known.eq_ignore_ascii_case(name));
            legend.roles.push((symbol.to_string(), role.ok_or_else(|| refuse(entry))?.1));
        }
        if legend.roles.is_empty() { Err(refuse(&text)) } else { Ok(legend) }
    }
}
