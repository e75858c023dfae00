//! The keys of a variants file, gathered section by section from ancestor to child.

use std::collections::BTreeMap;

use super::catalogue::Slot;
use super::ini::{DefinitionError, Entry, Section};
use super::rules::{Verdict, XBoardHints};
use super::template::Template;
use super::values::{self, Area, Parsed};
use crate::board::{Colour, PerColour};

/// A piece as its key defined it.
#[derive(Clone, Debug)]
pub struct DraftPiece {
    pub letter: char,
    pub betza: String,
    pub entry: Entry,
}

/// The value of every key, not yet checked against the others.
#[derive(Clone, Debug)]
pub struct Draft {
    pub description: String,
    pub files: usize,
    pub ranks: usize,
    pub start_fen: String,
    pub pieces: BTreeMap<Slot, DraftPiece>,
    pub names: BTreeMap<Slot, String>,
    pub synonyms: BTreeMap<Slot, char>,
    /// In the middlegame and the ending.
    pub values: [BTreeMap<Slot, i32>; 2],
    pub zones: PerColour<BTreeMap<Slot, Area>>,
    pub flying_general: bool,
    pub soldier_promotion_rank: usize,
    pub double_step: bool,
    pub double_step_region: PerColour<Area>,
    pub promotion_region: PerColour<Area>,
    pub promotion_pieces: PerColour<Vec<Slot>>,
    pub promotion_limits: BTreeMap<Slot, u32>,
    pub mandatory_promotion: bool,
    pub immobility_illegal: bool,
    pub castling: bool,
    pub chess960: bool,
    pub castling_rank: usize,
    pub partner_files: [usize; 2],
    pub castling_partners: Vec<Slot>,
    pub queenside_file: usize,
    pub kingside_file: usize,
    pub stalemate: Verdict,
    pub extinction: Extinction,
    /// The piece that wins in `flag_region`, if not just any.
    pub flag_piece: PerColour<Option<Slot>>,
    pub flag_region: PerColour<Area>,
    pub check_counting: bool,
    pub move_limit: u32,
    pub repetitions: u32,
    pub perpetual_check_illegal: bool,
    pub chasing: bool,
    pub xboard: XBoardHints,
}

/// The `extinction...` keys, which together spell the baring rule.
#[derive(Clone, Debug, Default)]
pub struct Extinction {
    pub value: Option<Verdict>,
    pub of_all_pieces: bool,
    pub count: u32,
    pub opponent_count: u32,
    pub claim: bool,
}

impl Default for Draft {
    /// Orthodox chess without its pieces, which is what a section with no parent starts from.
    fn default() -> Draft {
        let slots =
            |names: &[&str]| names.iter().filter_map(|name| Slot::named(name)).collect::<Vec<_>>();
        let promotions = slots(&["queen", "rook", "bishop", "knight"]);
        Draft {
            description: String::new(),
            files: 8,
            ranks: 8,
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            pieces: BTreeMap::new(),
            names: BTreeMap::new(),
            synonyms: BTreeMap::new(),
            values: Default::default(),
            zones: Default::default(),
            flying_general: false,
            soldier_promotion_rank: 0,
            double_step: true,
            double_step_region: [Area::rank(1), Area::rank(6)],
            promotion_region: [Area::rank(7), Area::rank(0)],
            promotion_pieces: [promotions.clone(), promotions],
            promotion_limits: BTreeMap::new(),
            mandatory_promotion: true,
            immobility_illegal: false,
            castling: true,
            chess960: false,
            castling_rank: 0,
            partner_files: [0, usize::MAX],
            castling_partners: slots(&["rook"]),
            queenside_file: 2,
            kingside_file: 6,
            stalemate: Verdict::Draw,
            extinction: Extinction::default(),
            flag_piece: [None; 2],
            flag_region: Default::default(),
            check_counting: false,
            move_limit: 50,
            repetitions: 3,
            perpetual_check_illegal: false,
            chasing: false,
            xboard: XBoardHints::default(),
        }
    }
}

impl Draft {
    /// Overrides the draft with the keys of `section`.
    pub fn apply(&mut self, section: &Section) -> Result<(), DefinitionError> {
        // These say which game a section is, so its children must not inherit them.
        self.description.clear();
        (self.xboard.native_name, self.xboard.native_fen) = (None, None);
        // Pieces come first, since the other keys refer to them by letter.
        for entry in &section.entries {
            if let Some(slot) = Slot::named(&entry.key) {
                self.define_piece(slot, entry).map_err(|cause| entry.fault(cause))?;
            }
        }
        for entry in section.entries.iter().filter(|entry| Slot::named(&entry.key).is_none()) {
            let key = entry.key.to_ascii_lowercase();
            self.set(&key, &entry.value).map_err(|cause| entry.fault(cause))?;
        }
        Ok(())
    }

    fn define_piece(&mut self, slot: Slot, entry: &Entry) -> Parsed<()> {
        if entry.value == "-" {
            self.pieces.remove(&slot);
            return Ok(());
        }
        let (letter, betza) = match (entry.value.split_once(':'), slot.betza()) {
            (Some(_), Some(_)) if slot != Slot::KING => {
                return Err("only the king and custom pieces may be given moves".into());
            }
            (Some((letter, betza)), _) => (letter.trim(), betza.trim()),
            (None, Some(betza)) => (entry.value.as_str(), betza),
            (None, None) => {
                return Err("a custom piece is written letter:moves, such as m:NN".into());
            }
        };
        let letter = values::letter(letter)?;
        self.pieces.retain(|_, piece| piece.letter != letter);
        self.pieces.insert(slot, DraftPiece { letter, betza: betza.into(), entry: entry.clone() });
        Ok(())
    }

