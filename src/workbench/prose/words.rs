//! The phrases that the sentences are made of.

use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, Region};
use crate::variant::{Promotion, Variant};

/// A sentence for each side that has the rule, or one for both if they have the same.
pub fn for_each_side(rule: impl Fn(Colour) -> Option<String>) -> Vec<String> {
    match Colour::BOTH.map(rule) {
        [Some(white), Some(black)] if white == black => vec![format!("Each side's {white}.")],
        both => {
            let sentence = |(side, rule): (Colour, Option<_>)| Some(format!("{side}'s {}.", rule?));
            Colour::BOTH.into_iter().zip(both).filter_map(sentence).collect()
        }
    }
}

pub fn join_words(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &words.into_iter().collect::<Vec<_>>()[..] {
        [] => "none".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// For example, `1 rook`, `2 rooks` or `2 ferses`.
pub fn counted(count: u32, noun: &str) -> String {
    let takes_es = ["s", "x", "z", "sh"].iter().any(|ending| noun.ends_with(ending));
    format!("{count} {noun}{}", clause(count != 1, if takes_es { "es" } else { "s" }))
}

/// `text` if it applies, and otherwise nothing.
pub fn clause(applies: bool, text: impl Into<String>) -> String {
    if applies { text.into() } else { String::new() }
}

pub fn names(variant: &Variant, kinds: KindSet) -> String {
    join_words(kinds.map(|kind| variant.piece(kind).name.clone()), "or")
}

/// For example, `queen or rook (while it has fewer than 2)`.
pub fn promotion_choices(variant: &Variant, promotion: &Promotion) -> String {
    let choice = |&(kind, limit): &(Kind, u32)| {
        let limit = clause(limit < u32::MAX, format!(" (while it has fewer than {limit})"));
        variant.piece(kind).name.clone() + &limit
    };
    join_words(promotion.choices.iter().map(choice), "or")
}

/// Names a region by its ranks if it consists of whole ranks, and otherwise square by square.
pub fn region(geometry: Geometry, region: Region) -> String {
    let whole =
        |&rank: &usize| (0..geometry.files()).all(|file| region.contains(geometry.at(file, rank)));
    let ranks: Vec<usize> = (0..geometry.ranks()).filter(whole).collect();
    match ranks[..] {
        _ if ranks.len() * geometry.files() != region.count() as usize || region == 0 => {
            join_words(region.squares().map(|square| geometry.name(square)), "and")
        }
        [only] => format!("rank {}", only + 1),
        [first, .., last] if last - first + 1 == ranks.len() => {
            format!("ranks {} to {}", first + 1, last + 1)
        }
        _ => {
            format!("ranks {}", join_words(ranks.iter().map(|rank| (rank + 1).to_string()), "and"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn a_plural_suits_the_end_of_its_noun() {
        let plurals = ["rook", "fers", "phoenix"].map(|noun| counted(2, noun));
        assert_eq!(plurals, ["2 rooks", "2 ferses", "2 phoenixes"]);
        assert_eq!(counted(1, "fers"), "1 fers");
    }
}
