//! Positions as the trainer takes them: their active features, and their targets.

use super::family::FamilyMember;
use crate::nnue::network::output_bucket;

/// One position, from the perspective of the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Where its features, one for each piece and each unit of a count, start in
    /// [`Samples::features`].
    start: u32,
    length: u16,
    variant: u8,
    bucket: u8,
    /// The points that the side to move can expect.
    pub target: f32,
}

/// What the network is given of a sample.
#[derive(Clone, Copy)]
pub struct ModelInput<'a> {
    pub features: &'a [u16],
    pub variant: usize,
    pub bucket: usize,
}

/// Many positions, with their features packed into one list.
#[derive(Debug, Default)]
pub struct Samples {
    pub list: Vec<Sample>,
    features: Vec<u16>,
}

impl Samples {
    #[inline(always)]
    pub fn input(&self, sample: &Sample) -> ModelInput<'_> {
        let features = &self.features[sample.start as usize..][..sample.length.into()];
        ModelInput { features, variant: sample.variant.into(), bucket: sample.bucket.into() }
    }

    pub fn push(
        &mut self,
        member: &FamilyMember,
        pieces: impl Iterator<Item = u16>,
        counts: impl Iterator<Item = u16>,
        target: f32,
    ) {
        let start = self.features.len();
        self.features.extend(pieces);
        let pieces = self.features.len() - start;
        let bucket = output_bucket(pieces, member.compiled.signature().start_piece_count.into());
        self.features.extend(counts);
        let length = (self.features.len() - start) as u16;
        let [variant, bucket] = [member.variant, bucket].map(|number| number as u8);
        self.list.push(Sample { start: start as u32, length, variant, bucket, target });
    }

    pub fn append(mut self, other: Samples) -> Samples {
        let offset = self.features.len() as u32;
        self.list.extend(other.list.iter().map(|&old| Sample { start: old.start + offset, ..old }));
        self.features.extend(other.features);
        self
    }
}
