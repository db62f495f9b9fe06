"""Decodes a Unity export's .binpb files with Google's protobuf, and compares them with its JSON.

Usage: check_protobuf.py PROJECT EXPORT
"""

import json
import struct
import sys
import tomllib
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory, unknown_fields
from google.protobuf.message import Message

Json = dict[str, Any]


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        sys.exit(f"{what}\n  found:  {found!r}\n  wanted: {wanted!r}")


def single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


class Export:
    """The files of one export, read through nothing but its own descriptors."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unread = {file.name for file in folder.glob("*.binpb")}
        self.content: Json = json.loads((folder / "content-data.json").read_bytes())
        self.pool = descriptor_pool.DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(self.take("descriptors.binpb")).file:
            self.pool.Add(file)

    def take(self, name: str) -> bytes:
        self.unread.remove(name)
        return (self.folder / name).read_bytes()

    def new(self, message: str) -> Any:
        return message_factory.GetMessageClass(self.pool.FindMessageTypeByName(message))()

    def decode(self, name: str, message: str) -> Any:
        decoded = self.new(message)
        decoded.ParseFromString(self.take(name))
        expect(len(unknown_fields.UnknownFieldSet(decoded)), 0, f"{name}: unknown fields")
        return decoded

    def compare(self, table: str, decoded: dict[str, Message], records: Json) -> None:
        expect(list(decoded), list(records), f"{table}: ids")
        for name, record in records.items():
            # Strict: an unknown key, a wrong type or an unknown enum value raises.
            parsed = json_format.Parse(json.dumps(record), self.new(decoded[name].DESCRIPTOR.full_name))
            expect(decoded[name], parsed, f"{table}/{name}")


def beside_ids(rows: Any) -> dict[str, Message]:
    return dict(zip(rows.ids, rows.records, strict=True))


def check_table(export: Export, table: str, config: Json) -> None:
    records = export.content["tables"][table]
    file = f"{table}.table.binpb" if table in ("registry", "descriptors") else f"{table}.binpb"
    if "registry" not in config:
        decoded = beside_ids(export.decode(file, f"oracle.tables.{table.title().replace('_', '')}"))
    else:
        [(field, held)] = export.decode(file, config["registry"]).ListFields()
        is_map = field.message_type.GetOptions().map_entry
        decoded = dict(sorted(held.items())) if is_map else dict(zip(records, held, strict=True))
    export.compare(table, decoded, records)


def category_name(message: Any) -> str:
    return str(message.DESCRIPTOR.fields_by_name["category"].enum_type.values_by_number[message.category].name)


def check_prefab(decoded: Any, prefab: Json) -> None:
    what = f"prefabs/{decoded.prefab_id}"
    for field in decoded.DESCRIPTOR.fields:
        if field.name not in ("prefab_id", "category", "uncategorized", "lod_settings"):
            key = "assetPath" if field.name == "prefab_path" else field.json_name
            expect(getattr(decoded, field.name), prefab[key], f"{what}: {key}")
    expect(None if decoded.uncategorized else category_name(decoded), prefab.get("category"), f"{what}: category")
    expect(decoded.HasField("lod_settings"), "lod" in prefab, f"{what}: lod")
    if lod := prefab.get("lod"):
        settings = decoded.lod_settings
        expect([settings.mode, settings.crossfade, settings.impostor], [1, lod["useCrossFade"], lod["impostor"]], f"{what}: lod")
        numbers = [*lod["distances"], lod["cull"], lod["crossFadeDuration"]]
        expect([*settings.distances, settings.cull_distance, settings.crossfade_duration], list(map(single, numbers)), f"{what}: lod")


def check_registries(export: Export) -> None:
    decoded, own = export.decode("registry.binpb", "oracle.export.PrefabRegistry"), export.content["registry"]
    heading = [decoded.version, decoded.registry_id, decoded.display_name, decoded.description, decoded.base_path]
    expect(heading, [1, own["registryId"], own["displayName"], own["description"], own["basePath"]], "registry")
    routes = [[category_name(route), route.sub_path, route.addressable_label] for route in decoded.route_mappings]
    expect(routes, [[route["category"], route["relativePath"], route["addressableLabel"]] for route in own["routes"]], "routes")
    expect([prefab.prefab_id for prefab in decoded.prefabs], list(export.content["prefabs"]), "prefabs: ids")
    for prefab in decoded.prefabs:
        check_prefab(prefab, export.content["prefabs"][prefab.prefab_id])

    tags = export.decode("tags.binpb", "oracle.export.TagRegistry").tags
    expect(
        [[tag.tag_name, tag.display_name, tag.description, tag.category, tag.color_hex] for tag in tags],
        [[name, tag["displayName"], tag["description"], tag["category"], tag["editorColor"][1:]] for name, tag in export.content["tags"].items()],
        "tags",
    )


def main(project: Path, folder: Path) -> None:
    export = Export(folder)
    config = tomllib.loads((project / "oracle.toml").read_text(encoding="utf-8"))
    check_registries(export)
    export.compare("spawn_tables", beside_ids(export.decode("spawn_tables.binpb", "oracle.export.SpawnTables")), export.content["spawnTables"])
    export.compare("maps", beside_ids(export.decode("maps.binpb", "oracle.export.Maps")), export.content["maps"])
    for table in export.content["tables"]:
        check_table(export, table, config["tables"][table])
    expect(export.unread, set(), "files that nothing decoded")
    tables = [*export.content["tables"].values(), *(export.content[key] for key in ("prefabs", "tags", "spawnTables", "maps"))]
    print(f"{folder.name}: protobuf and JSON agree on {sum(map(len, tables))} records")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
