//! All that the evaluation derives from a variant's rules and opening array.

use std::sync::Arc;

use super::fortress::Fortresses;
use super::profile::Profile;
use super::sufficiency::Sufficiency;
use super::weights::Family;
use crate::board::{Bitboard, Colour, Kind, PerColour, PerSquare, Piece, Region, Square};
use crate::position::Position;
use crate::variant::Variant;

/// The squares that matter to a king on one square.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// Those that it can move to.
    pub ring: Region,
    /// The three in front of it, and the three beyond those.
    pub front: [Region; 2],
}

/// The board as one side sees it.
#[derive(Debug)]
pub struct Outlook {
    /// Where its king starts.
    pub home: Square,
    pub enemy_half: Region,
    pub surroundings: PerSquare<Surroundings>,
    /// The ranks that a pawn has yet to go to promote.
    pub steps_to_promote: PerSquare<u8>,
    /// The bulk of the best piece that a pawn can become, or 0 if none promotes.
    pub prize: i32,
}

/// The facts about one variant that do not depend on the weights.
#[derive(Debug)]
pub struct Survey {
    pub variant: Arc<Variant>,
    pub family: Family,
    /// In the order of [`Piece::index`].
    profiles: Vec<Profile>,
    pub outlooks: PerColour<Outlook>,
    pub sufficiency: Sufficiency,
    pub fortresses: Fortresses,
    /// The pieces of the opening array.
    pub array: Vec<Piece>,
    /// The first file, and the last.
    pub edges: [Region; 2],
    /// A division for each file and rank would be slow.
    distances: Box<PerSquare<PerSquare<u8>>>,
}

impl Survey {
    pub fn new<B: Bitboard>(start: &Position<B>) -> Survey {
        let (tables, variant) = (start.tables(), start.variant());
        let geometry = variant.geometry;
        let profiles: Vec<Profile> =
            variant.coloured_pieces().map(|piece| Profile::new(tables, piece)).collect();
        let palace = variant.zone(Piece::new(Colour::White, Kind::KING));
        let is_confined = 2 * palace.count() as usize <= geometry.area();
        let distance = |a, b| geometry.distance(Square::new(a), Square::new(b)) as u8;
        Survey {
            variant: Arc::clone(&tables.variant),
            family: if is_confined { Family::Confined } else { Family::Roaming },
            outlooks: Colour::BOTH.map(|colour| outlook(start, colour, &profiles)),
            profiles,
            sufficiency: Sufficiency::new(start),
            fortresses: Fortresses::new(tables),
            array: start.placed().map(|(piece, _)| piece).collect(),
            edges: [0, geometry.files() - 1]
                .map(|file| geometry.region(|square| geometry.file(square) == file)),
            distances: Box::new(std::array::from_fn(|a| std::array::from_fn(|b| distance(a, b)))),
        }
    }

    pub fn profile(&self, piece: Piece) -> &Profile {
        &self.profiles[piece.index()]
    }

    /// The number of king's steps between two squares.
    #[inline(always)]
    pub fn distance(&self, a: Square, b: Square) -> u32 {
        self.distances[a][b].into()
    }

    /// The pieces of the opening array that can attack, and are not infantry.
    pub fn officers(&self) -> impl Iterator<Item = Piece> {
        self.array.iter().copied().filter(|&piece| self.profile(piece).class.is_officer())
    }
}

fn outlook<B: Bitboard>(start: &Position<B>, colour: Colour, profiles: &[Profile]) -> Outlook {
    let (tables, variant) = (start.tables(), start.variant());
    let (geometry, promotion) = (variant.geometry, &variant.promotion[colour]);
    let rank = |square| geometry.own_rank(colour, square);
    let mut surroundings = [Surroundings::default(); _];
    let mut steps_to_promote = [0; _];
    for square in geometry.squares() {
        let front = |ranks| {
            geometry.region(|other| {
                rank(other) == rank(square) + ranks
                    && geometry.file(other).abs_diff(geometry.file(square)) <= 1
            })
        };
        let ring = tables.pieces[Piece::new(colour, Kind::KING)].ends[square.index()].capture;
        surroundings[square] = Surroundings { ring: ring.region(), front: [1, 2].map(front) };
        let steps = promotion.region.squares().map(|end| rank(end).saturating_sub(rank(square)));
        steps_to_promote[square] = steps.min().unwrap_or(0).max(1) as u8;
    }
    let promotes = tables.armies[colour].promotes_from.any();
    let prizes = promotion.choices.iter().map(|&(kind, _)| Piece::new(colour, kind));
    let prize = prizes.map(|piece| profiles[piece.index()].bulk()).max();
    Outlook {
        home: start.king(colour),
        enemy_half: geometry.region(|square| 2 * rank(square) >= geometry.ranks()),
        surroundings,
        steps_to_promote,
        prize: prize.filter(|_| promotes).unwrap_or(0),
    }
}
