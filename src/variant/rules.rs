//! A variant's rules, as plain validated data.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::betza::Path;
use super::template::Template;
use crate::board::{Colour, Geometry, Kind, KindSet, PerColour, Piece, Region, Square};

/// Everything that defines one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The name of its section.
    pub name: String,
    /// One line about the game, for listings.
    pub description: String,
    /// The size of the board.
    pub geometry: Geometry,
    /// The opening array.
    pub start_fen: String,
    /// The kinds of piece, in the order of their [`Kind`] numbers.
    pub pieces: Vec<PieceRules>,
    /// Whether the kings are forbidden to face each other on an open line.
    pub kings_may_not_face: bool,
    /// The squares on which each side may capture en passant.
    pub en_passant_region: PerColour<Region>,
    /// How each side's pawns promote.
    pub promotion: PerColour<Promotion>,
    /// How the king castles, if it does.
    pub castling: Option<Castling>,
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
    /// Its name in the catalogue, unless it is a custom piece or a key has changed its usual moves.
    pub catalogue_name: Option<&'static str>,
    /// Its capital letter.
    pub letter: char,
    /// Another capital letter that is read as this piece.
    pub synonym: Option<char>,
    /// Its moves, in XBetza.
    pub betza: String,
    /// Its moves, compiled.
    pub move_rules: Vec<MoveRule>,
    /// The squares to which it is confined.
    pub zone: PerColour<Region>,
    /// Whether it is a pawn or soldier: one of many, written without a letter.
    pub is_pawn_like: bool,
    /// Its value in the middlegame and the ending, in hundredths of a pawn, if the variant gives it.
    pub value: [Option<i32>; 2],
    /// Its standing under the chase rule.
    pub chase_rank: ChaseRank,
    /// The squares on which it may be chased without offence.
    pub chase_exempt_region: PerColour<Region>,
}

impl PieceRules {
    /// The ways in which it moves, from whichever squares.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.move_rules.iter().flat_map(|move_rule| move_rule.paths.iter())
    }
}

/// Moves that a piece has only on certain squares.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveRule {
    /// The moves.
    pub paths: Arc<[Path]>,
    /// The squares from which they may be made.
    pub from: PerColour<Region>,
}

/// Attacking a piece of higher rank is a chase even if it is protected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChaseRank {
    /// The king and the infantry, which may attack as they please.
    Exempt,
    /// A piece that is confined to part of the board.
    Guard,
    /// Any other piece.
    Minor,
    /// A piece that captures as a rook does.
    Major,
}

/// How one side promotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Promotion {
    /// The kinds that promote.
    pub pawns: KindSet,
    /// The squares on which they do.
    pub region: Region,
    /// The squares of `region` on which they must.
    pub forced: Region,
    /// What they may become, each while the side has fewer of it than the number beside it.
    pub choices: Vec<(Kind, u32)>,
}

/// The side of the king on which its castling partner stands.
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
    /// The kinds that each king may castle with.
    pub partners: PerColour<KindSet>,
    /// The file on which it lands on the queen's wing.
    pub queenside_file: usize,
    /// The file on which it lands on the king's wing.
    pub kingside_file: usize,
    /// The rank on which it castles, counted from its own side.
    pub rank: usize,
    /// The files within which its partners start.
    pub partner_files: RangeInclusive<usize>,
    /// Whether the pieces may start anywhere on that rank, as in Chess960.
    pub is_shuffled: bool,
}

/// What an ending is worth to the player whom it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    /// That player wins.
    Win,
    /// The game is drawn.
    Draw,
    /// That player loses.
    Loss,
}

impl Wdl {
    /// What the same ending is worth to the other player.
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
    /// For that side.
    pub result: Wdl,
    /// Each is counted by itself.
    pub kinds: KindSet,
    /// Whether the whole army is counted too.
    pub of_all_pieces: bool,
    /// The number at which it happens.
    pub count: u32,
    /// How many of the same the other side must have.
    pub opponent_count: u32,
    /// Whether that is one more while the reduced side has the move, and might take one.
    pub allows_reply: bool,
}

/// When a bared king has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baring {
    /// As soon as it is bared.
    AtOnce,
    /// Unless its next move bares the other king too, which draws.
    AfterReply,
}

/// A side wins by bringing `count` of `kinds` to `region`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The kinds that count.
    pub kinds: KindSet,
    /// The squares to reach.
    pub region: Region,
    /// How many pieces must stand there.
    pub count: u32,
    /// Whether one will do when all of the squares are occupied.
    pub is_met_when_full: bool,
    /// Whether pieces that could be taken there do not yet win.
    pub must_be_safe: bool,
    /// Whether the other side has one more move.
    pub allows_reply: bool,
}

/// The ways in which a game ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Endings {
    /// For the player who has no move and is in check.
    pub checkmate: Wdl,
    /// For the player who has no move and is not in check.
    pub stalemate: Wdl,
    /// Whether, and when, a player who has only a king left loses.
    pub baring: Option<Baring>,
    /// Any other ending by the loss of pieces.
    pub extinction: Option<Extinction>,
    /// The squares that each side wins by reaching, if there are any.
    pub goal: Option<PerColour<Goal>>,
    /// Whether a side wins by giving the number of checks that the FEN holds.
    pub counts_checks: bool,
    /// How many moves by each side without progress draw.
    pub n_move_rule: Option<u32>,
    /// The kinds whose moves are progress, as any capture is, if they can never be taken back.
    pub zeroing_kinds: PerColour<KindSet>,
    /// How many occurrences of a position end the game.
    pub n_fold_rule: Option<u32>,
    /// What that is worth to each side, if it is then to move.
    pub n_fold_value: PerColour<Wdl>,
    /// Whether a side that repeats by checking on every move loses.
    pub perpetual_check_loses: bool,
    /// Whether a side that repeats by chasing one piece loses, and checks prolong `n_move_rule`.
    pub chasing_loses: bool,
}

/// How a variant is presented to XBoard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct XBoardHints {
    /// The name under which XBoard already knows the game, if it does.
    pub native_name: Option<String>,
    /// The array that XBoard starts that game from, if it is not ours.
    pub native_fen: Option<String>,
    /// The game of XBoard's whose board and endings this one borrows.
    pub template: Template,
    /// The letters in the order of XBoard's pictures.
    pub piece_table: Option<String>,
}

impl Variant {
    /// Every kind of piece, the king first.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len()).map(Kind::new)
    }

    /// Every kind of piece in both colours, in the order of [`Piece::index`].
    pub fn coloured_pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        self.kinds().flat_map(|kind| Colour::BOTH.map(|colour| Piece::new(colour, kind)))
    }

    /// The rules for one kind.
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    /// The squares to which `piece` is confined.
    pub fn zone(&self, piece: Piece) -> Region {
        self.piece(piece.kind()).zone[piece.colour()]
    }

    /// Whether one of the king's own moves looks like castling.
    pub fn king_leaps_sideways(&self) -> bool {
        self.piece(Kind::KING).paths().any(|path| path.to.forward == 0 && path.to.right.abs() > 1)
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
