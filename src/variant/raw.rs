//! The values of a variant's keys, accumulated section by section from ancestor to child.

use std::collections::BTreeMap;

use super::castling_terms::CastlingTerms;
use super::catalogue::Slot;
use super::ending_rules::Wdl;
use super::error::DefinitionError;
use super::ini::{Entry, Section};
use super::template::Template;
use super::values::Area;
use crate::board::{Colour, PerColour};

/// The keys that an error can name and that have an older name, each with that name.
const OLDER_KEYS: [(&str, &str); 3] = [
    ("flagRegionWhite", "whiteFlag"),
    ("flagRegionBlack", "blackFlag"),
    ("castlingRookPieces", "castlingRookPiece"),
];

/// A piece as its key defined it.
#[derive(Clone, Debug)]
pub struct RawPiece {
    pub letter: char,
    /// Its XBetza, without the terms that state castling.
    pub betza: String,
    pub castling: CastlingTerms,
    pub entry: Entry,
}

/// The value of every key, not yet checked against the others.
#[derive(Clone, Debug)]
pub struct RawVariant {
    /// The nearest built-in game that these keys were inherited from, or "".
    pub built_in_ancestor: String,
    pub description: String,
    pub family: String,
    pub files: usize,
    pub ranks: usize,
    pub start_fen: String,
    pub pieces: BTreeMap<Slot, RawPiece>,
    pub names: BTreeMap<Slot, String>,
    pub synonyms: BTreeMap<Slot, char>,
    /// Middlegame and endgame values, in centipawns.
    pub values: [BTreeMap<Slot, i32>; 2],
    pub sides: PerColour<SideKeys>,
    pub flying_general: bool,
    pub soldier_promotion_rank: usize,
    pub double_step: bool,
    pub promotion_limits: BTreeMap<Slot, u32>,
    pub mandatory_promotion: bool,
    pub immobility_illegal: bool,
    pub castling: bool,
    pub chess960: bool,
    pub castling_rank: usize,
    pub partner_files: [usize; 2],
    pub castling_king_file: usize,
    pub diagonal_lines: Area,
    pub special: SpecialKeys,
    pub hands: HandKeys,
    pub piece_promotion: PiecePromotionKeys,
    pub checkmate: Wdl,
    pub stalemate: Wdl,
    pub stalemate_piece_count: bool,
    pub material_counting: Option<MaterialRule>,
    pub extinction: ExtinctionKeys,
    pub flag: FlagKeys,
    pub check_counting: bool,
    pub n_move_rule: u32,
    pub n_fold_rule: u32,
    pub n_fold_value: Wdl,
    /// Whether `n_fold_value` is the result for White, rather than for the side to move.
    pub n_fold_value_absolute: bool,
    pub perpetual_check_illegal: bool,
    pub chasing: bool,
    pub move_repetition_illegal: bool,
    pub xboard_name: Option<String>,
    pub xboard_fen: Option<String>,
    pub template: Option<Template>,
    pub piece_table: Option<String>,
    /// Whether `piece_table` is that of a built-in game, and so not the file's own choice.
    pub has_built_in_table: bool,
}

/// The keys that have `White` or `Black` in their names.
#[derive(Clone, Debug)]
pub struct SideKeys {
    pub zones: BTreeMap<Slot, Area>,
    pub double_step_region: Area,
    pub triple_step_region: Area,
    pub en_passant_region: Area,
    /// The orthodox pawn captures en passant and promotes even if unlisted, as in Fairy-Stockfish.
    pub en_passant_types: Vec<Slot>,
    pub promoting_types: Vec<Slot>,
    pub zeroing_types: Vec<Slot>,
    pub promotion_region: Area,
    pub promotion_pieces: Vec<Slot>,
    /// Whether a key has set `promotion_pieces`.
    pub lists_promotion_pieces: bool,
    pub castling_king: Slot,
    pub castling_partners: Vec<Slot>,
    /// Where the king lands on each wing.
    pub castling_files: [usize; 2],
    pub passes: bool,
    pub passes_on_stalemate: bool,
    /// The piece that wins in `flag_region`, or `None` if any piece does.
    pub flag_piece: Option<Slot>,
    pub flag_region: Area,
    pub drop_region: Area,
}

