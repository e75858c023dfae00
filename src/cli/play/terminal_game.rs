//! A game in the terminal: the turns, and the player's commands.

use std::env;
use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::colours;
use super::prompt::Prompt;
use super::saver::GameSaver;
use crate::board::{Bitboard, Colour, Region};
use crate::cli::typed_move::{DECLARATION, declare, describe_turn, read_typed_move};
use crate::engine::{AnyGame, GameRecord};
use crate::eval::Score;
use crate::game::Outcome;
use crate::notation::{Dialect, MoveNotation, diagram, pgn};
use crate::position::Move;
use crate::search::{Request, SearchResult, Searcher, Skill};

const HELP: &str = "\
Type a move as coordinates (e2e4, b7b8q) or in SAN (Nf3, exd5, O-O), or one of:
  moves   list the legal moves
  hint    ask for the engine's best move
  win     declare a win with an entering king, in shogi
  undo    take back your last move
  board   show the board again
  fen     show the position as a FEN
  save    write the game to a PGN file, as in `save game.pgn`. `play --resume` goes on from it
  resign  give up
  help    show this text
  quit    leave the game
A drop is N@f3, promotion as in shogi is b2h8+, and gating is g1f3h.
In the xiangqi games a move may also be in WXF notation (C2=5), Chinese or ICCS (h2-e2).";

pub struct TerminalGame<'a, W> {
    /// The game after the moves of `record`.
    pub game: AnyGame,
    pub record: GameRecord,
    pub saver: GameSaver,
    pub human: Option<Colour>,
    pub notation: MoveNotation,
    pub searcher: Searcher,
    pub request: Request,
    pub out: &'a mut W,
}

/// Why play stops.
enum PlayEnd {
    Outcome(Outcome),
    Resignation,
    Quit,
}

