//! How a variant is presented to XBoard, and the games of XBoard's from which it can inherit.

use std::sync::OnceLock;

use super::xboard_indices::{
    BISHOP_INDEX, CANNON_INDEX, ELEPHANT_INDEX, FERS_INDEX, KNIGHT_INDEX, PAWN_INDEX, QUEEN_INDEX,
    ROOK_INDEX,
};

/// How a variant is presented to XBoard.
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug)]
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

/// A parent game in XBoard's `setup` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Orthodox endings, on a chequered board.
    Fairy,
    /// Stalemating the opponent wins, and so does baring the king.
    Shatranj,
    /// A river and two palaces. Stalemating the opponent wins.
    Xiangqi,
    /// Promotion as in shogi, in the far third of the board. Stalemating the opponent wins.
    Shogi,
}

impl Template {
    /// The template with this name, if a variants file may ask for it.
    pub fn named(name: &str) -> Option<Template> {
        let all = [Template::Fairy, Template::Shatranj, Template::Xiangqi];
        all.into_iter().find(|template| template.name().eq_ignore_ascii_case(name))
    }

    /// XBoard's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Template::Fairy => "fairy",
            Template::Shatranj => "shatranj",
            Template::Xiangqi => "xiangqi",
            Template::Shogi => "shogi",
        }
    }

    /// The files and ranks of its own board.
    pub fn size(self) -> (usize, usize) {
        match self {
            Template::Xiangqi => (9, 10),
            Template::Shogi => (9, 9),
            Template::Fairy | Template::Shatranj => (8, 8),
        }
    }

    /// Whether XBoard, without being told, moves the piece at `index` of its piece table as the
    /// piece with this catalogue name moves.
    pub fn is_native(self, index: usize, catalogue_name: Option<&str>) -> bool {
        let native = match (self, index) {
            (Template::Shogi, _) => return false,
            (Template::Xiangqi, PAWN_INDEX) => "soldier",
            (Template::Xiangqi, KNIGHT_INDEX) => "horse",
            (Template::Xiangqi, FERS_INDEX) => "fers",
            (Template::Xiangqi, ELEPHANT_INDEX) => "elephant",
            (Template::Xiangqi, CANNON_INDEX) => "cannon",
            (Template::Fairy, PAWN_INDEX) => "pawn",
            (_, KNIGHT_INDEX) => "knight",
            (_, BISHOP_INDEX) => "bishop",
            (_, ROOK_INDEX) => "rook",
            (_, QUEEN_INDEX) => "queen",
            _ => return false,
        };
        catalogue_name == Some(native)
    }
}
