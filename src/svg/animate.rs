//! The animation. It is SMIL, which plays in an `<img>`, where scripts do not.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::paint::{self, CREAM, RIM};
use super::scene::{CELL, Point, Scene};

/// Times are in hundredths of a second.
const BEFORE: u64 = 100;
const BETWEEN: u64 = 12;
const AFTER: u64 = 250;

/// When an element is where.
type Track = Vec<(u64, Point)>;

pub fn write(scene: &Scene, f: &mut Formatter<'_>) -> fmt::Result {
    let mut tracks = vec![vec![(0, (0, 0))]; scene.pieces.len()];
    let mut counter = vec![(0, (0, 0))];
    let mut now = BEFORE;
    for (motion, number) in scene.motions.iter().zip(1..) {
        counter.push((now, (0, -CELL * number)));
        tracks[motion.piece].push((now, motion.path[0]));
        for &[from, to] in motion.path.array_windows() {
            let distance = u64::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1));
            // A jump is many short legs at an even pace.
            now += if scene.is_row && motion.path.len() > 2 { 7 } else { 4 * distance.isqrt() };
            tracks[motion.piece].push((now, to));
        }
        now += BETWEEN;
    }
    let end = now + AFTER;

    let (width, height) = (scene.size.0 * CELL, scene.size.1 * CELL);
    // A narrow board is centred over its counter.
    let (full_width, full_height) = (width.max(3 * CELL) + 2 * RIM, height + 2 * RIM + 40);
    let left = (width - full_width) / 2;
    let size = format_args!("width='{full_width}' height='{full_height}'");
    let view = format_args!("{size} viewBox='{left} -{RIM} {full_width} {full_height}'");
    paint::open(scene, view, f)?;
    writeln!(f, "<rect x='{left}' y='-{RIM}' {size} rx='22' fill='#5d3b26'/>")?;
    paint::floor(scene, "#efe0c3", f)?;
    let mode = if scene.is_row { "linear" } else { "spline" };
    for (figure, track) in scene.pieces.iter().zip(&tracks) {
        write!(f, "<g>{}", paint::piece(scene, figure))?;
        follow(track, mode, end, f)?;
        f.write_str("</g>\n")?;
    }

    // The counter is a column of numbers that passes behind a window. A nested `<svg>` would need
    // no id, but has a clock of its own. The window is the same in every picture on a page.
    let (middle, top, total) = (width / 2 - 36, height + RIM, paint::length(scene));
    write!(f, "<clipPath id='counter-window'><path d='M-80 0h80v40h-80z'/></clipPath>")?;
    write!(f, "<g transform='translate({middle} {top})' fill='{CREAM}' font-size='17'>")?;
    write!(f, "<text y='25' text-anchor='start' opacity='.7'>/ {total}</text>")?;
    write!(f, "<g clip-path='url(#counter-window)'><g text-anchor='end'>")?;
    for number in 0..counter.len() as i32 {
        write!(f, "<text x='-6' y='{}'>{number}</text>", 25 + CELL * number)?;
    }
    follow(&counter, "discrete", end, f)?;
    f.write_str("</g></g></g>\n</svg>\n")
}

/// Moves the enclosing element along `track`, and starts again at the time `end`.
fn follow(track: &Track, mode: &str, end: u64, f: &mut Formatter<'_>) -> fmt::Result {
    let [_, .., (_, last)] = track[..] else { return Ok(()) };
    write!(f, "<animateTransform attributeName='transform' type='translate' calcMode='{mode}' ")?;
    write!(f, "dur='{end}0ms' repeatCount='indefinite' values='")?;
    track.iter().try_for_each(|(_, (x, y))| write!(f, "{x} {y};"))?;
    write!(f, "{} {}' keyTimes='", last.0, last.1)?;
    let digits = end.ilog10() as usize + 1;
    track.iter().try_for_each(|&(time, _)| write!(f, "{:.digits$};", time as f64 / end as f64))?;
    f.write_str("1'")?;
    if mode == "spline" {
        f.write_str(" keySplines='")?;
        (1..track.len()).try_for_each(|_| f.write_str(".4 0 .5 1;"))?;
        f.write_str("0 0 1 1'")?;
    }
    f.write_str("/>")
}
