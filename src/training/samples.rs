//! Positions as the trainer takes them: the inputs that are on, and what the output should be.

/// One position, as the side to move sees it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Where its pieces' inputs are in [`Samples::features`].
    pub start: u32,
    pub pieces: u8,
    pub game: u8,
    pub output_bucket: u8,
    /// The points that the side to move can expect.
    pub target: f32,
}

/// Many positions, packed.
#[derive(Debug, Default)]
pub struct Samples {
    pub list: Vec<Sample>,
    pub features: Vec<u16>,
}

impl Samples {
    #[inline(always)]
    pub fn features_of(&self, sample: &Sample) -> &[u16] {
        &self.features[sample.start as usize..][..sample.pieces.into()]
    }

    pub fn append(&mut self, other: &Samples) {
        let shift = self.features.len() as u32;
        self.list.extend(
            other.list.iter().map(|&sample| Sample { start: sample.start + shift, ..sample }),
        );
        self.features.extend(&other.features);
    }
}
