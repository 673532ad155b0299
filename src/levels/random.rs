/// Steele, Lea and Flood's SplitMix64. It lives here so that no dependency can change a level.
pub(super) struct Random(u64);

impl Random {
    pub(super) const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An unrelated stream for each `label`.
    pub(super) fn fork(mut self, label: u64) -> Self {
        Self(self.next() ^ label)
    }

    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Up to `count` of `items`, in random order. A larger `count` draws the same ones first.
    pub(super) fn draw<T>(mut self, items: &mut [T], count: usize) -> &[T] {
        let count = count.min(items.len());
        for drawn in 0..count {
            let left = (items.len() - drawn) as u64;
            items.swap(drawn, drawn + (self.next() % left) as usize);
        }
        &items[..count]
    }
}
