//! Checks a [`RawVariant`]'s keys against one another, and turns them into a [`Variant`].

mod castling;
mod endings;
mod hands;
mod special;

use super::betza::Compiler;
use super::catalogue::Slot;
use super::ending_rules::Wdl;
use super::error::DefinitionError;
use super::fen_board::StartBoard;
use super::ini::Section;
use super::pieces::{self, dead_ends};
use super::raw::{RawPiece, RawVariant};
use super::rules::{PieceRules, Promotion, Variant};
use super::template::{PieceTable, Template, XBoardHints};
use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, PerColour, Piece, Region};

/// The key that is in error, and the cause.
type KeyError = (&'static str, &'static str);

/// The variant that `raw` describes. `section` is the last section that was applied to `raw`.
pub fn variant(
    raw: &RawVariant,
    section: &Section,
    compiler: &mut Compiler,
) -> Result<Variant, Vec<DefinitionError>> {
    let error_at = |(key, cause): KeyError| raw.error_at(section, key, cause);
    let geometry = Geometry::new(raw.files, raw.ranks)
        .ok_or_else(|| vec![error_at(("maxRank", "the board has more than 128 squares"))])?;
    if raw.pieces.is_empty() {
        let name = &section.name;
        let cause = format!("it has no pieces: write [{name}:chess], or keys such as king = k");
        return Err(vec![section.error(cause)]);
    }
    let start = StartBoard::new(&raw.start_fen, geometry);
    let (mut pieces, mut errors) = (Vec::new(), Vec::new());
    pieces.extend(raw.lacks_king().then(|| pieces::absent_king(geometry)));
    for (&slot, piece) in &raw.pieces {
        match pieces::rules(raw, geometry, &start, slot, compiler) {
            Ok(rules) => pieces.push(rules),
            Err(cause) => errors.push(raw.error_at(section, &piece.entry.key, cause)),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let assembler = Assembler { raw, geometry, start: &start, pieces: &pieces };
    let promotion = Colour::BOTH.map(|colour| assembler.promotion(colour));
    let (castling, special, endings, start_fen) = match (
        assembler.castling(),
        assembler.special_rules(),
        assembler.endings(),
        assembler.start_fen(),
    ) {
        (Ok(castling), Ok(special), Ok(endings), Ok(fen)) => (castling, special, endings, fen),
        (castling, special, endings, fen) => {
            let errors = [castling.err(), special.err(), endings.err(), fen.err()];
            return Err(errors.into_iter().flatten().map(error_at).collect());
        }
    };
    let (has_king, xboard) =
        (assembler.has_king(), assembler.xboard_hints(special.piece_promotion.is_some()));
    if assembler.needs_dead_ends(&promotion) {
        for piece in &mut pieces {
            piece.dead_ends = Colour::BOTH.map(|colour| dead_ends(piece, colour, geometry));
        }
    }
    Ok(Variant {
        name: section.name.clone(),
        description: raw.description.clone(),
        family: raw.family.clone(),
        geometry,
        holes: start.holes(),
        start_fen,
        has_king,
        kings_may_not_face: raw.flying_general,
        en_passant_region: raw.sides.each_ref().map(|side| side.en_passant_region.on(geometry)),
        xboard,
        pieces,
        promotion,
        castling,
        special,
        endings,
    })
}

/// The errors in the pieces' XBetza, which are worth reporting even if other keys have errors.
pub fn betza_errors(
    raw: &RawVariant,
    section: &Section,
    compiler: &mut Compiler,
) -> Vec<DefinitionError> {
    let Some(geometry) = Geometry::new(raw.files, raw.ranks) else { return Vec::new() };
    let error = |piece: &RawPiece| {
        let cause = compiler.compile(&piece.betza, geometry).err()?;
        Some(raw.error_at(section, &piece.entry.key, cause.to_string()))
    };
    raw.pieces.values().filter_map(error).collect()
}

struct Assembler<'a> {
    raw: &'a RawVariant,
    geometry: Geometry,
    start: &'a StartBoard,
    pieces: &'a [PieceRules],
}

impl Assembler<'_> {
    fn kind(&self, slot: Slot) -> Option<Kind> {
        let index = self.raw.pieces.keys().position(|&defined| defined == slot)?;
        Some(Kind::new(index + usize::from(self.raw.lacks_king())))
    }

    /// The kinds that have these names in the catalogue.
    fn named(&self, names: &[&str]) -> KindSet {
        names.iter().filter_map(|name| self.kind(Slot::named(name)?)).collect()
    }

    fn start_squares(&self, piece: Piece) -> Region {
        let rules = &self.pieces[piece.kind().index()];
        self.start.pieces(piece.colour(), rules.synonym.into_iter().chain([rules.letter]))
    }

    fn has_king(&self) -> PerColour<bool> {
        let is_on_board = |colour| self.start_squares(Piece::new(colour, Kind::KING)).any();
        Colour::BOTH.map(|colour| is_on_board(colour) || self.holds_king(colour))
    }

    fn holds_king(&self, colour: Colour) -> bool {
        self.start.holds(colour, self.pieces[Kind::KING.index()].letter)
    }

    /// The `startFen`, with the file of each piece that has a first move in its castling field.
    fn start_fen(&self) -> Result<String, KeyError> {
        let mut letters = String::new();
        for colour in Colour::BOTH {
            let rules = self.pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
            for square in rules.flat_map(|rule| rule.from[colour].squares()) {
                let letter = colour.cased(Geometry::file_letter(self.geometry.file(square)));
                if letters.contains(letter) || letter.eq_ignore_ascii_case(&'k') {
                    let cause = "a FEN names a piece that has a first move by its file, so no two \
                        may share one, and none may stand on the k-file";
                    return Err(("startFen", cause));
                }
                letters.push(letter);
            }
        }
        let mut fields = Vec::from_iter(self.raw.start_fen.split_whitespace());
        if letters.is_empty()
            || fields.get(2).is_some_and(|field| field.contains(|c| letters.contains(c)))
        {
            return Ok(self.raw.start_fen.clone());
        }
        fields.extend(["", "w"].into_iter().skip(fields.len()));
        if fields.get(2).is_some_and(|field| !field.starts_with(|c: char| c.is_ascii_digit())) {
            letters.insert_str(0, fields.remove(2).trim_matches('-'));
        }
        fields.insert(2, &letters);
        Ok(fields.join(" "))
    }

    fn kinds<'a>(&self, slots: impl IntoIterator<Item = &'a Slot>) -> KindSet {
        slots.into_iter().filter_map(|&slot| self.kind(slot)).collect()
    }

    fn promotion(&self, colour: Colour) -> Promotion {
        let (raw, side) = (self.raw, &self.raw.sides[colour]);
        let choice =
            |&slot: &Slot| Some((self.kind(slot)?, raw.promotion_limit(slot).unwrap_or(u32::MAX)));
        let pawns = self.kinds(side.promoting_types.iter().chain([&Slot::PAWN]));
        let is_by_move = !raw.special.standing_promotion;
        let region = if is_by_move { side.promotion_region.on(self.geometry) } else { 0 };
        let dead_ends = |pawn: Kind| dead_ends(&self.pieces[pawn.index()], colour, self.geometry);
        let forced = match (raw.mandatory_promotion, raw.immobility_illegal) {
            (true, _) => region,
            (false, true) => pawns.map(dead_ends).reduce(|all, ends| all & ends).unwrap_or(0),
            (false, false) => 0,
        };
        // Fairy-Stockfish has no default, and games such as the Maharajah's depend on that.
        let has_choices = side.lists_promotion_pieces || self.has_king() == [true; 2];
        let choices = side.promotion_pieces.iter().filter(|_| has_choices);
        let choices = choices.filter_map(choice).collect();
        Promotion { pawns, region, forced: forced & region, choices }
    }

    /// Whether `immobilityIllegal` bans moves to dead ends that forced promotion does not prevent.
    fn needs_dead_ends(&self, promotion: &[Promotion; 2]) -> bool {
        let is_stranded = |(index, piece): (usize, &PieceRules), colour: Colour| {
            let Promotion { pawns, forced, .. } = promotion[colour];
            let dead_ends = dead_ends(piece, colour, self.geometry);
            match pawns.contains(Kind::new(index)) {
                true if self.raw.mandatory_promotion => dead_ends & !forced != 0,
                true => dead_ends != forced,
                false => dead_ends != 0 && !piece.move_rules.is_empty(),
            }
        };
        let is_ever_stranded = |piece| Colour::BOTH.iter().any(|&c| is_stranded(piece, c));
        self.raw.immobility_illegal
            && (self.raw.has_hands() || self.pieces.iter().enumerate().any(is_ever_stranded))
    }

    /// XBoard scores stalemate by the template, but only the fairy template has castling.
    fn xboard_hints(&self, has_piece_promotion: bool) -> XBoardHints {
        let raw = self.raw;
        let is_like_shatranj = raw.stalemate == Wdl::Loss && !raw.castling && !raw.double_step;
        let explodes = raw.special.explodes;
        let default =
            if is_like_shatranj && !explodes { Template::Shatranj } else { Template::Fairy };
        let castles = raw.castling && self.may_ever_castle();
        let is_like_shogi = has_piece_promotion
            && !castles
            && !explodes
            && !raw.pieces.contains_key(&Slot::PAWN)
            && raw.hands.takes_captures == raw.has_hands();
        let template = match raw.template.filter(|_| !castles && !explodes) {
            _ if is_like_shogi => Template::Shogi,
            _ if has_piece_promotion || raw.has_hands() => Template::Fairy,
            chosen => chosen.unwrap_or(default),
        };
        XBoardHints {
            native_name: raw.xboard_name.clone(),
            native_fen: raw.xboard_fen.clone(),
            template,
            piece_table: PieceTable::new(raw.piece_table.clone()),
        }
    }
}