impl<W: Write> TerminalGame<'_, W> {
    pub fn play(&mut self, prompt: &mut Prompt) -> Result<()> {
        let variant = self.game.variant();
        let legend = diagram::legend(variant);
        writeln!(self.out, "{}\n{legend}. Capitals are White's.", variant.description)?;
        if self.human.is_some() {
            writeln!(self.out, "Type `help` for the commands.")?;
        }
        self.show_board()?;
        let was_over = self.game.outcome().is_some();
        let end = loop {
            if let Some(end) = self.take_turn(prompt)? {
                break end;
            }
        };
        let side = self.game.side_to_move();
        let outcome = match end {
            PlayEnd::Quit => return Ok(()),
            PlayEnd::Resignation => None,
            PlayEnd::Outcome(outcome) => Some(outcome),
        };
        let result = pgn::result(outcome.as_ref().map_or(Some(!side), |outcome| outcome.winner));
        let [shown, saved] = [Dialect::default(), Dialect::XBOARD].map(|dialect| match &outcome {
            Some(outcome) => outcome.describe(self.game.variant(), dialect),
            None => format!("{side} resigns"),
        });
        writeln!(self.out, "{result} {shown}")?;
        match self.saver.final_file().filter(|_| !was_over) {
            Some(path) => self.saver.save(&path, &self.record, result, &saved),
            None => Ok(()),
        }
    }

    /// Plays the engine's move, or obeys one line of the player's.
    fn take_turn(&mut self, prompt: &mut Prompt) -> Result<Option<PlayEnd>> {
        if let Some(path) = self.saver.pending_file(&self.record) {
            self.save(&path)?;
        }
        let is_engines_turn = self.human != Some(self.game.side_to_move());
        let declared = declare(&self.game).ok().filter(|_| is_engines_turn);
        if let Some(outcome) = self.game.outcome().or(declared) {
            return Ok(Some(PlayEnd::Outcome(outcome)));
        }
        if is_engines_turn {
            return self.play_engine_move().map(|()| None);
        }
        let line = prompt.read(&format!("{}> ", describe_turn(&self.game)), self.out)?;
        match line.as_deref().map_or("quit", str::trim) {
            "quit" | "exit" => return Ok(Some(PlayEnd::Quit)),
            "resign" => return Ok(Some(PlayEnd::Resignation)),
            DECLARATION => match declare(&self.game) {
                Ok(outcome) => return Ok(Some(PlayEnd::Outcome(outcome))),
                Err(error) => writeln!(self.out, "{error}.")?,
            },
            command => self.execute(command)?,
        }
        Ok(None)
    }

    fn execute(&mut self, command: &str) -> Result<()> {
        match command {
            "" => {}
            "help" => writeln!(self.out, "{HELP}")?,
            "board" => self.show_board()?,
            "fen" => writeln!(self.out, "{}", self.game.fen())?,
            "moves" => {
                let write = |mv| self.game.write_move(self.notation, Dialect::default(), mv);
                let mut moves: Vec<_> = self.game.legal_moves().into_iter().map(write).collect();
                moves.sort();
                moves.chunks(12).try_for_each(|row| writeln!(self.out, "{}", row.join(" ")))?;
            }
            "hint" => {
                let request = Request { skill: Skill::FULL, ..self.request.clone() };
                let best = self.game.think(&mut self.searcher, request).best_move();
                let best = best.expect("a game that is not over has a move");
                writeln!(self.out, "Hint: {}", self.move_text(best))?;
            }
            "undo" if self.game.plies() < 2 => {
                writeln!(self.out, "You have no move to take back.")?
            }
            "undo" => {
                self.record.moves.truncate(self.record.moves.len() - 2);
                self.game = self.record.end();
                self.show_board()?;
            }
            _ if command.split_whitespace().next() == Some("save") => {
                self.save_by_hand(&command[4..])?
            }
            text => match read_typed_move(&self.game, text) {
                Ok(mv) => self.play_move(mv, None)?,
                Err(error) => writeln!(self.out, "{error}. Type `moves` or `help`.")?,
            },
        }
        Ok(())
    }

    /// Saves to the file named, or else to the one that has the game.
    fn save_by_hand(&mut self, name: &str) -> Result<()> {
        let name = name.trim().trim_matches('"');
        let in_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
        let path =
            if name.is_empty() { self.saver.file.clone() } else { in_home.or(Some(name.into())) };
        let Some(path) = path else {
            return Ok(writeln!(self.out, "Name a file, as in `save game.pgn`.")?);
        };
        if self.save(&path)? {
            writeln!(self.out, "Saved to {}.", path.display())?;
            if !self.saver.is_automatic {
                self.saver.file = Some(path);
            }
        }
        Ok(())
    }

    /// Returns whether it succeeded. A failure is reported, and must not end the game.
    fn save(&mut self, path: &Path) -> Result<bool> {
        let saved = self.saver.save(path, &self.record, pgn::UNFINISHED, "");
        if let Err(error) = &saved {
            writeln!(self.out, "The game is not saved: {error:#}.")?;
        }
        Ok(saved.is_ok())
    }

    fn play_engine_move(&mut self) -> Result<()> {
        let result = self.game.think(&mut self.searcher, self.request.clone());
        let mv = result.best_move().expect("a game that is not over has a move");
        self.play_move(mv, Some(&result))
    }

    /// Plays and shows a move, with the engine's score turned to White's point of view.
    fn play_move(&mut self, mv: Move, search: Option<&SearchResult>) -> Result<()> {
        let side = self.game.side_to_move();
        let score = search.and_then(|search| search.score);
        let mut score = score.map(|score| format_score([score, -score][side])).unwrap_or_default();
        if let Some(search) = search.filter(|it| it.tbhits > 0 && self.request.tablebases.is_some())
        {
            score += &format!("  tbhits {}", search.tbhits);
        }
        let (number, dots) = (self.game.setup().fullmove_number, [".", "..."][side]);
        writeln!(self.out, "{number}{dots} {}{score}", self.move_text(mv))?;
        self.game.play(mv);
        self.record.moves.push(mv);
        self.show_board()
    }

    fn show_board(&mut self) -> Result<()> {
        let mut before = self.game.clone();
        before.undo();
        let ends = |&mv: &Move| [mv.from(), before.destination(Dialect::default(), mv)];
        let last_move =
            Region::from_squares(self.record.moves.last().map(ends).into_iter().flatten());
        let board = colours::board(&self.game, self.human.unwrap_or(Colour::White), last_move);
        Ok(writeln!(self.out, "\n{board}\n")?)
    }

    /// A move as it is shown, such as `Nf3 (g1f3)`.
    fn move_text(&self, mv: Move) -> String {
        let text = match mv.is_pass() {
            true => "pass".into(),
            false => self.game.write_move(self.notation, Dialect::default(), mv),
        };
        format!("{text} ({})", self.game.coordinates(Dialect::default(), mv))
    }
}

/// A score from White's point of view, as it follows a move.
fn format_score(score: Score) -> String {
    match score.moves_to_mate() {
        Some(moves) => {
            format!("  {} wins in {}", Colour::BOTH[usize::from(moves < 0)], moves.abs())
        }
        None => format!("  {:+.2}", f64::from(score.0) / 100.0),
    }
}
