//! `census` and `generate`.

use std::io::Write;

use huarongdao::{Census, Generator, Metric, PieceSet};
use rayon::prelude::*;

use crate::args::Generate;
use crate::failure::Failure;
use crate::output::{Output, progress};

pub fn census(metric: Metric, out: &mut Output) -> Result<(), Failure> {
    let bar = progress("{wide_bar} {pos}/{len} piece sets");
    bar.set_length(PieceSet::all().count() as u64);
    // Families differ greatly in size, so each thread takes one at a time.
    let families = PieceSet::all().filter(|set| set.soldiers() == 0).par_bridge();
    let rows = families.flat_map_iter(|set| Census::of_family(set, metric));
    let mut rows: Vec<Census> = rows.inspect(|_| bar.inc(1)).collect();
    drop(bar);
    rows.sort_by_key(Census::piece_set);

    writeln!(out, "vertical\thorizontal\tsoldiers\tlayouts\tsolvable\tmax_{metric}\tsum_{metric}")?;
    for row in rows {
        let (set, longest) = (row.piece_set(), row.max_distance().unwrap_or(0));
        write!(out, "{}\t{}\t{}\t", set.vertical(), set.horizontal(), set.soldiers())?;
        writeln!(
            out,
            "{}\t{}\t{longest}\t{}",
            row.layouts(),
            row.solvable(),
            row.total_distance()
        )?;
    }
    Ok(())
}

pub fn generate(args: &Generate, out: &mut Output) -> Result<(), Failure> {
    let mut generator = Generator::new().seed(args.seed).metric(args.metric.metric);
    if let Some(set) = args.pieces {
        generator = generator.piece_set(set);
    }
    for level in generator.levels(args.moves, args.count).map_err(Failure::bad_input)? {
        writeln!(out, "{level:#}")?;
    }
    Ok(())
}
