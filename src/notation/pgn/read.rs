//! Reading games one at a time, without their variations and annotations.

use std::io;

use super::{PgnGame, PgnMove, RESULTS};

/// An iterator over the games in lines of PGN.
pub struct PgnReader<Lines> {
    lines: Lines,
    line_number: usize,
    /// What is left of the current line.
    rest: String,
    game: PgnGame,
    open_comment: Option<String>,
    open_variations: usize,
    /// The line on which the outermost open comment or variation began.
    opened_at: usize,
}

impl<Lines: Iterator<Item = io::Result<String>>> PgnReader<Lines> {
    /// A reader of `lines`.
    pub fn new(lines: Lines) -> Self {
        PgnReader {
            lines,
            line_number: 0,
            rest: String::new(),
            game: PgnGame::default(),
            open_comment: None,
            open_variations: 0,
            opened_at: 0,
        }
    }

    fn has_begun(&self) -> bool {
        self.game.line > 0
    }

    fn take_game(&mut self) -> PgnGame {
        self.game.unclosed = self.is_inside_brackets().then_some(self.opened_at);
        (self.open_comment, self.open_variations) = (None, 0);
        std::mem::take(&mut self.game)
    }

    fn is_inside_brackets(&self) -> bool {
        self.open_comment.is_some() || self.open_variations > 0
    }

    /// Whether `line` begins another game although this one has had no result.
    fn is_cut_off_by(&self, line: &str) -> bool {
        let tag = line.strip_prefix('[').and_then(|rest| rest.split_once(" \"")).map(|tag| tag.0);
        let repeats_tag = tag.is_some_and(|name| self.game.tag(name).is_some());
        let is_tag = line.starts_with('[') && (tag == Some("Event") || self.open_comment.is_none());
        let is_first_move = line.starts_with("1.")
            && !line[2..].trim_start().starts_with(['.', '…'])
            && !self.is_inside_brackets();
        repeats_tag || !self.game.moves.is_empty() && (is_tag || is_first_move)
    }

    /// Reads one token of `text`, and returns what follows it.
    fn read_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some(mut comment) = self.open_comment.take() {
            let (inside, after) =
                text.split_once('}').map_or((text, None), |(inside, after)| (inside, Some(after)));
            comment += inside;
            match after {
                Some(_) => self.attach_comment(comment.trim()),
                None => self.open_comment = Some(comment + " "),
            }
            return after.unwrap_or_default();
        }
        if !self.is_inside_brackets() {
            self.opened_at = self.line_number;
        }
        match text.as_bytes()[0] {
            b'[' => return self.read_tag(&text[1..]),
            b';' => return "",
            b'{' => self.open_comment = Some(String::new()),
            b'(' => self.open_variations += 1,
            b')' => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {
                let end = text.find(|c: char| c.is_whitespace() || "{();".contains(c));
                let (word, after) = text.split_at(end.unwrap_or(text.len()));
                self.read_word(word);
                return after;
            }
        }
        &text[1..]
    }

    fn attach_comment(&mut self, comment: &str) {
        if self.open_variations == 0 {
            if let Some(mv) = self.game.moves.last_mut().filter(|mv| mv.comment.is_empty()) {
                mv.comment = comment.into();
            }
            self.game.last_comment = comment.into();
        }
    }

    /// Reads `Name "value"]`. A quote ends the value only if the bracket follows it, since some
    /// programs do not escape their quotes.
    fn read_tag<'a>(&mut self, text: &'a str) -> &'a str {
        let (name, quoted) = text.split_once('"').unwrap_or((text, ""));
        let (mut value, mut letters) = (String::new(), quoted.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
                '"' if letters.as_str().trim_start().starts_with(']') => break,
                _ => value.push(letter),
            }
        }
        self.mark_start();
        self.game.tags.push((name.trim().into(), value));
        letters.as_str().trim_start().strip_prefix(']').unwrap_or_default()
    }

    fn mark_start(&mut self) {
        if !self.has_begun() {
            self.game.line = self.line_number;
        }
    }

    fn read_word(&mut self, word: &str) {
        if self.open_variations > 0 {
            return;
        }
        let word = word.replace('½', "1/2").replace('…', "...").replace(['–', '‑'], "-");
        if RESULTS.contains(&word.as_str()) {
            // A result with no game before it is ignored.
            self.game.result = self.has_begun().then_some(word);
            return;
        }
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = unnumbered.is_empty() || unnumbered.starts_with('.');
        let text = if is_numbered { unnumbered.trim_start_matches('.') } else { &word };
        let text = text.split('$').next().unwrap_or_default().trim_end_matches("e.p.");
        // Skip annotations: `N` (a novelty), and signs with no letter or digit, such as `!?`.
        if text.contains(char::is_alphanumeric) && text != "N" {
            self.mark_start();
            self.game.last_comment.clear();
            let line = self.line_number;
            self.game.moves.push(PgnMove { text: text.into(), comment: String::new(), line });
        }
    }
}

impl<Lines: Iterator<Item = io::Result<String>>> Iterator for PgnReader<Lines> {
    type Item = io::Result<PgnGame>;

    fn next(&mut self) -> Option<io::Result<PgnGame>> {
        loop {
            let line = std::mem::take(&mut self.rest);
            let mut text = line.trim();
            while !text.is_empty() {
                text = self.read_token(text).trim_start();
                if self.game.result.is_some() {
                    self.rest = text.into();
                    return Some(Ok(self.take_game()));
                }
            }
            let line = match self.lines.next() {
                None if self.has_begun() || self.is_inside_brackets() => {
                    self.mark_start();
                    return Some(Ok(self.take_game()));
                }
                None => return None,
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(line)) => line,
            };
            self.line_number += 1;
            let line = line.trim();
            if self.open_comment.is_some() || !line.starts_with(['%', '#']) {
                self.rest = line.into();
            }
            if self.is_cut_off_by(line) {
                return Some(Ok(self.take_game()));
            }
        }
    }
}
