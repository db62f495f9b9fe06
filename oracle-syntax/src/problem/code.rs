//! The kinds of problem, and how serious each is.

use std::fmt;

/// How serious a diagnostic is. Only errors stop a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The content is wrong.
    Error,
    /// The tables are sound, but probably not what was meant.
    Warning,
    /// Worth knowing.
    Info,
}

impl Severity {
    /// `error`, `warning` or `info`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

macro_rules! codes {
    (fixed: $($fixed:ident $fixed_name:literal)*; lints: $($lint:ident $lint_name:literal $severity:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $($fixed,)*
            $($lint,)*
            /// A rule in oracle.toml.
            Rule(&'static str),
            /// A rule in build.rs.
            Custom(&'static str),
        }

        impl Code {
            /// Errors that cannot be turned down: the tables would not be sound.
            pub const FIXED: &[Self] = &[$(Self::$fixed),*];
            /// The rules whose severity `[lints]` may set.
            pub const LINTS: &[Self] = &[$(Self::$lint),*];

            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$fixed => $fixed_name,)*
                    $(Self::$lint => $lint_name,)*
                    Self::Rule(name) | Self::Custom(name) => name,
                }
            }

            /// `None` for a lint that is off by default.
            pub const fn default_severity(self) -> Option<Severity> {
                use Severity::{Error, Info, Warning};
                match self {
                    $(Self::$lint => $severity,)*
                    _ => Some(Error),
                }
            }
        }
    };
}

codes! {
    fixed:
    Config "config"
    Schema "schema"
    Unreadable "unreadable"
    Encoding "encoding"
    Syntax "syntax"
    MissingFrontmatter "missing-frontmatter"
    Limit "limit"
    DuplicateKey "duplicate-key"
    UnknownField "unknown-field"
    MissingField "missing-field"
    Type "type"
    Range "range"
    UnknownEnum "unknown-enum"
    DuplicateId "duplicate-id"
    NameCollision "name-collision"
    Conflict "conflict"
    DanglingRef "dangling-ref"
    DraftRef "draft-ref"
    Cycle "cycle"
    Operator "operator"
    Order "order"
    Overlay "overlay"
    Single "single"
    UnknownComponent "unknown-component"
    UnknownTag "unknown-tag"
    Layer "layer";
    lints:
    VariantMode "variant-mode" Some(Error),
    MissingAsset "missing-asset" Some(Error),
    DefaultVariant "default-variant" Some(Error),
    IncompatibleTags "incompatible-tags" Some(Error),
    RequiredComponent "required-component" Some(Error),
    LodOrder "lod-order" Some(Error),
    Placeholder "placeholder" Some(Error),
    UnclaimedFile "unclaimed-file" Some(Warning),
    NearMiss "near-miss" Some(Warning),
    StrayRow "stray-row" Some(Warning),
    StaleTranslation "stale-translation" Some(Warning),
    AmbiguousKey "ambiguous-key" Some(Warning),
    FallbackChain "fallback-chain" Some(Warning),
    MissingRoute "missing-route" Some(Warning),
    VariantPreservation "variant-preservation" Some(Warning),
    LodRequired "lod-required" Some(Warning),
    Impostor "impostor" Some(Warning),
    MissingTranslation "missing-translation" Some(Info),
    OrphanedPrefab "orphaned-prefab" Some(Info),
    ColliderConsistency "collider-consistency" Some(Info),
    ShadowLod "shadow-lod" Some(Info),
    UnreadFile "unread-file" Some(Info),
    UnreadRow "unread-row" Some(Info),
    RepeatedMerge "repeated-merge" Some(Info),
    NullArm "null-arm" Some(Info),
    SignedNumber "signed-number" Some(Info),
    ComponentReset "component-reset" Some(Info),
    TiledType "tiled-type" Some(Info),
    PageExpression "page-expression" Some(Info),
    AddressableName "addressable-name" Some(Info),
    ProtobufDepth "protobuf-depth" Some(Info),
    DefaultIgnored "default-ignored" Some(Info),
    Naming "naming" None,
}
