//! Assembles the rule of castling, from its keys or from the king's XBetza.

use super::{Assembler, KeyError};
use crate::board::{Bitboard, Colour, Kind, KindSet, PerColour, Piece};
use crate::variant::castling_rules::{Castling, SideCastling};
use crate::variant::castling_terms::CastlingTerms;

const PARTNER_KEYS: PerColour<&str> = ["castlingRookPiecesWhite", "castlingRookPiecesBlack"];
const QUEENSIDE_KEYS: PerColour<&str> =
    ["castlingQueensideFileWhite", "castlingQueensideFileBlack"];
const KINGSIDE_KEYS: PerColour<&str> = ["castlingKingsideFileWhite", "castlingKingsideFileBlack"];

impl Assembler<'_> {
    pub(super) fn castling(&self) -> Result<Option<Castling>, KeyError> {
        let raw = self.raw;
        let mut castling = Castling {
            sides: Colour::BOTH.map(|colour| self.castling_by_keys(colour)),
            king_file: raw.castling_king_file,
            rank: raw.castling_rank,
            is_shuffled: raw.chess960,
        };
        let mut is_stated = false;
        for colour in Colour::BOTH {
            let king = raw.pieces.get(&raw.sides[colour].castling_king);
            if let Some(king) = king.filter(|king| king.castling != [None; 2]) {
                self.apply_terms(&mut castling, colour, king.castling)?;
                is_stated = true;
            }
        }
        if castling.sides.iter().all(|side| side.partners.is_empty()) || !raw.castling && !is_stated
        {
            return Ok(None);
        }
        let has_first_move = |kind: Kind| self.pieces[kind.index()].first_moves.is_some();
        for (side, key) in castling.sides.iter().zip(PARTNER_KEYS) {
            if side.partners.contains(side.king) {
                return Err((key, "a piece cannot castle with its own kind"));
            }
            if { side.partners }.any(has_first_move) {
                let cause = "a FEN could not tell this piece's first move from its right to castle";
                return Err((key, cause));
            }
        }
        match self.key_off_board(&castling) {
            Some(key) if self.may_ever_castle() => {
                Err((key, "castling would leave the board: change this, or set castling = false"))
            }
            Some(_) => Ok(None),
            None => Ok(Some(castling)),
        }
    }

    pub(super) fn may_ever_castle(&self) -> bool {
        let rights = self.raw.start_fen.split(' ').nth(2).unwrap_or_default();
        rights.contains(char::is_alphabetic) || self.raw.hands.grants_castling
    }

    fn castling_by_keys(&self, colour: Colour) -> SideCastling {
        let side = &self.raw.sides[colour];
        let king = self.kind(side.castling_king);
        SideCastling {
            king: king.unwrap_or(Kind::KING),
            partners: self.kinds(side.castling_partners.iter().filter(|_| king.is_some())),
            landing_files: side.castling_files,
            partner_files: self.raw.partner_files,
        }
    }

    /// Makes `colour` castle as `terms` say, with the pieces that the start position has there.
    fn apply_terms(
        &self,
        castling: &mut Castling,
        colour: Colour,
        mut terms: CastlingTerms,
    ) -> Result<(), KeyError> {
        let (geometry, side) = (self.geometry, &mut castling.sides[colour]);
        let Some(king) = self.start_squares(Piece::new(colour, side.king)).squares().next() else {
            return Ok(());
        };
        let (king_file, last_file) = (geometry.file(king), geometry.files() - 1);
        castling.rank = geometry.own_rank(colour, king);
        side.partner_files = [king_file; 2];
        side.landing_files = [0, last_file];
        // Black's left is White's right.
        if colour == Colour::Black {
            terms.reverse();
        }
        let mut partners = Vec::new();
        for (wing, term) in terms.into_iter().enumerate() {
            let Some(term) = term else { continue };
            let partner = [Some(term.inset), last_file.checked_sub(term.inset)][wing];
            let partner = partner.and_then(|file| geometry.square(file, geometry.rank(king)));
            let landing = [king_file.checked_sub(term.distance), Some(king_file + term.distance)];
            let landing = landing[wing].filter(|&file| file <= last_file);
            let (partner, landing) =
                partner.zip(landing).ok_or(("king", "castling would leave the board"))?;
            side.partner_files[wing] = geometry.file(partner);
            side.landing_files[wing] = landing;
            let stands_there =
                |&kind: &Kind| self.start_squares(Piece::new(colour, kind)).contains(partner);
            partners.extend((1..self.pieces.len()).map(Kind::new).find(stands_there));
        }
        side.partners = KindSet::from_iter(partners);
        Ok(())
    }

    fn key_off_board(&self, castling: &Castling) -> Option<&'static str> {
        let files = self.geometry.files();
        Colour::BOTH.into_iter().find_map(|colour| match castling.sides[colour].landing_files {
            [queenside, _] if queenside + 1 >= files => Some(QUEENSIDE_KEYS[colour]),
            [_, kingside] if !(1..files).contains(&kingside) => Some(KINGSIDE_KEYS[colour]),
            _ => (castling.rank >= self.geometry.ranks()).then_some("castlingRank"),
        })
    }
}
