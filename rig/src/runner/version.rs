//! Asking a client for its version.

use crate::error::{Error, Result};
use crate::{IsolationPolicy, Profile, TestRig};

/// The profile, with the version that its program prints for `--version`. That runs in a sandbox
/// too, since clients call home even for this.
pub(crate) fn with_installed_version(
    profile: &Profile,
    isolation: IsolationPolicy,
) -> Result<Profile> {
    let program = profile.locate()?.display().to_string();
    let words = [&[program], profile.leading_args(), &["--version".into()]].concat();
    let printed = super::runtime()?.block_on(async {
        let mut rig = TestRig::builder()
            .command(words)
            .isolation(isolation)
            .launch()
            .await?;
        Ok::<_, Error>(rig.expect_exit(0).await.ok().map(|()| rig.screen()))
    })?;
    let finder = regex::Regex::new(r"\d+\.\d+(\.\d+)?(-[\w.]*\w)?").expect("a valid regex");
    let version = printed
        .as_deref()
        .and_then(|text| finder.find(text))
        .map(|found| found.as_str().to_owned());
    Ok(profile.clone().with_version(version))
}
