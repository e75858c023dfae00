//! The meaning of XBetza: follows a term leg by leg to find its paths.

use super::atom::{UNLIMITED, squares_within};
use super::compass::{self, Compass, Symmetry};
use super::parse::{Leg, Term};
use super::{Mode, Path, SyntaxError};
use crate::board::{Geometry, Offset};

/// The most leaps to trace for one expansion. It keeps `aaaaaaaaQ` from running for years.
const MAX_LEAPS: usize = 4_000;

/// What one expansion of a term allows.
#[derive(Default)]
pub struct Trace {
    pub paths: Vec<Path>,
    /// Whether a path was left out for ending where it began, or on its own screen.
    pub doubles_back: bool,
}

/// Follows `legs`, which is one of the expansions of `term`.
pub fn expansion(term: &Term, legs: &[Leg], geometry: Geometry) -> Result<Trace, SyntaxError> {
    let error = |cause: &str| SyntaxError(term.position, cause.into());
    if matches!(legs, [leg] if leg.hops) && term.range == 1 {
        return Err(error("only a rider can hop, and 'j' makes a leap need a screen"));
    }
    if legs.len() > 1 && legs.iter().any(|leg| leg.is_grasshopper) {
        return Err(error("'g' is supported only on a move of one leg"));
    }
    let is_passable = !term.initial && legs.iter().any(|leg| leg.is_passable);
    let start = Path { initial: term.initial, is_passable, ..Path::default() };
    let (mut trace, mut has_heading) = (Trace::default(), false);
    for compass in Compass::of_atom(term.leaps) {
        let (headings, is_step) = (compass.headings(&legs[0].directions), term.is_step());
        let mut tracer =
            Tracer { compass, is_step, geometry, trace: &mut trace, leaps_left: MAX_LEAPS };
        for heading in headings {
            has_heading = true;
            tracer.follow(legs, heading, term.range, start.clone()).map_err(error)?;
        }
    }
    if has_heading { Ok(trace) } else { Err(error("these directions select no move")) }
}

struct Tracer<'a> {
    compass: Compass,
    is_step: bool,
    geometry: Geometry,
    trace: &'a mut Trace,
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
        let skipped = if self.is_step { leg.jumps } else { 0 };
        let jumps_screen = leg.jumps > skipped;
        let eightfold = matches!(self.compass.symmetry, Symmetry::Oblique | Symmetry::King);
        for leaps in 1..=range {
            self.leaps_left =
                self.leaps_left.checked_sub(1).ok_or("this move has too many routes")?;
            if leg.lame || jumps_screen {
                passed.extend(squares_within(leap).map(|square| path.to + square));
            }
            path.to = path.to + leap;
            if !self.fits(path.to) {
                break;
            }
            if leaps <= skipped {
                continue;
            }
            match rest.first() {
                None => self.finish(leg, path.clone(), &passed, jumps_screen)?,
                Some(next) => {
                    let so_far = end_leg(leg, path.clone(), &passed, jumps_screen)?;
                    let toggled = if range == 1 { UNLIMITED } else { 1 };
                    let range = if leg.toggles_range { toggled } else { range };
                    for turn in compass::turns(&next.directions, eightfold) {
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
    fn finish(
        &mut self,
        leg: &Leg,
        mut path: Path,
        passed: &[Offset],
        jumps_screen: bool,
    ) -> Result<(), &'static str> {
        let needs_screen = leg.hops || jumps_screen;
        if needs_screen && passed.is_empty() {
            return Ok(());
        }
        add_via(&mut path, passed, needs_screen)?;
        path.screen = passed.last().copied().filter(|_| leg.is_grasshopper && passed.len() > 1);
        path.mode = if leg.mode == Mode::NONE { Mode::QUIET | Mode::CAPTURE } else { leg.mode };
        if path.via.contains(&path.to) {
            // An earlier leg needed the destination empty, so this move cannot capture.
            self.trace.doubles_back |= path.screens > 0;
            if path.screens > 0 || !path.mode.allows(Mode::QUIET) {
                return Ok(());
            }
            path.mode = Mode::QUIET;
        }
        let origin = Offset::default();
        path.via.retain(|&square| square != origin && square != path.to);
        path.via.sort();
        path.via.dedup();
        self.trace.doubles_back |= path.to == origin;
        if path.to != origin && path.via.len() >= usize::from(path.screens) {
            self.trace.paths.push(path);
        }
        Ok(())
    }
}

/// Extends a path to the end of a leg that another will follow.
fn end_leg(
    leg: &Leg,
    mut path: Path,
    passed: &[Offset],
    jumps_screen: bool,
) -> Result<Path, &'static str> {
    if leg.mode.allows(Mode::CHECK | Mode::EN_PASSANT) {
        return Err("only the last leg of a move may capture");
    }
    add_via(&mut path, passed, jumps_screen)?;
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
