//! A reload equals a clean build.

use crate::support::{Session, facts};
use consumer_reload::{content, v1, v2, v3, versions};

#[test]
fn from_any_version_to_any_other() {
    let mut session = Session::new();
    let built = [facts!(content), facts!(v1), facts!(v2), facts!(v3)];
    let fingerprints = [content::FINGERPRINT, v1::FINGERPRINT, v2::FINGERPRINT, v3::FINGERPRINT];
    for version in [1, 0, 2, 0, 3, 1, 2, 1, 3, 2, 3, 0] {
        session.files = versions::files(version as u64);
        let changes = session.reload().unwrap().unwrap();
        assert_eq!(changes.fingerprint(), fingerprints[version]);
        assert!(changes.added::<content::prefabs::Id>().count() > 0);
        assert!(changes.removed::<content::prefabs::Id>().count() > 0);
        let reloaded = facts!(content);
        for (reloaded, built) in reloaded.iter().zip(&built[version]) {
            assert_eq!(reloaded, built);
        }
        assert_eq!(reloaded.len(), built[version].len());
    }
}

#[test]
fn after_versions_that_were_never_built() {
    let mut session = Session::new();
    for version in (10..16).chain([2]) {
        session.files = versions::files(version);
        session.reload().unwrap();
    }
    assert_eq!(facts!(content), facts!(v2));
}
