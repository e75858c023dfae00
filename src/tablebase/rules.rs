//! What tables need to know of a game: where pieces stand, what they become, and its symmetries.

use std::cmp::Reverse;
use std::sync::Arc;

use super::endgame::Endgame;
use super::error::TbError;
use super::piece_rules::{descendants, promotions, squares_of};
use super::rules_hash;
use super::symmetry::BoardSymmetry;
use crate::board::{Bitboard, Colour, Kind, PerColour, Piece, Region};
use crate::notation::{Dialect, fen};
use crate::storage::Digest;
use crate::tables::Tables;
use crate::variant::{Mode, Variant};

/// A game that tables can describe.
#[derive(Debug)]
pub struct TbRules {
    /// The rules.
    pub variant: Arc<Variant>,
    /// Whether play without end is a draw. Where a repetition or a count of points can decide a
    /// game, a table's wins hold, but its draws may not.
    pub has_exact_draws: bool,
    /// Every symmetry of the board, whether or not the rules have it.
    symmetries: Vec<BoardSymmetry>,
    /// By [`Piece::index`].
    pieces: Vec<TbPiece>,
    /// By symmetry.
    side_hashes: PerColour<Vec<u64>>,
}

#[derive(Debug)]
struct TbPiece {
    squares: Region,
    /// Its count of quiet and of capturing routes. This orders the men in a name, since unlike a
    /// piece's value it is the same in every release.
    mobility: usize,
    is_colour_bound: bool,
    /// By symmetry.
    hashes: Vec<u64>,
}

impl TbRules {
    /// Fails if tables cannot describe the game.
    pub fn new<B: Bitboard>(move_tables: &Tables<B>) -> Result<TbRules, TbError> {
        let variant = &move_tables.variant;
        let loops =
            variant.coloured_pieces().any(|piece| descendants(variant, piece).contains(&piece));
        let in_a_circle = loops.then_some("a piece can promote to what it once was");
        if let Some(cause) = rules_hash::obstacle(variant).or(in_a_circle) {
            return Err(TbError::Rules { variant: variant.name.clone(), cause });
        }
        let start = fen::read(variant, Dialect::default(), &variant.start_fen);
        let start = start.expect("a compiled variant has a start position");
        let symmetries = BoardSymmetry::all(variant.geometry);
        let describe = |piece| {
            let (squares, mut routes) =
                (squares_of(move_tables, &start, piece), move_tables.routes(piece));
            routes.retain(|route| squares.contains(route.from));
            let count = |mode| routes.iter().filter(|route| route.mode.allows(mode)).count();
            let hash =
                |symmetry| rules_hash::of_piece(variant, piece, (squares, &routes), symmetry);
            let mobility = count(Mode::QUIET) + count(Mode::CAPTURE);
            let is_dark = |square| variant.geometry.is_dark(square);
            let is_colour_bound =
                routes.iter().all(|route| is_dark(route.from) == is_dark(route.to));
            TbPiece {
                squares,
                mobility,
                is_colour_bound,
                hashes: symmetries.iter().map(hash).collect(),
            }
        };
        let pieces = variant.coloured_pieces().map(describe).collect();
        let side_hashes = Colour::BOTH.map(|colour| {
            symmetries.iter().map(|it| rules_hash::of_side(variant, colour, it)).collect()
        });
        let wins = &move_tables.win_conditions;
        let has_exact_draws = !(wins.by_repetition
            || wins.by_perpetual_check
            || wins.by_perpetual_chase
            || variant.endings.material_counting.is_some());
        Ok(TbRules {
            variant: Arc::clone(variant),
            has_exact_draws,
            symmetries,
            pieces,
            side_hashes,
        })
    }

    /// The squares on which a table has `piece`.
    pub fn squares(&self, piece: Piece) -> Region {
        self.pieces[piece.index()].squares
    }

    /// Whether `piece` never leaves the squares of one colour.
    pub fn is_colour_bound(&self, piece: Piece) -> bool {
        self.pieces[piece.index()].is_colour_bound
    }

    /// The plies without a zeroing move that draw the game.
    pub fn move_limit(&self) -> u32 {
        self.variant.endings.n_move_rule.map_or(u32::MAX, |moves| moves.saturating_mul(2))
    }

    /// One side's men as a name lists them: the king, and then the most mobile.
    pub fn men(&self, endgame: Endgame, colour: Colour) -> Vec<Piece> {
        let mut men = Vec::from_iter(endgame.men().filter(|man| man.colour() == colour));
        men.sort_by_key(|&man| self.order(man));
        men
    }

