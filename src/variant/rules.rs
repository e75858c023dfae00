//! A variant's rules, as plain validated data.
//!
//! The explicit numbers of [`ChaseRank`] are part of the rules hash, and must not change.

use std::sync::Arc;

use super::betza::{Mode, Path};
use super::castling_rules::{Castling, Wing};
use super::ending_rules::{Endings, Wdl};
use super::special_rules::SpecialRules;
use super::template::XBoardHints;
use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, PerColour, Piece, Region, Square};

/// Everything that defines one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The name of its section in the variants file.
    pub name: String,
    /// One line about the game, for listings.
    pub description: String,
    /// The heading under which it is listed.
    pub family: String,
    /// The size of the board.
    pub geometry: Geometry,
    /// The squares that are not part of the board. They block a route as a piece does.
    pub holes: Region,
    /// The start position.
    pub start_fen: String,
    /// The kinds of piece, in the order of their [`Kind`] numbers.
    pub pieces: Vec<PieceRules>,
    /// Whether each side has a king, which may start in hand. One that has keeps exactly one.
    pub has_king: PerColour<bool>,
    /// Whether the kings are forbidden to face each other on an open line.
    pub kings_may_not_face: bool,
    /// The squares on which each side may capture en passant.
    pub en_passant_region: PerColour<Region>,
    /// How each side's pawns promote.
    pub promotion: PerColour<Promotion>,
    /// How the king castles, if it does.
    pub castling: Option<Castling>,
    /// The rules that need a general instantiation.
    pub special: SpecialRules,
    /// How the game ends.
    pub endings: Endings,
    /// How XBoard is told about the game.
    pub xboard: XBoardHints,
}

/// One kind of piece.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceRules {
    /// What the game's players call it.
    pub name: String,
    /// Its catalogue name, unless it is a custom piece or a key has changed its usual moves.
    pub catalogue_name: Option<&'static str>,
    /// Its capital letter.
    pub letter: char,
    /// Another capital letter that is read as this piece.
    pub synonym: Option<char>,
    /// Its moves, in XBetza.
    pub betza: String,
    /// Its moves, compiled.
    pub move_rules: Vec<MoveRule>,
    /// The quiet moves that it has only until it first moves.
    pub first_moves: Option<MoveRule>,
    /// The squares to which it is confined.
    pub zone: PerColour<Region>,
    /// The squares on which it may enter from the hand.
    pub drop_region: PerColour<Region>,
    /// The squares from which it could never move, and to which it therefore may not come as it is.
    /// Where a forced promotion is enough to keep it off them, there are none.
    pub dead_ends: PerColour<Region>,
    /// Its place among the pieces in hand in a FEN, the lowest first.
    pub hand_order: usize,
    /// Whether it promotes as a pawn does, or is a soldier, or a shogi pawn that promotes.
    pub is_pawn_like: bool,
    /// Its middlegame and endgame values in centipawns, if the variant gives them.
    pub value: [Option<i32>; 2],
    /// Its rank under xiangqi's chase rule.
    pub chase_rank: ChaseRank,
    /// The squares on which attacking it does not count as a chase.
    pub chase_exempt_region: PerColour<Region>,
}

impl PieceRules {
    fn has_fixed_screen(&self) -> bool {
        self.paths().any(|path| path.screen.is_some())
    }

    /// The letter of the king in a game that has no such piece.
    pub const NO_LETTER: char = '.';

    /// The paths of all its move rules, whichever squares they apply on.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.move_rules.iter().flat_map(|move_rule| move_rule.paths.iter())
    }
}

/// Some of a piece's moves, and the squares on which it has them.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveRule {
    /// The moves.
    pub paths: Arc<[Path]>,
    /// The squares from which they may be made.
    pub from: PerColour<Region>,
    /// The squares on which they must end, if there is such a limit.
    pub to: Option<Region>,
}

impl MoveRule {
    /// These moves, from these squares to any.
    pub fn new(paths: Arc<[Path]>, from: PerColour<Region>) -> MoveRule {
        MoveRule { paths, from, to: None }
    }
}

