//! A variant's rules, as plain validated data.
//!
//! The explicit numbers of the enums are part of the rules hash, and must not change.

use std::sync::{Arc, OnceLock};

use super::betza::{Mode, Path};
use super::special_rules::SpecialRules;
use super::template::Template;
use crate::board::{
    Bitboard, Colour, Geometry, Kind, KindSet, PerColour, PerKind, Piece, Region, Square,
};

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
    /// Whether it is a pawn, a soldier or another piece that promotes.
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

/// Queenside or kingside: where the castling partner (the rook, in chess) stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the a-file.
    Queen,
    /// Away from the a-file.
    King,
}

impl Wing {
    /// The wing on which `square` lies, for a king on the same rank.
    pub fn of(square: Square, king: Square) -> Wing {
        if square < king { Wing::Queen } else { Wing::King }
    }
}

/// How the king castles.
#[derive(Clone, Debug, PartialEq)]
pub struct Castling {
    /// The pieces and the files of each side.
    pub sides: PerColour<SideCastling>,
    /// The file of the king that castles, where several share the rank.
    pub king_file: usize,
    /// The rank on which the king castles, counted from its own side.
    pub rank: usize,
    /// Whether the pieces may start anywhere on that rank, as in Chess960.
    pub is_shuffled: bool,
}

/// How one side castles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SideCastling {
    /// The kind that castles as a king does. It need not be royal.
    pub king: Kind,
    /// The kinds that it may castle with.
    pub partners: KindSet,
    /// The king's file after castling on each wing.
    pub landing_files: [usize; 2],
    /// The first and the last file on which its partners may start.
    pub partner_files: [usize; 2],
}

impl SideCastling {
    /// The files of the king and of its partner after castling on `wing`.
    #[inline(always)]
    pub fn files_after(&self, wing: Wing) -> (usize, usize) {
        let [queenside, kingside] = self.landing_files;
        match wing {
            Wing::Queen => (queenside, queenside + 1),
            Wing::King => (kingside, kingside - 1),
        }
    }
}

/// Win, draw or loss: the result of a game for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    /// That player wins.
    Win = 0,
    /// The game is drawn.
    Draw = 1,
    /// That player loses.
    Loss = 2,
}

impl Wdl {
    /// The same result, for the other player.
    pub fn reversed(self) -> Wdl {
        match self {
            Wdl::Win => Wdl::Loss,
            Wdl::Draw => Wdl::Draw,
            Wdl::Loss => Wdl::Win,
        }
    }
}

/// The game ends when a side is down to `count` of one of `kinds`, or of all its pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extinction {
    /// The result for the side that is down to `count`.
    pub result: Wdl,
    /// The kinds that are counted, each separately.
    pub kinds: KindSet,
    /// Whether the total of the side's pieces is counted too.
    pub of_all_pieces: bool,
    /// The number of pieces at which the game ends.
    pub count: u32,
    /// How many such pieces the opponent must have for the game to end.
    pub opponent_count: u32,
    /// Whether the opponent needs one more while the reduced side is to move and might capture.
    pub allows_reply: bool,
}

/// When a side that has only its king left loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baring {
    /// As soon as it is bared.
    AtOnce = 1,
    /// Unless its next move bares the other king too, which draws.
    AfterReply = 0,
}

/// Fairy-Stockfish's flag rule: a side wins by bringing `count` of `kinds` to `region`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The kinds that count.
    pub kinds: KindSet,
    /// The squares to reach.
    pub region: Region,
    /// How many pieces must stand there.
    pub count: u32,
    /// Whether one piece is enough when all the region's squares are occupied.
    pub is_met_when_full: bool,
    /// Whether the win waits until the pieces there are not attacked.
    pub must_be_safe: bool,
    /// Whether the opponent gets one more move once the goal is reached.
    pub allows_reply: bool,
}

/// A count of points that decides a game which would else be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialCounting {
    /// The points for each piece on the board.
    pub points: PerKind<u8>,
    /// The half points that Black is given, or if negative, that White is.
    pub komi: i32,
}

impl MaterialCounting {
    /// The side that is given the komi, if there is any.
    pub fn favoured(&self) -> Colour {
        if self.komi > 0 { Colour::Black } else { Colour::White }
    }
}

/// The ways in which a game ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Endings {
    /// The result for the player who is checkmated.
    pub checkmate: Wdl,
    /// The result for the player who is stalemated.
    pub stalemate: Wdl,
    /// Whether that is instead the result for the player with fewer pieces. Equal numbers draw.
    pub stalemate_counts_pieces: bool,
    /// Whether, and when, a player who has only a king left loses.
    pub baring: Option<Baring>,
    /// Any other ending by the loss of pieces.
    pub extinction: Option<Extinction>,
    /// The squares that each side wins by reaching, if there are any.
    pub goal: Option<PerColour<Goal>>,
    /// Whether a side wins by giving the number of checks that the FEN holds.
    pub counts_checks: bool,
    /// The n-move rule: how many moves by each side without a zeroing move draw the game.
    pub n_move_rule: Option<u32>,
    /// The kinds whose irreversible moves zero the halfmove clock, as any capture does.
    pub zeroing_kinds: PerColour<KindSet>,
    /// N-fold repetition: how many occurrences of a position end the game.
    pub n_fold_rule: Option<u32>,
    /// The result of an n-fold repetition for the side to move, by that side's colour.
    pub n_fold_value: PerColour<Wdl>,
    /// Whether a side loses by perpetual check.
    pub perpetual_check_loses: bool,
    /// Whether a side loses by perpetual chase. If so, checks also prolong `n_move_rule`.
    pub chasing_loses: bool,
    /// Whether a side loses by moving one piece to and fro until it is on a square a third time.
    pub move_repetition_loses: bool,
    /// What decides a draw by stalemate, repetition, the n-move rule or passes.
    pub material_counting: Option<MaterialCounting>,
}

impl Endings {
    /// The side that wins every draw, if there is one.
    pub fn draw_odds(&self) -> Option<Colour> {
        self.material_counting.filter(|rule| rule.points == [0; _]).map(|rule| rule.favoured())
    }
}

/// How a variant is presented to XBoard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct XBoardHints {
    /// The name under which XBoard already knows the game, if it does.
    pub native_name: Option<String>,
    /// XBoard's start position for that game, if it differs from ours.
    pub native_fen: Option<String>,
    /// The game of XBoard's whose board and endings this one borrows.
    pub template: Template,
    /// The pieces' letters, in the order of XBoard's pictures.
    pub piece_table: PieceTable,
}

/// A `pieceToCharTable`. Choosing pictures is slow, so the one that is used is made on demand.
#[derive(Clone, Debug, Default)]
pub struct PieceTable {
    pub(super) given: Option<String>,
    pub(super) playable: OnceLock<String>,
}

impl PieceTable {
    /// The table that a variants file gives, if it gives one.
    pub(super) fn new(given: Option<String>) -> PieceTable {
        PieceTable { given, playable: OnceLock::new() }
    }
}

impl PartialEq for PieceTable {
    fn eq(&self, other: &PieceTable) -> bool {
        self.given == other.given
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
