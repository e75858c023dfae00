//! Sets each variant's figures against those of the first.

use std::collections::BTreeSet;

use super::estimate::Estimate;
use super::findings::Findings;
use super::significance::{self, Difference, Significance};
use crate::board::Kind;

/// What a figure is counted in.
#[derive(Clone, Copy)]
pub enum FigureUnit {
    Share,
    Moves,
    Pieces,
}

pub struct ComparedFigure {
    /// The index of the variant that is set against the first.
    pub variant: usize,
    pub label: String,
    pub unit: FigureUnit,
    /// `None` if either had too few games.
    pub difference: Option<(Difference, Significance)>,
}

pub fn compare(all: &[Findings]) -> Vec<ComparedFigure> {
    let mut figures = Vec::new();
    for (variant, new) in all.iter().enumerate().skip(1) {
        for (label, unit, [old, new]) in paired_figures(&all[0], new) {
            figures.push((variant, label, unit, Difference::between(old, new)));
        }
    }
    let p_values = Vec::from_iter(figures.iter().filter_map(|figure| Some(figure.3?.p_value())));
    let judged =
        |difference: Difference| (difference, significance::judge(difference.p_value(), &p_values));
    let compared = |(variant, label, unit, difference): (_, _, _, Option<_>)| ComparedFigure {
        variant,
        label,
        unit,
        difference: difference.map(judged),
    };
    figures.into_iter().map(compared).collect()
}

fn paired_figures(old: &Findings, new: &Findings) -> Vec<(String, FigureUnit, [Estimate; 2])> {
    use FigureUnit::{Moves, Pieces, Share};
    let both = [old, new];
    let mut figures = vec![
        ("first player's score".into(), Share, both.map(|it| it.first_player_score)),
        ("draws".into(), Share, both.map(|it| it.draw_rate)),
        ("mean length".into(), Moves, both.map(|it| it.mean_length)),
    ];
    let endings = both.iter().flat_map(|findings| &findings.endings).map(|ending| ending.0);
    for ending in BTreeSet::from_iter(endings) {
        figures.push((format!("ending: {ending}"), Share, both.map(|it| it.ending_share(ending))));
    }
    if let [Some(old_scale), Some(new_scale)] = both.map(|findings| findings.steady_values.as_ref())
        && counterpart(old, old_scale.unit, new) == Some(new_scale.unit)
    {
        let unit = old.piece_name(old_scale.unit);
        for &(kind, old_value) in old_scale.values.iter().filter(|value| value.0 != old_scale.unit)
        {
            let name = old.piece_name(kind);
            let namesake = new_scale.values.iter().find(|value| new.piece_name(value.0) == name);
            let label = format!("value: {name}, with the {unit} as 1");
            figures.extend(namesake.map(|&(_, new_value)| (label, Pieces, [old_value, new_value])));
        }
    }
    for (old, new) in old.imbalances.iter().zip(&new.imbalances) {
        figures.push((format!("score of {}", old.name), Share, [old.score, new.score]));
    }
    figures
}

/// The piece of `other` that has the name and the moves of `kind`.
fn counterpart(findings: &Findings, kind: Kind, other: &Findings) -> Option<Kind> {
    let (piece, variant) = (findings.compiled.variant().piece(kind), other.compiled.variant());
    let is_same = |&kind: &Kind| {
        variant.piece(kind).name == piece.name && variant.piece(kind).betza == piece.betza
    };
    variant.kinds().find(is_same)
}

/// The unit for the steady values of `findings`: the piece whose weight is known most closely in
/// all the variants, or if they share none, in its own.
pub fn steady_unit(findings: &Findings, all: &[Findings]) -> Option<Kind> {
    let steadiest = |among: &[Findings]| {
        let least_z_score = |kind| {
            let of =
                |other: &Findings| other.fit.as_ref()?.z_score(counterpart(findings, kind, other)?);
            let least =
                among.iter().try_fold(f64::INFINITY, |least, other| Some(least.min(of(other)?)));
            Some((kind, least?))
        };
        let kinds = findings.fit.as_ref()?.kinds().filter_map(least_z_score);
        kinds.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(kind, _)| kind)
    };
    steadiest(all).or_else(|| steadiest(std::slice::from_ref(findings)))
}
