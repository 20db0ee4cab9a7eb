//! The factories of window definitions.

use super::removed::no_such_method;
use crate::dsl::{JoinWindows, Millis, Windows};
use crate::java::calls::Invocation;
use crate::java::value::Value;
use crate::{Refusal, Result};

pub fn make<'t>(class: &str, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
    const DAY: i64 = 86_400_000;
    let length = call.arguments.first().and_then(Value::millis);
    let grace: Millis = call.arguments.get(1).map_or(Some(0), Value::millis);
    let join = |grace: Millis, waits_for_close: bool| {
        JoinWindows { before: length, after: length, grace, waits_for_close }.validated()
    };
    Ok(Some(match (class, call.method) {
        ("TimeWindows", "ofSizeWithNoGrace" | "ofSizeAndGrace") => Value::Windows(Windows::time(length, grace)?),
        ("SlidingWindows", "ofTimeDifferenceWithNoGrace" | "ofTimeDifferenceAndGrace") => {
            Value::Windows(Windows::sliding(length, grace)?)
        }
        ("SessionWindows", "ofInactivityGapWithNoGrace" | "ofInactivityGapAndGrace") => {
            Value::Windows(Windows::session(length, grace)?)
        }
        ("UnlimitedWindows", "of") => Value::Windows(Windows::Unlimited),
        ("JoinWindows", "ofTimeDifferenceWithNoGrace" | "ofTimeDifferenceAndGrace") => {
            Value::JoinWindows(join(grace, true)?)
        }
        ("JoinWindows", "of") => {
            Value::JoinWindows(join(length.map(|length| DAY.saturating_sub(length.saturating_mul(2)).max(0)), false)?)
        }
        ("TimeWindows" | "SlidingWindows" | "SessionWindows" | "JoinWindows", method) => {
            return Err(no_such_method(class, method));
        }
        _ => return Ok(None),
    }))
}

pub fn refine<'t>(receiver: &Value<'t>, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
    let millis = call.arguments.first().and_then(Value::millis);
    Ok(Some(match (receiver, call.method) {
        (Value::Windows(windows @ Windows::Time { .. }), "advanceBy") => Value::Windows(windows.advance_by(millis)?),
        (Value::Windows(Windows::Unlimited), "startOn") => receiver.clone(),
        (Value::Windows(Windows::Session { .. }), "grace") => return Err(no_such_method("SessionWindows", "grace")),
        (Value::Windows(_), "grace") => return Err(no_such_method("TimeWindows", "grace")),
        (Value::JoinWindows(windows), "before") => {
            Value::JoinWindows(JoinWindows { before: millis, ..*windows }.validated()?)
        }
        (Value::JoinWindows(windows), "after") => {
            Value::JoinWindows(JoinWindows { after: millis, ..*windows }.validated()?)
        }
        (Value::JoinWindows(JoinWindows { waits_for_close: true, .. }), "grace") => {
            let message = "Cannot call grace() after setting grace value via ofTimeDifferenceAndGrace or ofTimeDifferenceWithNoGrace.";
            return Err(Refusal::throws("IllegalStateException", message));
        }
        (Value::JoinWindows(windows), "grace") => {
            Value::JoinWindows(JoinWindows { grace: millis, ..*windows }.validated()?)
        }
        _ => return Ok(None),
    }))
}