/// A piece's rank in the chase rule. Attacking a higher rank is a chase even if it is protected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChaseRank {
    /// The king and the pawn-like pieces, whose attacks never count as chases.
    Exempt = 0,
    /// A piece that is confined to part of the board.
    Guard = 1,
    /// Any other piece.
    Minor = 2,
    /// A piece that captures as a rook does.
    Major = 3,
}

/// How one side promotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Promotion {
    /// The kinds that promote.
    pub pawns: KindSet,
    /// The squares on which they may promote.
    pub region: Region,
    /// The squares of `region` on which they must promote.
    pub forced: Region,
    /// Each kind that they may become, and its limit: the side must have fewer of that kind.
    pub choices: Vec<(Kind, u32)>,
}

impl Promotion {
    /// Whether there are pawns, and they may become `kind`.
    pub fn leads_to(&self, kind: Kind) -> bool {
        !self.pawns.is_empty() && self.choices.iter().any(|choice| choice.0 == kind)
    }
}

impl Variant {
    /// Every kind of piece that the game has, the king first.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        let lacks_king = self.piece(Kind::KING).letter == PieceRules::NO_LETTER;
        (usize::from(lacks_king)..self.pieces.len()).map(Kind::new)
    }

    /// A piece for each [`Piece::index`], in that order. The kings are always among them.
    pub fn coloured_pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        let kinds = (0..self.pieces.len()).map(Kind::new);
        kinds.flat_map(|kind| Colour::BOTH.map(|colour| Piece::new(colour, kind)))
    }

    /// Whether only a general instantiation can play it.
    pub fn is_general(&self) -> bool {
        self.has_king != [true; 2]
            || self.special != SpecialRules::default()
            || self.pieces.iter().any(|piece| {
                piece.first_moves.is_some() || piece.dead_ends != [0; 2] || piece.has_fixed_screen()
            })
            || Colour::BOTH.iter().any(|&colour| self.castling_king(colour) != Kind::KING)
    }

    /// Whether the checks and pins against a king decide which ordinary moves are legal, first
    /// moves and gating aside.
    pub fn has_ordinary_pins(&self) -> bool {
        let rules = &self.special;
        let harmless = SpecialRules {
            king_leap: rules.king_leap,
            counting: rules.counting,
            shak_mate: rules.shak_mate,
            opposite_castling: rules.opposite_castling,
            castling_wins: rules.castling_wins,
            hands: rules.hands,
            piece_promotion: rules.piece_promotion,
            standing_promotion: rules.standing_promotion,
            declaration: rules.declaration,
            ..SpecialRules::default()
        };
        *rules == harmless && !self.pieces.iter().any(PieceRules::has_fixed_screen)
    }

    /// Whether each side has a king, and once the hands are empty no special rule changes what
    /// check and mate are, or which pieces can give them.
    pub fn has_ordinary_check(&self) -> bool {
        let SpecialRules { counting, king_leap, opposite_castling, hands, .. } = self.special;
        let hands = hands.filter(|rules| !rules.takes_captures);
        let harmless =
            SpecialRules { counting, king_leap, opposite_castling, hands, ..Default::default() };
        self.has_king == [true; 2] && self.special == harmless
    }

    /// The kind that `colour` must above all keep safe: its king, or else the one kind that it
    /// loses by losing.
    pub fn main_royal(&self, colour: Colour) -> Option<Kind> {
        let extinction = self.endings.extinction.filter(|rule| rule.result == Wdl::Loss);
        let pseudo_royals = self.special.pseudo_royals.map(|rule| rule.kinds);
        let mut kinds = pseudo_royals.or(extinction.map(|rule| rule.kinds)).unwrap_or_default();
        match (kinds.next(), kinds.next()) {
            _ if self.has_king[colour] => Some(Kind::KING),
            (Some(kind), None) if !self.piece(kind).is_pawn_like => Some(kind),
            _ => None,
        }
    }

    /// Whether `kind` is the king, or a pseudo-royal piece.
    pub fn is_royal(&self, kind: Kind) -> bool {
        kind == Kind::KING
            || self.special.pseudo_royals.is_some_and(|rule| rule.kinds.contains(kind))
    }

    /// Whether every move of the game is a capture, so that no position is quiet.
    pub fn has_only_captures(&self) -> bool {
        !self.pieces.iter().flat_map(PieceRules::paths).any(|path| path.mode.allows(Mode::QUIET))
    }

    /// The kind with which `colour` castles as a king does.
    #[inline(always)]
    pub fn castling_king(&self, colour: Colour) -> Kind {
        self.castling.as_ref().map_or(Kind::KING, |castling| castling.sides[colour].king)
    }

    /// The rules for one kind.
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    /// The squares to which `piece` is confined.
    pub fn zone(&self, piece: Piece) -> Region {
        self.piece(piece.kind()).zone[piece.colour()]
    }

    /// Whether the zone of `piece` meets that of the enemy king.
    pub fn meets_enemy_king(&self, piece: Piece) -> bool {
        self.zone(piece) & self.zone(Piece::new(!piece.colour(), Kind::KING)) != 0
    }

    /// The squares on which `piece` can stand: its zone, and any on which another can become it.
    pub fn standing_squares(&self, piece: Piece) -> Region {
        let kind = piece.kind();
        if self.special.piece_promotion.is_some_and(|rule| {
            rule.leads_to(kind) || rule.demotes && rule.promoted[kind].is_some()
        }) {
            return self.geometry.everywhere();
        }
        let promotion = &self.promotion[piece.colour()];
        match self.special.standing_promotion {
            _ if !promotion.leads_to(kind) => self.zone(piece),
            Some(_) => self.geometry.everywhere(),
            None => self.zone(piece) | promotion.region,
        }
    }

    /// Where `colour`'s king and its partners must be dropped to castle, if drops give that right.
    pub fn usual_castling_squares(&self, colour: Colour) -> Option<(Square, Region)> {
        self.special.drops().filter(|rule| rule.grants_castling)?;
        let (castling, geometry) = (self.castling.as_ref()?, self.geometry);
        let rank = [castling.rank, geometry.ranks() - 1 - castling.rank][colour];
        let corners = [0, geometry.files() - 1].map(|file| geometry.at(file, rank));
        Some((geometry.square(castling.king_file, rank)?, Region::from_squares(corners)))
    }

    /// Whether a king on `king` could ever castle with `partner`, which stands on `at`. No right is
    /// given otherwise, so the generator need not look at holes or zones.
    pub fn allows_castling(&self, king: Square, (partner, at): (Piece, Square)) -> bool {
        let (Some(castling), geometry) = (&self.castling, self.geometry) else { return false };
        let side = &castling.sides[partner.colour()];
        let [first, last] = side.partner_files;
        let (king_to, partner_to) = side.files_after(Wing::of(at, king));
        let [king_to, partner_to] =
            [king_to, partner_to].map(|file| geometry.at(file, geometry.rank(king)));
        geometry.rank(at) == geometry.rank(king)
            && (first..=last).contains(&geometry.file(at))
            && (Region::span(king, king_to) | Region::span(at, partner_to)) & self.holes == 0
            && self.zone(Piece::new(partner.colour(), side.king)).contains(king_to)
            && self.zone(partner).contains(partner_to)
    }

    /// The squares on which `colour` can have a gate: the rank on which it would castle.
    pub fn gates(&self, colour: Colour) -> Region {
        let rank = self.castling.as_ref().map_or(0, |castling| castling.rank);
        let is_gate = |square| self.geometry.own_rank(colour, square) == rank;
        if self.special.has_gating() { self.geometry.region(is_gate) } else { 0 }
    }

    /// Whether the king can go two or more files along its rank, which looks like castling.
    pub fn king_leaps_sideways(&self) -> bool {
        let king = self.piece(self.castling_king(Colour::White));
        let first_moves = king.first_moves.iter().flat_map(|rule| rule.paths.iter());
        king.paths().chain(first_moves).any(|path| {
            path.to.forward == 0 && path.to.right.abs() > 1 && path.mode != Mode::FACING
        })
    }

    /// The kind that a letter of either case stands for.
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_uppercase();
        let by_letter = self.kinds().find(|&kind| self.piece(kind).letter == letter);
        by_letter.or_else(|| self.kinds().find(|&kind| self.piece(kind).synonym == Some(letter)))
    }

    /// The letter of `piece` in a FEN.
    pub fn letter(&self, piece: Piece) -> char {
        piece.colour().cased(self.piece(piece.kind()).letter)
    }
}
