//! The names of XBoard's own games, and those that it mistakes for them.

use super::template::Template;

/// XBoard finds each of these anywhere in a name.
const OLDER_GAMES: &str = "normal wildcastle nocastle fischerandom bughouse crazyhouse losers \
    suicide giveaway twokings kriegspiel atomic 3check shatranj";
/// XBoard finds each of these at the start of a name, unless a letter follows.
const NEWER_GAMES: &str = "shogi chu courier gothic capablanca knightmate fairy cylinder falcon \
    caparandom berolina janus super great twilight makruk seirawan grand spartan xiangqi asean lion \
    elven unknown";

/// The one in which captures explode.
pub const EXPLODING_GAME: &str = "atomic";
/// The one in which captured pieces go to the holdings.
pub const CAPTURING_GAME: &str = "crazyhouse";
/// The one in which pieces are dropped, and none goes to the holdings.
pub const DROPPING_GAME: &str = "bughouse";
/// The one in which pieces enter by gating.
pub const GATING_GAME: &str = "seirawan";
/// Those whose name XBoard knows, but not how their pawns move.
pub const GAMES_WITH_UNKNOWN_PAWNS: [&str; 1] = ["berolina"];

/// Whether `name` is that of a game built into XBoard.
pub fn is_xboard_game(name: &str) -> bool {
    OLDER_GAMES.split(' ').chain(NEWER_GAMES.split(' ')).any(|game| game.eq_ignore_ascii_case(name))
}

/// Whether XBoard may take `name` for one of its own games, for a chess server's number such as
/// `w22`, or for a board's size and a name.
pub fn xboard_mistakes(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let begins = |game| {
        name.strip_prefix(game)
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
    };
    let is_number =
        |text: &str| text.trim_start_matches(['(', '/']).starts_with(|c: char| c.is_ascii_digit());
    let numbered = name.split_once("wild").or(name.split_once('w'));
    OLDER_GAMES.split(' ').chain(["frc", "960", "wild/fr"]).any(|game| name.contains(game))
        || NEWER_GAMES.split(' ').any(begins)
        || name.contains("fischer") && name.contains("random")
        || numbered.is_some_and(|(_, rest)| is_number(rest))
        || is_number(&name) && name.contains('_')
}

/// The places in the holdings of one of the games that we use as a parent.
pub fn usual_holdings_size(parent: &str) -> usize {
    match parent {
        CAPTURING_GAME | DROPPING_GAME => 5,
        _ if parent == GATING_GAME || parent == Template::Shogi.name() => 7,
        _ => 0,
    }
}