    /// The key by which [`Self::men`] sorts.
    pub fn order(&self, man: Piece) -> impl Ord + use<> {
        (!self.is_king(man), Reverse(self.mobility(man)), self.variant.piece(man.kind()).letter)
    }

    /// Whether `man` is a king, or has a king's letter although it can be captured.
    pub(super) fn is_king(&self, man: Piece) -> bool {
        man.kind() == Kind::KING || self.variant.piece(man.kind()).letter == 'K'
    }

    pub(super) fn mobility(&self, man: Piece) -> usize {
        self.pieces[man.index()].mobility
    }

    /// The hash of the rules that this endgame's results depend on.
    pub fn hash(&self, endgame: Endgame) -> u64 {
        self.hash_as_seen(endgame, Colour::White, &self.symmetries[0])
    }

    /// The hash if `first` were White, and the board were turned by `symmetry`.
    fn hash_as_seen(&self, endgame: Endgame, first: Colour, symmetry: &BoardSymmetry) -> u64 {
        let mut digest = Digest::default();
        for colour in [first, !first] {
            let men = self.men(endgame, colour).into_iter();
            digest.add(self.side_hashes[colour][symmetry.number]);
            digest.add_all(men.map(|man| self.hash_with_promotions(man, symmetry)));
        }
        digest.finish()
    }

    fn hash_with_promotions(&self, piece: Piece, symmetry: &BoardSymmetry) -> u64 {
        let choice = |(choice, limit): (Piece, u32)| {
            Digest::default().add(self.hash_with_promotions(choice, symmetry)).add(limit).finish()
        };
        let own = self.pieces[piece.index()].hashes[symmetry.number];
        Digest::default().add(own).add_set(promotions(&self.variant, piece).map(choice)).finish()
    }

    /// The symmetries under which every position of the endgame keeps its value.
    pub(super) fn symmetries(&self, endgame: Endgame) -> Vec<BoardSymmetry> {
        let hash = self.hash(endgame);
        let keeps = |it: &&BoardSymmetry| self.hash_as_seen(endgame, Colour::White, it) == hash;
        self.symmetries.iter().filter(keeps).cloned().collect()
    }

    /// The symmetry that takes a position with the colours swapped to one of this endgame with the
    /// same value, if there is one.
    pub(super) fn colour_symmetry(&self, endgame: Endgame) -> Option<&BoardSymmetry> {
        let hash = self.hash(endgame);
        let matches =
            |it: &&BoardSymmetry| self.hash_as_seen(endgame.swapped(), Colour::Black, it) == hash;
        self.symmetries.iter().find(matches)
    }

    /// The endgame whose table serves for this one. Where the rules are the same for both sides,
    /// White is the one whose men are the more mobile.
    pub fn canonical(&self, endgame: Endgame) -> Endgame {
        let weakness = |endgame| {
            let men = self.men(endgame, Colour::White);
            let mobility: usize = men.iter().map(|&man| self.mobility(man)).sum();
            (Reverse(mobility), Vec::from_iter(men.into_iter().map(|man| self.order(man))))
        };
        let swapped = endgame.swapped();
        let swaps =
            weakness(swapped) < weakness(endgame) && self.colour_symmetry(swapped).is_some();
        if swaps { swapped } else { endgame }
    }

    /// Whether `piece` can become another.
    pub fn promotes(&self, piece: Piece) -> bool {
        promotions(&self.variant, piece).next().is_some()
    }

    /// The canonical endgames that a capture, a promotion or a move that is both might lead to.
    pub(super) fn successors(&self, endgame: Endgame) -> Vec<Endgame> {
        let mut found = Vec::from_iter(captures(endgame).map(|(_, left)| left));
        for (number, man) in endgame.men().enumerate() {
            for (choice, limit) in promotions(&self.variant, man) {
                if (endgame.count(choice) as u32) < limit {
                    let promoted = endgame.with_promotion(number, choice);
                    let of_enemies = captures(promoted).filter(|it| it.0.colour() != man.colour());
                    found.extend(of_enemies.map(|(_, left)| left).chain([promoted]));
                }
            }
        }
        let mut found = Vec::from_iter(found.into_iter().map(|it| self.canonical(it)));
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Each man that can be captured, with the material that it leaves.
fn captures(endgame: Endgame) -> impl Iterator<Item = (Piece, Endgame)> {
    let victims = endgame.men().enumerate().filter(|(_, man)| man.kind() != Kind::KING);
    victims.map(move |(number, man)| (man, endgame.without(number)))
}
