//! Tells a solution's own fault from one that it has only here, where something of its judge's is missing.

use crate::{Fault, Runtime};

/// The start of the error with which `leetcode/common.cjs` refuses what it does not have.
const NOT_SUPPLIED: &str = "LeetCode supplies ";

const PYTHON_2: &str = "it seems to be Python 2, and only Python 3 is run here";
const NEWER_PYTHON: &str = "it needs a newer Python";
const NEWER_JAVASCRIPT: &str = "it needs a newer JavaScript";
const NO_LIBRARY: &str = "it needs a library that is not installed";

/// A reason, and the messages that show it.
struct Signs {
    reason: &'static str,
    /// Whether they show it only at LeetCode, which supplies names that are not imported.
    is_leetcode: bool,
    /// A message, with `{}` for any of the `names`.
    message: &'static str,
    names: &'static str,
}

const fn anywhere(reason: &'static str, message: &'static str, names: &'static str) -> Signs {
    Signs { reason, is_leetcode: false, message, names }
}

const fn at_leetcode(reason: &'static str, message: &'static str, names: &'static str) -> Signs {
    Signs { reason, is_leetcode: true, message, names }
}

/// What Python has gained since 3.8.
const NEW_IN_PYTHON: &str = "cache pairwise batched lcm bit_count Self heapify_max heappush_max \
                             heappop_max";

/// The first that fits counts.
const SIGNS: &[Signs] = &[
    anywhere(PYTHON_2, "name '{}' is not defined", "xrange raw_input unichr unicode basestring"),
    at_leetcode(PYTHON_2, "name '{}' is not defined", "long cmp maxint izip imap ifilter"),
    anywhere(
        PYTHON_2,
        "has no attribute '{}'",
        "maxint iteritems iterkeys itervalues has_key izip",
    ),
    anywhere(PYTHON_2, "No module named '{}'", "Queue sets cStringIO"),
    anywhere(PYTHON_2, "Missing parentheses in call to '{}'", "print"),
    anywhere(NEWER_PYTHON, "cannot import name '{}'", NEW_IN_PYTHON),
    anywhere(NEWER_PYTHON, "has no attribute '{}'", NEW_IN_PYTHON),
    at_leetcode(NEWER_PYTHON, "name '{}' is not defined", NEW_IN_PYTHON),
    anywhere(NEWER_PYTHON, "'{}' object is not subscriptable", "type"),
    anywhere(NEWER_PYTHON, "unsupported operand type(s) for |: '{}'", "type types.GenericAlias"),
    anywhere(
        NEWER_JAVASCRIPT,
        ".{} is not a function",
        "findLast findLastIndex toSorted toReversed toSpliced groupBy union intersection difference \
         isSubsetOf isSupersetOf",
    ),
    // The methods of iterators.
    anywhere(NEWER_JAVASCRIPT, ".{}(...).", "keys values entries"),
    anywhere(NEWER_JAVASCRIPT, "{} is not defined", "structuredClone Iterator"),
    at_leetcode(
        NO_LIBRARY,
        "name '{}' is not defined",
        "SortedList SortedSet SortedDict SortedKeyList",
    ),
    anywhere(NO_LIBRARY, "No module {} ", "named"),
    anywhere(NO_LIBRARY, "Cannot find {} ", "module"),
    // uthash, GNU's own headers, and Swift's packages.
    at_leetcode(NO_LIBRARY, "{}", "UT_hash_handle uthash.h"),
    anywhere(NO_LIBRARY, "'ext/{}", "pb_ds rope"),
    at_leetcode(NO_LIBRARY, "no such module '{}'", "Collections DequeModule HeapModule Algorithms"),
    at_leetcode(NO_LIBRARY, "'{}' in scope", "Deque Heap OrderedSet"),
];

/// How Windows ends a process whose stack is full.
pub(crate) const WINDOWS_STACK_OVERFLOW: &str = "a stack overflow";