/// The `extinction...` keys.
#[derive(Clone, Debug, Default)]
pub struct ExtinctionKeys {
    pub value: Option<Wdl>,
    pub types: Vec<Slot>,
    pub of_all_pieces: bool,
    pub count: u32,
    pub opponent_count: u32,
    pub claim: bool,
    pub is_pseudo_royal: bool,
    pub duple_check: bool,
}

/// The keys of the special rules.
#[derive(Clone, Debug, Default)]
pub struct SpecialKeys {
    pub must_capture: bool,
    pub bans_check: bool,
    pub explodes: bool,
    pub blast_immune: Vec<Slot>,
    pub mutually_immune: Vec<Slot>,
    pub bikjang: bool,
    pub bans_flight: bool,
    pub gating: bool,
    pub cambodian_moves: bool,
    pub counting: Option<CountingRule>,
    pub shak_mate: bool,
    pub opposite_castling: bool,
    pub castling_wins: PerColour<[bool; 2]>,
    pub standing_promotion: bool,
    pub declaration_pieces: Vec<Slot>,
}

/// The keys about pieces in hand.
#[derive(Clone, Debug, Default)]
pub struct HandKeys {
    pub drops: bool,
    pub gating: bool,
    pub takes_captures: bool,
    pub keeps_promotions: bool,
    pub bans_checks: bool,
    pub bans_pawn_mate: bool,
    pub drops_promoted: bool,
    pub must_drop: bool,
    /// The piece that `must_drop` is about, or `None` for all.
    pub must_drop_piece: Option<Slot>,
    pub no_doubled: Option<Slot>,
    pub no_doubled_count: u32,
    pub opposite_bishops: bool,
    pub pawns_on_first_rank: bool,
    pub pawns_in_promotion_region: bool,
    pub rooks_on_first_rank: bool,
    pub grants_castling: bool,
}

/// The keys about promotion as in shogi.
#[derive(Clone, Debug, Default)]
pub struct PiecePromotionKeys {
    pub promoted: BTreeMap<Slot, Option<Slot>>,
    pub is_mandatory: bool,
    pub needs_capture: bool,
    pub demotes: bool,
}

/// A value of `materialCounting`.
#[derive(Clone, Copy, Debug)]
pub enum MaterialRule {
    Janggi,
    Unweighted,
    /// This side wins every draw.
    DrawOdds(Colour),
}

/// The `flag...` keys that are the same for both sides.
#[derive(Clone, Debug)]
pub struct FlagKeys {
    pub count: u32,
    pub blocked_wins: bool,
    pub must_be_safe: bool,
    pub allows_reply: bool,
}

impl Default for RawVariant {
    /// Orthodox chess without its pieces, which is what a section with no parent starts from.
    fn default() -> RawVariant {
        let slots = |names: &[&str]| names.iter().filter_map(|name| Slot::named(name)).collect();
        let side = |second_rank, last_rank| SideKeys {
            zones: BTreeMap::new(),
            double_step_region: Area::ranks(second_rank..=second_rank),
            triple_step_region: Area::default(),
            en_passant_region: Area::everywhere(),
            en_passant_types: Vec::new(),
            promoting_types: Vec::new(),
            zeroing_types: vec![Slot::PAWN],
            promotion_region: Area::ranks(last_rank..=last_rank),
            promotion_pieces: slots(&["queen", "rook", "bishop", "knight"]),
            lists_promotion_pieces: false,
            castling_king: Slot::KING,
            castling_partners: slots(&["rook"]),
            castling_files: [2, 6],
            passes: false,
            passes_on_stalemate: false,
            flag_piece: None,
            flag_region: Area::default(),
            drop_region: Area::everywhere(),
        };
        RawVariant {
            built_in_ancestor: String::new(),
            description: String::new(),
            family: "other".into(),
            files: 8,
            ranks: 8,
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            pieces: BTreeMap::new(),
            names: BTreeMap::new(),
            synonyms: BTreeMap::new(),
            values: Default::default(),
            sides: [side(1, 7), side(6, 0)],
            flying_general: false,
            soldier_promotion_rank: 0,
            double_step: true,
            promotion_limits: BTreeMap::new(),
            mandatory_promotion: true,
            immobility_illegal: false,
            castling: true,
            chess960: false,
            castling_rank: 0,
            partner_files: [0, usize::MAX],
            castling_king_file: 4,
            diagonal_lines: Area::default(),
            special: SpecialKeys::default(),
            hands: HandKeys { no_doubled_count: 1, ..HandKeys::default() },
            piece_promotion: PiecePromotionKeys::default(),
            checkmate: Wdl::Loss,
            stalemate: Wdl::Draw,
            stalemate_piece_count: false,
            material_counting: None,
            extinction: ExtinctionKeys::default(),
            flag: FlagKeys {
                count: 1,
                blocked_wins: false,
                must_be_safe: false,
                allows_reply: false,
            },
            check_counting: false,
            n_move_rule: 50,
            n_fold_rule: 3,
            n_fold_value: Wdl::Draw,
            n_fold_value_absolute: false,
            perpetual_check_illegal: false,
            chasing: false,
            move_repetition_illegal: false,
            xboard_name: None,
            xboard_fen: None,
            template: None,
            piece_table: None,
            has_built_in_table: false,
        }
    }
}

