use super::Bakery;
use crate::support::{project, world};
use oracle_runtime::{LodBudget, LodLevel, LodProfile};
use pool_oracle::content::prefabs;
use serde_json::{Value, json};

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let folder = project(&[("content/prefabs/a.yaml", "{}")]);
    let bakery = Bakery::start(&folder);
    let own = format!("Host: {}", bakery.host);
    assert!(bakery.host.starts_with("127.0.0.1:"));
    assert_eq!(bakery.send("GET /", &format!("{own}\r\nOrigin: http://{}", bakery.host), "").0, 200);
    let origins =
        ["null", "http://example.test", "http://127.0.0.1:1"].map(|origin| format!("{own}\r\nOrigin: {origin}"));
    for headers in origins.into_iter().chain([own.replace("127.0.0.1", "example.test")]) {
        assert_eq!(
            ["GET /", "POST /api/undo"].map(|request| bakery.send(request, &headers, "").0),
            [403; 2],
            "{headers}"
        );
    }
}

#[test]
fn only_content_and_thumbnails_among_the_assets_are_served() {
    let folder = project(&[
        ("oracle.toml", "assets = 'art'"),
        ("art/in.svg", "<svg/>"),
        ("out.svg", "<svg/>"),
        ("content/prefabs/all.yaml", "[{ id: in, thumbnail: in.svg }, { id: out, thumbnail: ../out.svg }]"),
    ]);
    let bakery = Bakery::start(&folder);
    assert_eq!(bakery.call("GET /api/thumbnail?id=in", ""), (200, "<svg/>".to_owned()));
    for path in ["/api/thumbnail?id=out", "/api/source?file=oracle.toml", "/../oracle.toml"] {
        assert_eq!(bakery.call(&format!("GET {path}"), "").0, 404, "{path}");
    }
}

#[test]
fn plans_are_what_the_game_expands() {
    let bakery = Bakery::start(world());
    for (prefab, seed) in [prefabs::SHIP, prefabs::ENV_ROCK_MOSSY_V0]
        .into_iter()
        .flat_map(|prefab| (0..12).map(move |seed| (prefab, u64::MAX - seed)))
    {
        let (conditions, asked): (&[&str], _) =
            if seed % 2 == 0 { (&["shaded"], "[%22shaded%22]") } else { (&[], "[]") };
        let mut expected = Vec::new();
        prefab.expand(seed, conditions, |part| expected.push((part.prefab.as_str(), part.parent, part.transform)));
        let plan = bakery.get(&format!("plan?id={}&seed={seed}&conditions={asked}", prefab.as_str()));
        let parts = plan["parts"].as_array().unwrap().iter().map(|part| {
            let (position, rotation, scale) =
                serde_json::from_value(json!([part["position"], part["rotation"], part["scale"]])).unwrap();
            let parent = part["parent"].as_u64().map(|parent| parent as usize);
            (part["prefab"].as_str().unwrap(), parent, oracle_runtime::Transform { position, rotation, scale })
        });
        assert_eq!(parts.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn bands_are_the_levels_that_the_game_draws() {
    let bakery = Bakery::start(world());
    for memory in [0.0, 0.9] {
        let groups: Vec<Value> = serde_json::from_value(bakery.get(&format!("lods?memory={memory}"))).unwrap();
        assert!(groups.len() > 4);
        for (group, (place, profile)) in
            groups.iter().flat_map(|group| [(group, (0, LodProfile::Standard)), (group, (1, LodProfile::WebGl))])
        {
            let lod = prefabs::find(group["prefabs"][0].as_str().unwrap()).unwrap().get().lod_for(profile).unwrap();
            let bands: Vec<(String, f32)> = serde_json::from_value(group["profiles"][place]["bands"].clone()).unwrap();
            for distance in (0..700).map(|halves| halves as f32 / 2.0) {
                let drawn = match lod.level_at(distance, None, LodBudget::for_memory_pressure(memory)) {
                    LodLevel::Mesh(level) => format!("LOD {level}"),
                    other => format!("{other:?}"),
                };
                assert_eq!(bands.iter().rfind(|(_, start)| *start <= distance).unwrap().0, drawn);
            }
        }
    }
}

#[test]
fn origins_name_the_files_that_show_names() {
    let (bakery, compilation) = (Bakery::start(world()), oracle_core::Project::new(world()).compile());
    let mut compared = 0;
    for table in ["prefabs", "items", "tags"] {
        for record in compilation.model().unwrap().table(table).unwrap().records() {
            let detail = bakery.record(&format!("{table}/{}", record.id()));
            for origin in record.origins() {
                let mut shown = &detail["value"];
                for step in origin.path().split(['.', '[']) {
                    shown = match step.strip_suffix(']') {
                        Some(position) => &shown["items"][position.parse::<usize>().unwrap()],
                        None => &shown["fields"][step],
                    };
                }
                if !shown.is_null() {
                    let file = origin.location().map(|location| location.file());
                    assert_eq!(shown["origin"]["file"].as_str(), file, "{record:?} {}", origin.path());
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 1000);
}
