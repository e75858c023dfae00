//! The rules by which a game ends.
//!
//! The explicit numbers of the enums are part of the rules hash, and must not change.

use crate::board::{Colour, KindSet, PerColour, PerKind, Region};

/// Win, draw or loss: the result of a game for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    /// That player wins.
    Win = 0,
    /// The game is drawn.
    Draw = 1,
    /// That player loses.
    Loss = 2,
}

impl Wdl {
    /// The same result, for the other player.
    pub fn reversed(self) -> Wdl {
        match self {
            Wdl::Win => Wdl::Loss,
            Wdl::Draw => Wdl::Draw,
            Wdl::Loss => Wdl::Win,
        }
    }
}

/// The game ends when a side is down to `count` of one of `kinds`, or of all its pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extinction {
    /// The result for the side that is down to `count`.
    pub result: Wdl,
    /// The kinds that are counted, each separately.
    pub kinds: KindSet,
    /// Whether the total of the side's pieces is counted too.
    pub of_all_pieces: bool,
    /// The number of pieces at which the game ends.
    pub count: u32,
    /// How many such pieces the opponent must have for the game to end.
    pub opponent_count: u32,
    /// Whether the opponent needs one more while the reduced side is to move and might capture.
    pub allows_reply: bool,
}

/// When a side that has only its king left loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baring {
    /// As soon as it is bared.
    AtOnce = 1,
    /// Unless its next move bares the other king too, which draws.
    AfterReply = 0,
}

/// Fairy-Stockfish's flag rule: a side wins by bringing `count` of `kinds` to `region`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The kinds that count.
    pub kinds: KindSet,
    /// The squares to reach.
    pub region: Region,
    /// How many pieces must stand there.
    pub count: u32,
    /// Whether one piece is enough when all the region's squares are occupied.
    pub is_met_when_full: bool,
    /// Whether the win waits until the pieces there are not attacked.
    pub must_be_safe: bool,
    /// Whether the opponent gets one more move once the goal is reached.
    pub allows_reply: bool,
}

/// A count of points that decides a game which would else be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialCounting {
    /// The points for each piece on the board.
    pub points: PerKind<u8>,
    /// The half points that Black is given, or if negative, that White is.
    pub komi: i32,
}

impl MaterialCounting {
    /// The side that is given the komi, if there is any.
    pub fn favoured(&self) -> Colour {
        if self.komi > 0 { Colour::Black } else { Colour::White }
    }
}

/// The ways in which a game ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Endings {
    /// The result for the player who is checkmated.
    pub checkmate: Wdl,
    /// The result for the player who is stalemated.
    pub stalemate: Wdl,
    /// Whether that is instead the result for the player with fewer pieces. Equal numbers draw.
    pub stalemate_counts_pieces: bool,
    /// Whether, and when, a player who has only a king left loses.
    pub baring: Option<Baring>,
    /// Any other ending by the loss of pieces.
    pub extinction: Option<Extinction>,
    /// The squares that each side wins by reaching, if there are any.
    pub goal: Option<PerColour<Goal>>,
    /// Whether a side wins by giving the number of checks that the FEN holds.
    pub counts_checks: bool,
    /// The n-move rule: how many moves by each side without a zeroing move draw the game.
    pub n_move_rule: Option<u32>,
    /// The kinds whose irreversible moves zero the halfmove clock, as any capture does.
    pub zeroing_kinds: PerColour<KindSet>,
    /// N-fold repetition: how many occurrences of a position end the game.
    pub n_fold_rule: Option<u32>,
    /// The result of an n-fold repetition for the side to move, by that side's colour.
    pub n_fold_value: PerColour<Wdl>,
    /// Whether a side loses by perpetual check.
    pub perpetual_check_loses: bool,
    /// Whether a side loses by perpetual chase. If so, checks also prolong `n_move_rule`.
    pub chasing_loses: bool,
    /// Whether a side loses by moving one piece to and fro until it is on a square a third time.
    pub move_repetition_loses: bool,
    /// What decides a draw by stalemate, repetition, the n-move rule or passes.
    pub material_counting: Option<MaterialCounting>,
}

impl Endings {
    /// Whether a side wins by losing its pieces.
    #[inline(always)]
    pub fn extinction_wins(&self) -> bool {
        self.extinction.is_some_and(|rule| rule.result == Wdl::Win)
    }

    /// The side that wins every draw, if there is one.
    pub fn draw_odds(&self) -> Option<Colour> {
        self.material_counting.filter(|rule| rule.points == [0; _]).map(|rule| rule.favoured())
    }
}
