//! Asking a client for its version.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::error::{ErrorKind, OrSetup, Result};
use crate::profile::Version;
use crate::{IsolationPolicy, Profile, Run, TestRig};

/// A program that does not know the option may start as usual. Most end then, since their input is empty.
const LONGEST_ANSWER: Duration = Duration::from_secs(30);

/// The profile, with the version that its program prints for `--version`, and the keys for that.
pub(crate) fn with_installed_version(
    profile: &Profile,
    isolation: IsolationPolicy,
) -> Result<Profile> {
    let version = ask_once(profile, Some(isolation))?;
    let text = version.as_ref().map(Version::to_string);
    Ok(profile.clone().fitted_to(version).with_version(text))
}

/// The profile, with the keys for its program's version. A program is asked only if they depend on that.
pub(crate) fn fitted(profile: Profile, isolation: Option<IsolationPolicy>) -> Profile {
    if !profile.needs_fitting() {
        return profile;
    }
    let version = running_version(&profile, isolation);
    profile.fitted_to(version)
}

/// If the program cannot be started, its launch will say why.
pub(crate) fn running_version(
    profile: &Profile,
    isolation: Option<IsolationPolicy>,
) -> Option<Version> {
    (profile.evident_version()).or_else(|| ask_once(profile, isolation).ok()?)
}

type Answer = Result<Option<Version>>;

fn ask_once(profile: &Profile, isolation: Option<IsolationPolicy>) -> Answer {
    static ANSWERS: Mutex<BTreeMap<Vec<String>, Arc<OnceLock<Answer>>>> =
        Mutex::new(BTreeMap::new());
    let program = profile.locate()?.display().to_string();
    let words = [&[program], profile.leading_args(), &["--version".into()]].concat();
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    let answer = Arc::clone(answers.entry(words.clone()).or_default());
    drop(answers);
    // The caller's thread may have a runtime already.
    let on_a_thread = || {
        let asking = std::thread::spawn(move || ask(words, isolation));
        asking.join().expect("no panic")
    };
    answer.get_or_init(on_a_thread).clone()
}

/// It runs in a sandbox, since clients call home even for this.
fn ask(words: Vec<String>, isolation: Option<IsolationPolicy>) -> Answer {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().or_setup("start a runtime")?;
    let printed = runtime.block_on(async {
        let mut builder = TestRig::builder().command(&words);
        if let Some(policy) = isolation {
            builder = builder.isolation(policy);
        }
        let mut rig = builder.prepare().await?;
        match rig.run(Run::new(words).wait(LONGEST_ANSWER)).await {
            Err(error) if error.kind() != ErrorKind::Failed => Err(error),
            _ => Ok(rig.client.output_of_success()),
        }
    })?;
    let finder = regex::Regex::new(r"\d+\.\d+(\.\d+)?(-[\w.]*\w)?").expect("a valid regex");
    let found = printed.as_deref().and_then(|text| finder.find(text));
    Ok(found.and_then(|it| it.as_str().parse().ok()))
}
