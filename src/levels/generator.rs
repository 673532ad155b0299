use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::frames::Frames;
use super::{LevelError, PieceSet, wave};
use crate::{KlotskiBoard, Metric};

/// Draws layouts whose shortest solution has exactly a given length.
///
/// The same options give the same levels on every platform.
///
/// ```
/// use huarongdao::{Generator, solve_min_moves};
///
/// let level = Generator::new().seed(7).level(40)?;
/// assert_eq!(solve_min_moves(&level)?.len(), 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Generator {
    seed: u64,
    metric: Metric,
    set: Option<PieceSet>,
}

impl Generator {
    /// A generator with seed 0 that counts [moves](Metric::Moves) and draws from every piece set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed, which decides the levels.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets what the length of a solution counts.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Draws from this piece set alone.
    #[must_use]
    pub fn piece_set(self, set: PieceSet) -> Self {
        Self { set: Some(set), ..self }
    }

    /// A level whose optimum is `length`.
    ///
    /// # Errors
    /// [`LevelError::TooLong`], with the maximum, if there is none, and [`LevelError::Unsolvable`]
    /// if the chosen piece set has no level of any length.
    pub fn level(&self, length: usize) -> Result<KlotskiBoard, LevelError> {
        self.levels(length, 1).map(|levels| levels[0])
    }

    /// `count` different levels whose optimum is `length`, from as many piece sets as possible.
    ///
    /// A larger `count` gives the same levels first. A mirror image counts as another level.
    ///
    /// # Errors
    /// As [`level`](Self::level), and [`LevelError::TooFew`] with the number that exist.
    pub fn levels(&self, length: usize, count: usize) -> Result<Vec<KlotskiBoard>, LevelError> {
        let mut random = Random(self.seed);
        let (mut hands, mut maximum) = (Vec::new(), None);
        for set in self.sets(&mut random) {
            let (frames, mut pool) = (Frames::new(set), Vec::new());
            wave::spread(set, &frames, self.metric, &mut |layer| {
                maximum = maximum.max(Some(layer.distance));
                if layer.distance < length {
                    return ControlFlow::Continue(());
                }
                pool.extend(layer.layouts());
                ControlFlow::Break(())
            });
            if !pool.is_empty() {
                let drawn = Random(random.next()).draw(&mut pool, count).iter();
                let hand = drawn.map(|&(frame, pattern)| frames.layout(frame, pattern));
                hands.push(hand.collect::<Vec<_>>());
                if hands.len() >= count {
                    break;
                }
            }
        }
        let maximum = maximum.ok_or(LevelError::Unsolvable)?;
        (length <= maximum).ok_or(LevelError::TooLong { maximum, metric: self.metric })?;
        let available = hands.iter().map(Vec::len).sum();
        (count <= available).ok_or(LevelError::TooFew { available })?;
        let in_turn =
            (0..count).flat_map(|round| hands.iter().filter_map(move |hand| hand.get(round)));
        Ok(in_turn.take(count).map(|&level| KlotskiBoard::from_position(level)).collect())
    }

    /// The piece sets in the order to try them. Crowded ones tend to come first: they make the
    /// better puzzles, and all the long ones.
    fn sets(&self, random: &mut Random) -> impl Iterator<Item = PieceSet> + use<> {
        let allowed = PieceSet::all().filter(|&set| self.set.is_none_or(|chosen| set == chosen));
        let mut keyed: Vec<_> =
            allowed.map(|set| ((random.next() >> 8) * u64::from(set.empty_cells()), set)).collect();
        keyed.sort_by_key(|&(key, _)| key);
        keyed.into_iter().map(|(_, set)| set)
    }
}

/// The SplitMix64 generator. It lives here so that no dependency's update can change a level.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Up to `count` of `items`, in random order.
    fn draw<T>(mut self, items: &mut [T], count: usize) -> &[T] {
        let count = count.min(items.len());
        for drawn in 0..count {
            let left = (items.len() - drawn) as u64;
            items.swap(drawn, drawn + (self.next() % left) as usize);
        }
        &items[..count]
    }
}
