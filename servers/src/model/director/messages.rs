//! Why a script cannot go on.

use crate::model::turn::Call;
use crate::model::{Request, RequestKind, excerpt};

const MOST_NAMES_SHOWN: usize = 40;

pub(super) fn exhausted(turns: usize, request: &Request) -> String {
    let brought = match (
        request.new_tool_results.last(),
        request.new_user_texts.last(),
    ) {
        _ if request.kind == RequestKind::Retry => {
            "is a retry (`repeat: true` gives an error to every retry)".into()
        }
        (Some(result), _) => format!("brings the tool result {}", excerpt(&result.text)),
        _ if !request.stray_tool_results.is_empty() => {
            "brings a result that answers no call".into()
        }
        (_, Some(text)) => format!("brings the user text {}", excerpt(text)),
        _ => "brings nothing new".into(),
    };
    format!(
        "the model's script has no turn left (it had {turns}) for request {}, which {brought}",
        request.id
    )
}

pub(super) fn not_offered(turn: usize, call: &Call, request: &Request) -> String {
    let mut names = request.offered_names();
    // The likeliest names first, since the list may be cut.
    let server = call.server.as_deref().unwrap_or(&call.tool);
    names.sort_by_key(|name| (!name.contains(server), !name.contains(&call.tool)));
    if names.len() > MOST_NAMES_SHOWN {
        let more = names.split_off(MOST_NAMES_SHOWN).len();
        names.push(format!("and {more} more"));
    }
    let offered = if names.is_empty() {
        "no tools".into()
    } else {
        names.join(", ")
    };
    format!(
        "model turn {} calls {call}, which the client does not offer; it offers {offered}",
        turn + 1
    )
}
