//! The names of endgames, such as `KQvKR`, and which of them a game can have.

use super::endgame::Endgame;
use super::error::TbError;
use super::rules::TbRules;
use crate::board::{Bitboard, Colour, Piece};
use crate::position::Setup;
use crate::text::printable;

impl TbRules {
    /// For example, `KQvKR`.
    pub fn name(&self, endgame: Endgame) -> String {
        let letter = |man: Piece| self.variant.piece(man.kind()).letter;
        let side = |colour| String::from_iter(self.men(endgame, colour).into_iter().map(letter));
        Colour::BOTH.map(side).join("v")
    }

    /// The endgame that a name stands for. Its men may be in any order.
    pub fn read(&self, name: &str) -> Result<Endgame, TbError> {
        let (variant, mut men) = (&self.variant, Vec::new());
        let error = |cause: String| TbError::Material(printable(name), cause);
        let sides = Vec::from_iter(name.trim().split('v'));
        if sides.len() != 2 {
            return Err(error("write White's letters, a small v and Black's, as in KQvKR".into()));
        }
        for (colour, letters) in Colour::BOTH.into_iter().zip(sides) {
            for letter in letters.chars() {
                let unknown = || error(format!("{} has no piece {letter:?}", variant.name));
                men.push(Piece::new(colour, variant.kind_of(letter).ok_or_else(unknown)?));
            }
        }
        let most = Endgame::MAX_MEN.min(variant.geometry.area());
        if men.len() > most {
            return Err(error(format!("it has {} men, and a table has at most {most}", men.len())));
        }
        Ok(Endgame::new(men))
    }

    /// Fails unless each side has the royal pieces that it needs, and there is room for the men.
    pub fn validate(&self, endgame: Endgame) -> Result<(), TbError> {
        let error = |cause| TbError::Material(self.name(endgame), cause);
        let lacks_room = |&man: &Piece| endgame.count(man) > self.squares(man).count() as usize;
        if let Some(man) = endgame.men().find(lacks_room) {
            let (name, count) = (&self.variant.piece(man.kind()).name, self.squares(man).count());
            return Err(error(format!("{}'s {name} has only {count} squares", man.colour())));
        }
        let placed = endgame.men().map(|man| (man, self.squares(man).lsb()));
        let setup = Setup::new(placed.collect(), Colour::White);
        setup.check_placement(&self.variant).map_err(|cause| error(cause.to_string()))
    }
}