    /// Sets a lower-case key.
    fn set(&mut self, key: &str, value: &str) -> Parsed<()> {
        match key {
            "description" => self.description = value.into(),
            "maxfile" => self.files = values::file(value)? + 1,
            "maxrank" => self.ranks = values::rank(value)? + 1,
            "startfen" => self.start_fen = value.into(),
            "piecenames" => self.names.extend(self.per_piece(value, |name| Ok(name.to_owned()))?),
            "piecesynonyms" => self.synonyms.extend(self.per_piece(value, values::letter)?),
            "piecevaluemg" | "piecevalueeg" => {
                let given = self.per_piece(value, values::piece_value)?;
                self.values[usize::from(key == "piecevalueeg")].extend(given);
            }
            "flyinggeneral" => self.flying_general = values::flag(value)?,
            "soldierpromotionrank" => self.soldier_promotion_rank = values::rank(value)?,
            "doublestep" => self.double_step = values::flag(value)?,
            "mandatorypawnpromotion" => self.mandatory_promotion = values::flag(value)?,
            "immobilityillegal" => self.immobility_illegal = values::flag(value)?,
            "promotionlimit" => {
                self.promotion_limits.extend(self.per_piece(value, values::number)?)
            }
            "castling" => self.castling = values::flag(value)?,
            "castlingrookpieces" => self.castling_partners = self.slots(value)?,
            "chess960" => self.chess960 = values::flag(value)?,
            "castlingrank" => self.castling_rank = values::rank(value)?,
            "castlingrookqueensidefile" => self.partner_files[0] = values::file(value)?,
            "castlingrookkingsidefile" => self.partner_files[1] = values::file(value)?,
            "castlingqueensidefile" => self.queenside_file = values::file(value)?,
            "castlingkingsidefile" => self.kingside_file = values::file(value)?,
            "stalematevalue" => self.stalemate = values::verdict(value)?,
            "extinctionvalue" if value == "none" => self.extinction.value = None,
            "extinctionvalue" => self.extinction.value = Some(values::verdict(value)?),
            "extinctionpiecetypes" => self.extinction.of_all_pieces = value == "*",
            "extinctionpiececount" => self.extinction.count = values::number(value)?,
            "extinctionopponentpiececount" => {
                self.extinction.opponent_count = values::number(value)?
            }
            "extinctionclaim" => self.extinction.claim = values::flag(value)?,
            "checkcounting" => self.check_counting = values::flag(value)?,
            "nmoverule" => self.move_limit = values::number(value)?,
            "nfoldrule" => self.repetitions = values::number(value)?,
            "perpetualcheckillegal" => self.perpetual_check_illegal = values::flag(value)?,
            "chasingrule" => {
                self.chasing = values::choice(value, &[("axf", true), ("none", false)])?
            }
            "xboardname" => self.xboard.native_name = Some(value.into()),
            "xboardstartfen" => self.xboard.native_fen = Some(value.into()),
            "piecetochartable" => self.xboard.piece_table = (value != "-").then(|| value.into()),
            "varianttemplate" => {
                self.xboard.template =
                    values::choice(value, &Template::ALL.map(|t| (t.name(), t)))?;
            }
            "promotionpiecetypes" | "flagpiece" | "flagregion" => {
                self.set_for_colour(&format!("{key}white"), value)?;
                self.set_for_colour(&format!("{key}black"), value)?;
            }
            _ => return self.set_for_colour(key, value),
        }
        Ok(())
    }

    /// Sets a key that has `white` or `black` in its name.
    fn set_for_colour(&mut self, key: &str, value: &str) -> Parsed<()> {
        let unknown = || "this key is not supported".to_owned();
        let (colour, (stem, piece)) = [(Colour::White, "white"), (Colour::Black, "black")]
            .into_iter()
            .find_map(|(colour, word)| Some((colour, key.split_once(word)?)))
            .ok_or_else(unknown)?;
        match (stem, piece) {
            ("doublestepregion", "") => self.double_step_region[colour] = Area::parse(value)?,
            ("promotionregion", "") => self.promotion_region[colour] = Area::parse(value)?,
            ("promotionpiecetypes", "") => self.promotion_pieces[colour] = self.slots(value)?,
            ("flagpiece", "") => {
                self.flag_piece[colour] = (value != "*").then(|| self.slot(value)).transpose()?
            }
            ("flagregion", "") => self.flag_region[colour] = Area::parse(value)?,
            ("mobilityregion", piece) => {
                let slot = Slot::named(piece).ok_or_else(unknown)?;
                self.zones[colour].insert(slot, Area::parse(value)?);
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn slot(&self, letter: &str) -> Parsed<Slot> {
        let capital = values::letter(letter)?;
        let found = self.pieces.iter().find(|(_, piece)| piece.letter == capital);
        found.map(|(&slot, _)| slot).ok_or_else(|| format!("no piece has the letter '{letter}'"))
    }

    /// Reads a run of letters such as `qrbn`.
    fn slots(&self, letters: &str) -> Parsed<Vec<Slot>> {
        let mut slots = Vec::new();
        for letter in letters.chars().filter(|&c| c != '-' && !c.is_whitespace()) {
            let slot = self.slot(&letter.to_string())?;
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        Ok(slots)
    }

    /// Reads pairs such as `r:1 n:2`.
    fn per_piece<T>(
        &self,
        pairs: &str,
        read: impl Fn(&str) -> Parsed<T>,
    ) -> Parsed<Vec<(Slot, T)>> {
        let pair = |word: &str| {
            let (letter, value) =
                word.split_once(':').ok_or_else(|| format!("'{word}' is not letter:value"))?;
            Ok((self.slot(letter)?, read(value)?))
        };
        pairs.split_whitespace().map(pair).collect()
    }
}