impl RawVariant {
    /// Takes a piece out of the game, and with it the right to promote to it.
    pub fn remove_piece(&mut self, slot: Slot) {
        if self.pieces.remove(&slot).is_some() {
            self.sides.iter_mut().for_each(|side| side.promotion_pieces.retain(|&to| to != slot));
        }
    }

    /// Whether there is no piece of which a side has at most one, and that is always royal. A king
    /// that other pieces promote to is played as a commoner.
    pub fn lacks_king(&self) -> bool {
        !self.pieces.contains_key(&Slot::KING) || self.has_promotion_to_king()
    }

    /// Whether `promotedPieceType` makes kings.
    pub fn has_promotion_to_king(&self) -> bool {
        let mut pairs = self.piece_promotion.promoted.iter();
        pairs.any(|(&slot, &to)| to == Some(Slot::KING) && self.promoted(slot).is_some())
    }

    /// Whether a piece can ever come from a hand.
    pub fn has_hands(&self) -> bool {
        self.hands.drops || self.hands.gating
    }

    /// What the piece in `slot` becomes by `promotedPieceType`, if both are in the game.
    pub fn promoted(&self, slot: Slot) -> Option<Slot> {
        let promoted = (*self.piece_promotion.promoted.get(&slot)?)?;
        [slot, promoted].iter().all(|slot| self.pieces.contains_key(slot)).then_some(promoted)
    }

    /// The `promotionLimit` of the piece in `slot`. A limit of 0 is none.
    pub fn promotion_limit(&self, slot: Slot) -> Option<u32> {
        self.promotion_limits.get(&slot).copied().filter(|&limit| limit > 0)
    }

    /// Whether either side's pawns may become the piece in `slot`.
    pub fn promotes_to(&self, slot: Slot) -> bool {
        self.sides.iter().any(|side| side.promotion_pieces.contains(&slot))
    }

    /// An error at the line where `section` sets `key`, or else at the section's header. A `key` of
    /// one letter stands for the key that defines the piece with that letter. One side's key is
    /// also set by the key for both, and some keys by an older name.
    pub fn error_at(
        &self,
        section: &Section,
        key: &str,
        cause: impl AsRef<str>,
    ) -> DefinitionError {
        let piece = self.pieces.values().find(|piece| piece.letter.to_string() == key);
        let (key, cause) = (piece.map_or(key, |piece| &piece.entry.key), cause.as_ref());
        let for_both = key.strip_suffix("White").or(key.strip_suffix("Black")).unwrap_or(key);
        let older = OLDER_KEYS.iter().filter(|names| [key, for_both].contains(&names.0));
        let mut keys = [key, for_both].into_iter().chain(older.map(|names| names.1));
        match keys.find_map(|key| section.entry(key)) {
            Some(entry) => entry.error(cause),
            None => section.error(format!("{for_both}, which this section does not set: {cause}")),
        }
    }
}

/// The values of `countingRule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountingRule {
    Makruk,
    Cambodian,
    Asean,
}
