//! The games built into XBoard from which an engine-defined game can inherit.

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

/// A parent game in XBoard's `setup` command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// Orthodox endings, on a chequered board.
    #[default]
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
            (Template::Xiangqi, 0) => "soldier",
            (Template::Xiangqi, 1) => "horse",
            (Template::Xiangqi, 5) => "fers",
            (Template::Xiangqi, 6) => "elephant",
            (Template::Xiangqi, 11) => "cannon",
            (Template::Fairy, 0) => "pawn",
            (_, 1) => "knight",
            (_, 2) => "bishop",
            (_, 3) => "rook",
            (_, 4) => "queen",
            _ => return false,
        };
        catalogue_name == Some(native)
    }
}