/// Why the `errors` of a compiler or of a run would not be those at the judge, if they show that.
fn in_errors<'a>(site: &str, errors: &'a str) -> Option<&'a str> {
    let is_shown = |signs: &&Signs| {
        let mut messages =
            signs.names.split_whitespace().map(|name| signs.message.replace("{}", name));
        (site == "leetcode" || !signs.is_leetcode) && messages.any(|text| errors.contains(&text))
    };
    let refusal = errors.rfind(NOT_SUPPLIED).and_then(|at| errors[at..].lines().next());
    refusal.or_else(|| Some(SIGNS.iter().find(is_shown)?.reason))
}

/// The same for the `errors` from compiling this `source`.
pub(crate) fn in_compiling<'a>(site: &str, source: &str, errors: &'a str) -> Option<&'a str> {
    // Python 2 also took tuples as parameters, `<>`, and tabs among spaces.
    let is_python_2 = site == "leetcode" && has_python_2_template(source);
    in_errors(site, errors).or(is_python_2.then_some(PYTHON_2))
}

/// The same for a fault of this `source`, with all the `errors` of its run.
pub(crate) fn in_fault<'a>(
    site: &str,
    runtime: Runtime,
    source: &str,
    fault: &Fault,
    errors: &'a str,
) -> Option<&'a str> {
    if site == "leetcode" && source.contains("user.out") {
        return Some("it writes `user.out`, in place of LeetCode's own program");
    }
    let is_python_2 = site == "leetcode" && has_python_2_template(source);
    match fault {
        Fault::Crash { cause, .. }
            if runtime == Runtime::CPython && cause == WINDOWS_STACK_OVERFLOW =>
        {
            Some("Python has a smaller stack on Windows than at the judge")
        }
        // In Python 2, `/` gives a whole number, `map` and `range` give lists, and `None` has an order.
        Fault::Crash { .. } if is_python_2 && changed_since_python_2(errors) => Some(PYTHON_2),
        Fault::Crash { .. } => in_errors(site, errors),
        _ => (is_python_2 && divides(source)).then_some(PYTHON_2),
    }
}

/// LeetCode's language "Python" is 2.7. Its template differs from that of "Python3".
fn has_python_2_template(source: &str) -> bool {
    let marks = ["class Solution(object)", ":rtype:"];
    marks.iter().any(|mark| source.contains(mark)) && !source.contains(") ->")
}

fn changed_since_python_2(errors: &str) -> bool {
    const TYPES: &str = "float 'map' 'filter' 'zip' 'range' 'dict_ 'cmp'";
    let error = errors.trim_end().lines().last().unwrap_or_default();
    error.contains("not supported between") || TYPES.split(' ').any(|name| error.contains(name))
}

/// Whether Python code has a `/` that is not part of `//`.
fn divides(source: &str) -> bool {
    let code = source.lines().filter_map(|line| line.split('#').next());
    code.flat_map(|line| line.split("//")).any(|part| part.contains('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_judge_has_is_an_excuse() {
        let undefined = |name: &str| format!("NameError: name '{name}' is not defined");
        assert_eq!(in_errors("boj", &undefined("xrange")), Some(PYTHON_2));
        assert_eq!(in_errors("leetcode", &undefined("pairwise")), Some(NEWER_PYTHON));
        assert_eq!(in_errors("boj", &undefined("pairwise")), None);
        assert_eq!(in_errors("leetcode", &undefined("visted")), None);
        assert_eq!(
            in_errors("boj", "TypeError: a.toSorted is not a function"),
            Some(NEWER_JAVASCRIPT)
        );
        assert_eq!(in_errors("boj", "TypeError: a.psuh is not a function"), None);
    }

    #[test]
    fn a_wrong_answer_in_python_2s_template_is_excused_only_by_a_division() {
        let reason = |code: &str| {
            let (source, given) = (format!("class Solution(object):\n{code}"), String::new());
            in_fault("leetcode", Runtime::CPython, &source, &Fault::WrongAnswer { given }, "")
        };
        assert_eq!(reason("row = cell / n"), Some(PYTHON_2));
        assert_eq!(reason("row = cell // n  # up/down"), None);
        assert_eq!(reason("def f(self) -> int: return 1 / 2"), None);
    }
}
