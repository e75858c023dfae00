//! The meaning of XBetza: follows a term leg by leg to find its paths.

use super::atom::{UNLIMITED, squares_within};
use super::compass::{self, Compass};
use super::parse::{Leg, Term};
use super::{Mode, Path, SyntaxError};
use crate::board::{Geometry, Offset};

/// The most leaps to trace for one expansion. It keeps `aaaaaaaaQ` from running for years.
const MAX_LEAPS: usize = 4_000;

/// Adds the paths of `term`.
pub fn add_paths(term: &Term, geometry: Geometry, out: &mut Vec<Path>) -> Result<(), SyntaxError> {
    term.expansions().iter().try_for_each(|legs| add_expansion_paths(term, legs, geometry, out))
}

/// Adds the paths of `legs`, which is one of the expansions of `term`.
pub fn add_expansion_paths(
    term: &Term,
    legs: &[Leg],
    geometry: Geometry,
    paths: &mut Vec<Path>,
) -> Result<(), SyntaxError> {
    let error = |cause: &str| SyntaxError(term.position, cause.into());
    if matches!(legs, [leg] if leg.hops) && term.range == 1 {
        return Err(error("only a rider can hop, and 'j' makes a leap need a screen"));
    }
    let start = Path { initial: term.initial, ..Path::default() };
    let mut has_heading = false;
    for &leap in term.leaps {
        let compass = Compass::new(leap);
        let headings = compass.headings(&legs[0].directions);
        let eightfold = term.leaps.len() > 1 || compass.is_oblique();
        let mut tracer = Tracer { compass, eightfold, geometry, paths, leaps_left: MAX_LEAPS };
        for heading in headings {
            has_heading = true;
            tracer.follow(legs, heading, term.range, start.clone()).map_err(error)?;
        }
    }
    if has_heading { Ok(()) } else { Err(error("these directions select no move")) }
}

struct Tracer<'a> {
    compass: Compass,
    eightfold: bool,
    geometry: Geometry,
    paths: &'a mut Vec<Path>,
    leaps_left: usize,
}

impl Tracer<'_> {
    /// Extends `path` along the first of `legs`, then along the rest.
    fn follow(
        &mut self,
        legs: &[Leg],
        heading: usize,
        range: u8,
        mut path: Path,
    ) -> Result<(), &'static str> {
        let [leg, rest @ ..] = legs else { return Ok(()) };
        let leap = self.compass.points[heading];
        // The squares that this leg has passed, one of which a hopper must find occupied.
        let mut passed = Vec::new();
        for _ in 0..range {
            self.leaps_left =
                self.leaps_left.checked_sub(1).ok_or("this move has too many routes")?;
            if leg.lame || leg.jumps {
                passed.extend(squares_within(leap).map(|square| path.to + square));
            }
            path.to = path.to + leap;
            if !self.fits(path.to) {
                break;
            }
            match rest.first() {
                None => self.finish(leg, path.clone(), &passed)?,
                Some(next) => {
                    let so_far = end_leg(leg, path.clone(), &passed)?;
                    let toggled = if range == 1 { UNLIMITED } else { 1 };
                    let range = if leg.toggles_range { toggled } else { range };
                    for turn in compass::turns(&next.directions, self.eightfold) {
                        self.follow(rest, (heading + turn) % 8, range, so_far.clone())?;
                    }
                }
            }
            passed.push(path.to);
        }
        Ok(())
    }

    fn fits(&self, offset: Offset) -> bool {
        usize::from(offset.right.unsigned_abs()) < self.geometry.files()
            && usize::from(offset.forward.unsigned_abs()) < self.geometry.ranks()
    }

    /// Records a path whose last leg has just landed.
    fn finish(&mut self, leg: &Leg, mut path: Path, passed: &[Offset]) -> Result<(), &'static str> {
        let needs_screen = leg.hops || leg.jumps;
        if needs_screen && passed.is_empty() {
            return Ok(());
        }
        add_via(&mut path, passed, needs_screen)?;
        path.mode = if leg.mode == Mode::NONE { Mode::QUIET | Mode::CAPTURE } else { leg.mode };
        if path.via.contains(&path.to) {
            // An earlier leg needed the destination empty, so this move cannot capture.
            if path.screens > 0 || !path.mode.allows(Mode::QUIET) {
                return Ok(());
            }
            path.mode = Mode::QUIET;
        }
        let origin = Offset::default();
        path.via.retain(|&square| square != origin && square != path.to);
        path.via.sort();
        path.via.dedup();
        if path.to != origin && path.via.len() >= usize::from(path.screens) {
            self.paths.push(path);
        }
        Ok(())
    }
}

/// Extends a path to the end of a leg that another will follow.
fn end_leg(leg: &Leg, mut path: Path, passed: &[Offset]) -> Result<Path, &'static str> {
    if leg.mode.allows(Mode::CAPTURE | Mode::EN_PASSANT) {
        return Err("only the last leg of a move may capture");
    }
    add_via(&mut path, passed, leg.jumps)?;
    let stop = path.to;
    if leg.hops && leg.mode.allows(Mode::QUIET) {
        path.over.push(stop);
    } else {
        add_via(&mut path, &[stop], leg.hops)?;
    }
    Ok(path)
}

/// Adds squares that must all be empty, or of which exactly one must be occupied.
fn add_via(path: &mut Path, squares: &[Offset], screened: bool) -> Result<(), &'static str> {
    // A route counts its screens over all its squares, so it cannot say where the screen stands.
    if screened && !path.via.is_empty() || path.screens > 0 && !squares.is_empty() {
        return Err("a move that needs its screen on a particular square is not supported");
    }
    path.via.extend(squares);
    path.screens += u8::from(screened);
    Ok(())
}
