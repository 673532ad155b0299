//! `--svg` and `--sheet`.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use huarongdao::svg::{self, Drawable, TooLarge};
use huarongdao::{Labels, Solution};

use crate::failure::{Failure, Status};

/// Writes an animation of `solution` to a file, or else a sheet.
pub fn draw(
    solution: &Solution<impl Drawable>,
    labels: &Labels,
    path: &Path,
    sheet: bool,
) -> Result<(), Failure> {
    match sheet {
        true => save(svg::sheet(solution, labels), path),
        false => save(svg::animation(solution, labels), path),
    }
}

fn save(picture: Result<impl Display, TooLarge>, path: &Path) -> Result<(), Failure> {
    let picture =
        picture.map_err(|error| Failure { status: Status::Limit, message: error.to_string() })?;
    let written = File::create(path).map(BufWriter::new).and_then(|mut file| {
        write!(file, "{picture}")?;
        file.flush()
    });
    written.map_err(|error| {
        Failure::bad_input(format_args!("cannot write {}: {error}", path.display()))
    })
}
