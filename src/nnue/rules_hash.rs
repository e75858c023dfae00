//! Hashes that stand for a piece's moves and a game's rules, whatever names and letters they have.
//!
//! Users' files hold these hashes, so they must never change. A new rule may be added to one only
//! where a game uses that rule.

use std::collections::HashSet;

use xxhash_rust::xxh64::xxh64;

use crate::board::{Bitboard, Colour, Geometry, Kind, Offset, Piece, Region};
use crate::position::Position;
use crate::variant::betza::Path;
use crate::variant::{Baring, Endings, Mode, PieceRules, Variant, Wdl};

/// Stands for how a piece moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceHash(pub u64);

/// Stands for a game's rules, and for which pieces it starts with, though not where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulesHash(pub u64);

/// What a network or a data file knows a variant by.
#[derive(Debug)]
pub struct HashedRules {
    pub hash: RulesHash,
    /// In the order of the kinds.
    pub pieces: Vec<PieceHash>,
    /// The number of pieces in the opening array.
    pub start_piece_count: u8,
    /// Whether left and right are alike, castling aside.
    pub is_symmetric: bool,
}

impl HashedRules {
    /// The identity of the variant whose opening array is `start`.
    pub fn of<B: Bitboard>(start: &Position<B>) -> HashedRules {
        let variant = start.variant();
        let pieces: Vec<PieceHash> = variant.kinds().map(|kind| piece_key(variant, kind)).collect();
        let mut digest = Digest::default();
        digest.add_all([variant.geometry.files(), variant.geometry.ranks()].map(|n| n as u32));
        digest.add_set(variant.kinds().map(|kind| role(start, kind, pieces[kind.index()])));
        digest.add(variant.kings_may_not_face).add_all(variant.en_passant_region);
        digest.add_all(variant.promotion.iter().flat_map(|rule| [rule.region, rule.forced]));
        let castling = variant.castling.iter();
        let places = castling.flat_map(|rule| [rule.queenside_file, rule.kingside_file, rule.rank]);
        digest.add_all(places.map(|place| place as u32));
        digest.add_all(Colour::BOTH.map(|colour| start.checks_left(colour)));
        add_endings(&mut digest, &variant.endings);
        HashedRules {
            hash: RulesHash(digest.finish()),
            pieces,
            start_piece_count: start.occupied().count() as u8,
            is_symmetric: is_symmetric(variant),
        }
    }
}

/// Numbers, written alike on every machine.
#[derive(Default)]
struct Digest(Vec<u8>);

impl Digest {
    fn add(&mut self, number: impl Into<u128>) -> &mut Digest {
        self.0.extend(number.into().to_le_bytes());
        self
    }

    /// Their count follows them, so that one list cannot run into the next.
    fn add_all(&mut self, numbers: impl IntoIterator<Item: Into<u128>>) -> &mut Digest {
        let mut count = 0_u32;
        for number in numbers {
            self.add(number);
            count += 1;
        }
        self.add(count)
    }

    /// The same where their order means nothing.
    fn add_set(&mut self, numbers: impl Iterator<Item = u64>) -> &mut Digest {
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_unstable();
        self.add_all(numbers)
    }

    fn finish(&self) -> u64 {
        xxh64(&self.0, 0)
    }
}

fn piece_key(variant: &Variant, kind: Kind) -> PieceHash {
    let PieceRules { move_rules, zone, .. } = variant.piece(kind);
    let moves = move_rules
        .iter()
        .flat_map(|move_rule| move_rule.paths.iter().map(|path| route(path, move_rule.from)));
    PieceHash(Digest::default().add(kind == Kind::KING).add_all(*zone).add_set(moves).finish())
}

fn route(Path { to, via, screens, over, mode, initial }: &Path, from: [Region; 2]) -> u64 {
    let number =
        |offset: &Offset| u64::from(offset.right as u8) << 8 | u64::from(offset.forward as u8);
    let modes = [Mode::QUIET, Mode::CAPTURE, Mode::EN_PASSANT, Mode::FACING];
    let mut digest = Digest::default();
    digest.add(number(to)).add_set(via.iter().map(number)).add_set(over.iter().map(number));
    digest.add(*screens).add_all(modes.map(|one| mode.allows(one))).add(*initial).add_all(from);
    digest.finish()
}

