//! A definition's keys and pieces as they are written, gathered for each game that it defines.

use indicatif::HumanCount;

use super::entries::{self, DiagramEntry};
use super::remarks::Remarks;
use crate::variant::quoted;

/// The name of the entry that removes squares from the board.
pub const HOLE: &str = "hole";
const MAX_ENTRIES: usize = 1000;
const MAX_SETS: usize = 50;
const MAX_STRAYS_SHOWN: usize = 3;

#[derive(Clone, Default)]
pub struct Definition {
    /// The name of its set of pieces, if the text has several.
    pub set: Option<String>,
    pub keys: Vec<(String, String)>,
    /// The pieces and the holes, in their order.
    pub pieces: Vec<PieceEntry>,
}

#[derive(Clone)]
pub struct PieceEntry {
    /// In lower case.
    pub name: String,
    pub id: String,
    pub moves: String,
    pub squares: String,
    pub in_hand: String,
    pub morph: Option<String>,
}

impl PieceEntry {
    fn new(text: &str) -> PieceEntry {
        // The colon of an image's address separates no fields.
        let text = text.replace("http://", "").replace("https://", "");
        let mut fields = text.split(':').map(|field| field.trim().to_owned());
        let [name, id, moves, _image, squares, in_hand] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let initial = || name.chars().take(1).flat_map(char::to_uppercase).collect();
        let id = if id.is_empty() { initial() } else { id };
        let name = if name.is_empty() { format!("piece {id}") } else { name };
        PieceEntry { name: name.to_lowercase(), id, moves, squares, in_hand, morph: None }
    }
}

/// One game for each set, or else just one. Each set adds to what comes before the first.
pub fn read(text: &str, remarks: &mut Remarks) -> Vec<Definition> {
    let (mut games, mut strays) = (vec![Definition::default()], Vec::new());
    let mut entry_count = 0;
    for entry in entries::split(text) {
        entry_count += usize::from(!matches!(entry, DiagramEntry::Stray(_)));
        if entry_count > MAX_ENTRIES || games.len() > 1 + MAX_SETS {
            let entries = HumanCount(MAX_ENTRIES as u64);
            remarks.refuse(format!("a definition may have {entries} entries and {MAX_SETS} sets"));
            break;
        }
        let game = games.last_mut().expect("there is one from the start");
        match entry {
            DiagramEntry::Key(key, name) if key.eq_ignore_ascii_case("set") => {
                games.push(Definition { set: Some(name), ..games[0].clone() });
            }
            DiagramEntry::Key(key, marks) if key.eq_ignore_ascii_case("morph") => {
                match game.pieces.last_mut() {
                    Some(piece) => piece.morph = Some(marks),
                    None => remarks.refuse("morph comes before any piece"),
                }
            }
            DiagramEntry::Key(key, value) => game.keys.push((key, value)),
            DiagramEntry::Piece(fields) => game.pieces.push(PieceEntry::new(&fields)),
            DiagramEntry::Broken(cause) => remarks.refuse(cause),
            DiagramEntry::Stray(words) => strays.push(quoted(&words)),
        }
    }
    if !strays.is_empty() {
        let shown = strays[..strays.len().min(MAX_STRAYS_SHOWN)].join(", ");
        let more = if strays.len() > MAX_STRAYS_SHOWN { ", and more" } else { "" };
        remarks.note(format!("text that is no key and no piece is left out: {shown}{more}"));
    }
    games.drain(usize::from(games.len() > 1)..).collect()
}
