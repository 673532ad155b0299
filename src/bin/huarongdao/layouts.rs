//! `list` and `convert`.

use std::io::Write;

use huarongdao::{KlotskiBoard, Labelled, Metric, solve_min_moves};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::args::Convert;
use crate::failure::Failure;
use crate::input;
use crate::names::LAYOUTS;
use crate::output::{Output, counted, printable};

/// The legend of `KlotskiBoard::digits`. Without it, some layouts could be read in another.
const DIGITS: &str = "1=soldier,2=vertical,3=horizontal,4=square";

pub fn list(json: bool, out: &mut Output) -> Result<(), Failure> {
    let layouts = LAYOUTS.iter().map(|&(name, pinyin, grid)| {
        (name, pinyin, grid, solve_min_moves(grid).ok().map(|solution| solution.len() as u64))
    });
    if json {
        let entries = layouts.map(|(name, pinyin, grid, length)| {
            json!({ "name": name, "pinyin": pinyin, "grid": grid, "length": length })
        });
        return Ok(out.json(&Vec::from_iter(entries))?);
    }
    for (index, (name, pinyin, grid, length)) in layouts.enumerate() {
        let padding = " ".repeat(13 - name.width());
        let length = length.map_or("unsolvable".into(), |length| counted(length, Metric::Moves));
        let alias = if index == 0 { "  classic" } else { "" };
        writeln!(out, "{name}{padding}{pinyin:22}{grid} {length:>11}{alias}")?;
    }
    Ok(())
}

pub fn convert(args: &Convert, out: &mut Output) -> Result<(), Failure> {
    let parse = |text: &str| Labelled::<KlotskiBoard>::read(text, args.legend.legend.as_ref());
    let layout = input::read(&args.layout, |text| input::named(text, parse))?;
    let board = layout.board;
    let digits = board.digits().map(|row| row.map(|digit| digit.to_string()).concat()).join("/");
    // A state code is a string even in JSON, whose readers often keep only 53 bits of a number.
    let forms = [
        ("letters", "letters", Some(format!("{board:#}"))),
        ("labels", "labels", Some(format!("{layout:#}"))),
        ("digits", "digits", Some(digits)),
        ("  --legend", "digits_legend", Some(DIGITS.into())),
        ("CommonCode", "common_code", board.common_code()),
        ("ShortCode", "short_code", board.short_code()),
        ("state code", "state_code", Some(format!("{:#x}", board.code()))),
        ("  decimal", "state_code_decimal", Some(board.code().to_string())),
    ];
    if args.json {
        let entries = forms.map(|(_, key, form)| (key.into(), form.into()));
        return Ok(out.json(&serde_json::Map::from_iter(entries))?);
    }
    for (title, _, form) in forms {
        let form = form.as_deref().unwrap_or("none: fewer than two cells are empty");
        writeln!(out, "{title:12}{}", printable(form))?;
    }
    Ok(())
}
