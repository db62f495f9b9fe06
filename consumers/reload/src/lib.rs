//! A game that was built from version 0 of a project, and clean builds of the other versions.

pub mod components;
pub mod later;
pub mod later_components;
pub mod versions;

/// Version 0, which is reloaded.
pub mod content {
    include!(concat!(env!("OUT_DIR"), "/v0/content.rs"));
}

/// Version 1.
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/v1/content.rs"));
}

/// Version 2.
pub mod v2 {
    include!(concat!(env!("OUT_DIR"), "/v2/content.rs"));
}

/// Version 3.
pub mod v3 {
    include!(concat!(env!("OUT_DIR"), "/v3/content.rs"));
}

/// Version 0 with the overlay of seed 1.
pub mod o1 {
    include!(concat!(env!("OUT_DIR"), "/o1/content.rs"));
}

/// Version 0 with the overlay of seed 2.
pub mod o2 {
    include!(concat!(env!("OUT_DIR"), "/o2/content.rs"));
}

/// Version 0 with the overlay of seed 3.
pub mod o3 {
    include!(concat!(env!("OUT_DIR"), "/o3/content.rs"));
}

/// The project of [`later`], after its update.
pub mod updated {
    include!(concat!(env!("OUT_DIR"), "/updated/content.rs"));
}
