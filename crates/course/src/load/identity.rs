//! Keeping a question's history when it has no written id, or gets one later.
//!
//! Such a question is recognised by its heading or its body, so either may change, but not both at once.

use std::collections::{HashMap, HashSet, VecDeque};

use uuid::Uuid;

use super::Memory;
use crate::question::written::Draft;

/// A question that has at some time gone without a written id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub history: String,
    /// The id that was written in later.
    pub written_id: Option<String>,
    pub page: String,
    pub heading: Uuid,
    pub body: Uuid,
}

pub struct Sighting<'a> {
    pub page: String,
    pub name: &'a str,
    pub draft: &'a Draft,
}

/// Which of the page, the heading and the body must be the same, from the surest match to the loosest.
const MATCHES: [[bool; 3]; 4] = [[true, true, true], [false, true, true], [true, false, true], [true, true, false]];

/// The history of each sighting. The memory is brought up to date.
pub fn recognise(sightings: &[Sighting<'_>], Memory { identities: known, own_ids, .. }: &mut Memory) -> Vec<String> {
    let by_written_id: HashMap<&str, usize> = known
        .iter()
        .enumerate()
        .filter_map(|(index, identity)| Some((identity.written_id.as_deref()?, index)))
        .collect();
    let mut found: Vec<Option<usize>> =
        sightings.iter().map(|sighting| by_written_id.get(sighting.draft.written_id.as_deref()?).copied()).collect();
    let mut claimed: HashSet<usize> = found.iter().flatten().copied().collect();
    for [same_page, same_heading, same_body] in MATCHES {
        let mark = |page: &str, heading: Uuid, body: Uuid| {
            (same_page.then(|| page.to_owned()), same_heading.then_some(heading), same_body.then_some(body))
        };
        let mut candidates: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, identity) in known
            .iter()
            .enumerate()
            .filter(|(index, identity)| identity.written_id.is_none() && !claimed.contains(index))
        {
            candidates.entry(mark(&identity.page, identity.heading, identity.body)).or_default().push_back(index);
        }
        for (sighting, found) in sightings.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            // A new id may have been written into a known question, which then has the same body. An id with a history
            // of its own must never take over that of a copy.
            if sighting.draft.written_id.as_ref().is_none_or(|id| same_body && !own_ids.contains(id)) {
                *found = candidates
                    .get_mut(&mark(&sighting.page, sighting.draft.heading_hash, sighting.draft.body_hash))
                    .and_then(VecDeque::pop_front);
                claimed.extend(*found);
            }
        }
    }

    let mut taken: HashSet<String> = known.iter().map(|identity| identity.history.clone()).collect();
    let record = |(sighting, found): (&Sighting<'_>, Option<usize>)| {
        let Sighting { page, name, draft } = sighting;
        let history = match (found, &draft.written_id) {
            (Some(index), _) => known[index].history.clone(),
            (None, Some(id)) => {
                own_ids.insert(id.clone());
                return id.clone();
            }
            // The name may be the history of a question that has since been reworded.
            (None, None) => (0..)
                .map(|marks| format!("{name}{}", "~".repeat(marks)))
                .find(|history| taken.insert(history.clone()))
                .unwrap_or_default(),
        };
        let identity = Identity {
            history: history.clone(),
            written_id: draft.written_id.clone(),
            page: page.clone(),
            heading: draft.heading_hash,
            body: draft.body_hash,
        };
        match found {
            Some(index) => known[index] = identity,
            None => known.push(identity),
        }
        history
    };
    sightings.iter().zip(found).map(record).collect()
}