/// A piece's moves, and all that the other rules say of it.
fn role<B: Bitboard>(start: &Position<B>, kind: Kind, key: PieceHash) -> u64 {
    let variant = start.variant();
    let (rules, endings) = (variant.piece(kind), &variant.endings);
    let mut digest = Digest::default();
    digest.add(key.0).add_all(endings.extinction.map(|rule| rule.kinds.contains(kind)));
    // Whoever gives a piece its value does not want a network that was trained without it.
    digest.add_all(rules.value.iter().flatten().map(|value| value.cast_unsigned()));
    if endings.chasing_loses {
        digest.add(rules.chase_rank as u8).add_all(rules.chase_exempt_region);
    }
    for colour in Colour::BOTH {
        let promotion = &variant.promotion[colour];
        let limit = promotion.choices.iter().find(|choice| choice.0 == kind).map(|choice| choice.1);
        digest.add(start.pieces(Piece::new(colour, kind)).count());
        digest.add(promotion.pawns.contains(kind)).add_all(limit);
        digest.add(endings.zeroing_kinds[colour].contains(kind));
        digest.add_all(endings.goal.map(|goals| goals[colour].kinds.contains(kind)));
        digest.add_all(variant.castling.as_ref().map(|rule| rule.partners[colour].contains(kind)));
    }
    digest.finish()
}

fn add_endings(digest: &mut Digest, endings: &Endings) {
    // Naming every field keeps a new one from being forgotten.
    let Endings {
        checkmate,
        stalemate,
        baring,
        extinction,
        goal,
        counts_checks,
        n_move_rule,
        zeroing_kinds: _,
        n_fold_rule,
        n_fold_value,
        perpetual_check_loses,
        chasing_loses,
    } = *endings;
    let verdicts = [checkmate, stalemate, n_fold_value[0], n_fold_value[1]];
    digest.add_all(verdicts.map(|verdict: Wdl| verdict as u8));
    digest.add_all(baring.map(|baring| baring == Baring::AtOnce));
    digest.add_all([counts_checks, perpetual_check_loses, chasing_loses]);
    digest.add_all(n_move_rule).add_all(n_fold_rule);
    if let Some(rule) = extinction {
        digest.add(rule.result as u8).add_all([rule.count, rule.opponent_count]);
        digest.add_all([rule.of_all_pieces, rule.allows_reply]);
    }
    for goal in goal.into_iter().flatten() {
        digest.add(goal.region).add(goal.count);
        digest.add_all([goal.is_met_when_full, goal.must_be_safe, goal.allows_reply]);
    }
}

fn is_symmetric(variant: &Variant) -> bool {
    let move_rules = || variant.pieces.iter().flat_map(|piece| &piece.move_rules);
    let mut regions = (variant.pieces.iter().flat_map(|piece| piece.zone))
        .chain(move_rules().flat_map(|move_rule| move_rule.from))
        .chain(variant.promotion.iter().map(|promotion| promotion.region))
        .chain(variant.endings.goal.into_iter().flatten().map(|goal| goal.region));
    regions.all(|region| reflected(variant.geometry, region) == region)
        && move_rules().all(|move_rule| are_symmetric(&move_rule.paths))
}

fn reflected(geometry: Geometry, region: Region) -> Region {
    geometry.region(|square| region.contains(geometry.mirrored(square)))
}

fn are_symmetric(paths: &[Path]) -> bool {
    let flip = |offset: &Offset| Offset::new(-offset.right, offset.forward);
    let routes: HashSet<u64> = paths.iter().map(|path| route(path, [0; 2])).collect();
    paths.iter().all(|path| {
        let [via, over] = [&path.via, &path.over].map(|steps| steps.iter().map(flip).collect());
        routes.contains(&route(&Path { to: flip(&path.to), via, over, ..*path }, [0; 2]))
    })
}
