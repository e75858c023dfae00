//! The squares from which each piece has a capturing route to a target, open or not.

use crate::board::{Bitboard, Colour, PerColour, PerKind, PerSquare, Piece, Square};
use crate::variant::Variant;

/// Kinds are scanned this many at a time, without a branch.
const BATCH: usize = 8;

/// For each target square and colour, a set of squares for each kind of a batch.
type SourceBatch<B> = PerSquare<PerColour<[B; BATCH]>>;

/// For each target square and piece, the squares from which that piece could attack the target.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct AttackSources<B> {
    /// Most variants need only this batch, so it is found with no pointer and no bounds check.
    first: SourceBatch<B>,
    others: Vec<SourceBatch<B>>,
}

impl<B: Bitboard> AttackSources<B> {
    pub fn new(variant: &Variant) -> AttackSources<B> {
        let first = [[[B::EMPTY; _]; _]; _];
        AttackSources { first, others: vec![first; (variant.pieces.len() - 1) / BATCH] }
    }

    pub fn add(&mut self, piece: Piece, target: Square, squares: B) {
        let kind = piece.kind().index();
        let batch = if kind < BATCH { &mut self.first } else { &mut self.others[kind / BATCH - 1] };
        batch[target][piece.colour()][kind % BATCH] |= squares;
    }

    /// The squares from which `piece` could attack `target`.
    #[inline(always)]
    pub fn of(&self, piece: Piece, target: Square) -> B {
        let kind = piece.kind().index();
        let batch = if kind < BATCH { &self.first } else { &self.others[kind / BATCH - 1] };
        batch[target][piece.colour()][kind % BATCH]
    }

    /// The pieces, of either side, that stand where `colour`'s piece of their kind could attack
    /// from.
    #[inline(always)]
    pub fn pieces_on_sources(&self, colour: Colour, target: Square, by_kind: &PerKind<B>) -> B {
        let (kinds, _) = by_kind.as_chunks::<BATCH>();
        let mut found = overlap(&self.first[target][colour], &kinds[0]);
        if !self.others.is_empty() {
            for (batch, pieces) in self.others.iter().zip(&kinds[1..]) {
                found |= overlap(&batch[target][colour], pieces);
            }
        }
        found
    }
}

#[inline(always)]
fn overlap<B: Bitboard>(sources: &[B; BATCH], pieces: &[B; BATCH]) -> B {
    let mut found = B::EMPTY;
    for index in 0..BATCH {
        found |= sources[index] & pieces[index];
    }
    found
}
