//! Compares a save of an earlier release with the same save as it is written now.

use serde_json::Value;

/// Every value of the old text is in the new one, which may have more keys.
pub fn assert_whole(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| assert_whole(member, &new[key], &format!("{path}.{key}")));
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), new.as_array().map(Vec::len), "{path}");
            items.iter().enumerate().for_each(|(at, item)| assert_whole(item, &new[at], &format!("{path}[{at}]")));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}
