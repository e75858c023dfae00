//! A quantised network, and its file.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use zerocopy::{Immutable, IntoBytes};

use super::feature_set::FeatureSet;
use super::orientation::Orientation;
use crate::storage::file_format::{
    FileError, FileFormat, FormatError, frame, read_frame, require, take,
};

/// The hidden layer is a whole number of blocks of this many neurons.
pub const LANES: usize = 64;
/// The most blocks. An accumulator has room for this many.
pub const MAX_BLOCKS: usize = 8;
/// The number of output layers. The number of pieces on the board selects one.
pub const OUTPUT_BUCKETS: usize = 4;
/// The feature weights' quantisation: the accumulator value at which a neuron is clipped.
pub const QA: i16 = 255;
/// The output weights' quantisation: the integer that stands for 1.
pub const QB: i16 = 64;
/// The largest output weight, whose product with [`QA`] fits an `i16`.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

const FORMAT: FileFormat = FileFormat { name: "network", signature: *b"MNGR-NET", version: 2 };

/// One value for each neuron of a block, aligned for vector loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Immutable, IntoBytes)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// A perspective network: one hidden layer, computed once from each side's view of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The variants that it was trained for.
    pub feature_set: FeatureSet,
    /// How Black's perspective sees the board.
    pub orientation: Orientation,
    /// The width of the hidden layer, in blocks.
    pub blocks: usize,
    /// The centipawns that an output of 1 is worth.
    pub scale: i16,
    /// For each feature, what it adds to each neuron.
    pub feature_weights: Vec<Block>,
    /// For each output bucket, the weights of the side to move's neurons, then the other side's.
    pub output_weights: Vec<Block>,
    /// For each output bucket, what is added to the score.
    pub output_biases: [i16; OUTPUT_BUCKETS],
    /// For each piece and square, what is added directly to its owner's score. This keeps material
    /// counted where the neurons are saturated.
    pub psqt: Vec<i16>,
}

/// The output bucket of a position with `pieces` on the board.
#[inline(always)]
pub fn output_bucket(pieces: usize, start_piece_count: usize) -> usize {
    (pieces * OUTPUT_BUCKETS / (start_piece_count + 1)).min(OUTPUT_BUCKETS - 1)
}

impl Network {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Network, FileError> {
        let read = || Network::read(&mut BufReader::new(File::open(path)?));
        read().map_err(|error| error.of(path))
    }

    /// Reads the bytes of a network file.
    pub fn read(reader: &mut impl Read) -> Result<Network, FormatError> {
        let version = FORMAT.expect(reader)?;
        let contents = read_frame(reader)?;
        require(reader.read(&mut [0])? == 0, "something follows its end")?;
        let bytes = &mut &contents[..];
        let feature_set = FeatureSet::read(bytes)?;
        let [orientation] = if version > 1 { take(bytes)? } else { [0] };
        let orientation = Orientation::ALL.get(usize::from(orientation)).copied();
        let orientation =
            orientation.ok_or(FormatError::Malformed("its orientation is unknown"))?;
        let [width, scale] = numbers(bytes)?;
        let blocks = (1..=MAX_BLOCKS).find(|blocks| (blocks * LANES) as i16 == width);
        let blocks = blocks.ok_or(FormatError::Malformed("no network has that width"))?;
        let output_biases = numbers(bytes)?;
        let mut read_blocks = |count| {
            (0..count * blocks).map(|_| numbers(bytes).map(Block)).collect::<Result<_, _>>()
        };
        let feature_weights: Vec<Block> = read_blocks(feature_set.features())?;
        let output_weights: Vec<Block> = read_blocks(2 * OUTPUT_BUCKETS)?;
        let squares = feature_set.pieces.len() * feature_set.geometry.area();
        let psqt = (0..squares).map(|_| take(bytes).map(i16::from_le_bytes));
        let psqt = psqt.collect::<Result<_, _>>()?;
        require(bytes.is_empty(), "it has too many weights")?;
        let is_small = |weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(&weight);
        require(
            output_weights.iter().flat_map(|block| block.0).all(is_small),
            "a weight is too large",
        )?;
        Ok(Network {
            feature_set,
            orientation,
            blocks,
            scale,
            feature_weights,
            output_weights,
            output_biases,
            psqt,
        })
    }

    /// The feature set of a network file, without a look at its weights or its checksum.
    pub(super) fn peek_feature_set(mut bytes: &[u8]) -> Result<FeatureSet, FormatError> {
        FORMAT.expect(&mut bytes)?;
        let _frame_length: [u8; 4] = take(&mut bytes)?;
        FeatureSet::read(&mut bytes)
    }

    /// The bytes of its file, in the earliest version that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.feature_set.write(&mut contents);
        let version = if self.orientation == Orientation::Rotated { 1 } else { 2 };
        contents.extend((version > 1).then_some(self.orientation as u8));
        let numbers = [(self.blocks * LANES) as i16, self.scale]
            .into_iter()
            .chain(self.output_biases)
            .chain(
                self.feature_weights.iter().chain(&self.output_weights).flat_map(|block| block.0),
            )
            .chain(self.psqt.iter().copied());
        contents.extend(numbers.flat_map(i16::to_le_bytes));
        [FORMAT.preamble(version), frame(&contents)].concat()
    }
}

fn numbers<const N: usize>(bytes: &mut &[u8]) -> Result<[i16; N], FormatError> {
    let (pairs, _) = bytes.split_off(..2 * N).ok_or(FormatError::Truncated)?.as_chunks();
    Ok(std::array::from_fn(|index| i16::from_le_bytes(pairs[index])))
}
