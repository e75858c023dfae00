//! A quantised network, and its file.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::coverage::Coverage;
use super::framing::{FileError, Flaw, Format, frame, read_frame, require, take};

/// The hidden layer is a whole number of blocks of this many neurons.
pub const LANES: usize = 64;
/// With no more blocks than this, one side's sum fits an `i32`.
pub const MOST_BLOCKS: usize = 4;
/// The output layers, of which the number of pieces left picks one.
pub const STAGES: usize = 4;
/// The sum at which a neuron is fully on.
pub const ACTIVE: i16 = 255;
/// An output weight of one.
pub const OUTPUT_UNIT: i16 = 64;
/// The largest output weight, whose product with [`ACTIVE`] fits an `i16`.
pub const LARGEST_OUTPUT: i16 = 127;

const FORMAT: Format = Format { name: "network", signature: *b"MNGR-NET", version: 1 };

/// One value for each neuron of a block, aligned for vector loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

/// A network with one hidden layer, which is summed once from each side's view of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The games that it was trained for.
    pub coverage: Coverage,
    /// The width of the hidden layer, in blocks.
    pub blocks: usize,
    /// The hundredths of a pawn that an output of one is worth.
    pub scale: i16,
    /// For each input, what it adds to each neuron.
    pub rows: Vec<Block>,
    /// For each stage, the weights of the mover's neurons and then of the other side's.
    pub outputs: Vec<Block>,
    /// For each stage, what is added to the score.
    pub biases: [i16; STAGES],
    /// For each piece and square, what goes straight to its owner's score. This keeps material in
    /// proportion where the neurons are saturated.
    pub placement: Vec<i16>,
}

/// The stage of a position with `pieces` left of the opening array's `crowd`.
#[inline(always)]
pub fn stage(pieces: usize, crowd: usize) -> usize {
    (pieces * STAGES / (crowd + 1)).min(STAGES - 1)
}

impl Network {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Network, FileError> {
        let read = || Network::read(&mut BufReader::new(File::open(path)?));
        read().map_err(|flaw| flaw.of(path))
    }

    /// Reads the bytes of a network file.
    pub fn read(reader: &mut impl Read) -> Result<Network, Flaw> {
        FORMAT.expect(reader)?;
        let contents = read_frame(reader)?;
        require(reader.read(&mut [0])? == 0, "something follows its end")?;
        let bytes = &mut &contents[..];
        let coverage = Coverage::read(bytes)?;
        let [width, scale] = numbers(bytes)?;
        let blocks = (1..=MOST_BLOCKS).find(|blocks| (blocks * LANES) as i16 == width);
        let blocks = blocks.ok_or(Flaw::Malformed("no network has that width"))?;
        let biases = numbers(bytes)?;
        let mut read_blocks = |count| {
            (0..count * blocks).map(|_| numbers(bytes).map(Block)).collect::<Result<_, _>>()
        };
        let rows: Vec<Block> = read_blocks(coverage.inputs())?;
        let outputs: Vec<Block> = read_blocks(2 * STAGES)?;
        let squares = coverage.pieces.len() * coverage.geometry.area();
        let placement = (0..squares).map(|_| take(bytes).map(i16::from_le_bytes));
        let placement = placement.collect::<Result<_, _>>()?;
        require(bytes.is_empty(), "it has too many weights")?;
        let is_small = |weight| (-LARGEST_OUTPUT..=LARGEST_OUTPUT).contains(&weight);
        require(outputs.iter().flat_map(|block| block.0).all(is_small), "a weight is too large")?;
        Ok(Network { coverage, blocks, scale, rows, outputs, biases, placement })
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.coverage.write(&mut contents);
        let numbers = [(self.blocks * LANES) as i16, self.scale]
            .into_iter()
            .chain(self.biases)
            .chain(self.rows.iter().chain(&self.outputs).flat_map(|block| block.0))
            .chain(self.placement.iter().copied());
        contents.extend(numbers.flat_map(i16::to_le_bytes));
        [FORMAT.preamble(), frame(&contents)].concat()
    }
}

fn numbers<const N: usize>(bytes: &mut &[u8]) -> Result<[i16; N], Flaw> {
    let (pairs, _) = bytes.split_off(..2 * N).ok_or(Flaw::Cut)?.as_chunks();
    Ok(std::array::from_fn(|index| i16::from_le_bytes(pairs[index])))
}
