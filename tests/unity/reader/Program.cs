using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Reader
{
    /// <summary>Reads Unity exports, whose constants are compiled in, each in the namespace that its folder is named after.</summary>
    internal static class Program
    {
        private static readonly JsonSerializerOptions Options = new(JsonSerializerDefaults.Web)
        {
            Converters = { new JsonStringEnumConverter() },
        };

        private static void Main(string[] folders)
        {
            foreach (string folder in folders)
            {
                CheckRegistries(folder);
                CheckConstants(folder);
                Console.WriteLine($"{Path.GetFileName(folder)}: the constants, the JSON and the protobuf agree");
            }
            CheckNames(folders.Single(folder => Path.GetFileName(folder) == nameof(World)));
        }

        /// <summary>Code as a game would write it.</summary>
        private static void CheckNames(string folder)
        {
            Prefab knight = Read<PrefabRegistry>(folder, "prefab-registry.json").Prefabs.Single(one => one.PrefabId == World.Prefabs.CHAR_KNIGHT_V0);
            Expect(knight.Category, PoolCategory.Character);
            Expect(knight.LayerSettings.PhysicsLayer, World.Layers.Physics.PLAYER);
            Expect(knight.Variants[0].InheritanceMode, InheritanceMode.MaterialOnly);
            Expect(knight.Variants[0].TagOverrides.AddTags, new[] { World.Tags.ARMORED });
            Expect(World.Layers.CollisionPresets.TRIGGERS[World.Layers.Physics.PLAYER], 1 << World.Layers.Physics.TRIGGER);
            Expect(Read<JsonNode>(folder, "content-data.json")["tables"]?["items"]?[World.Items.IRON_SWORD]?["number"], World.Items.Keys.IRON_SWORD);
        }

        private static void CheckRegistries(string folder)
        {
            var registry = Read<PrefabRegistry>(folder, "prefab-registry.json");
            var binary = new WireMessage(File.ReadAllBytes(Path.Join(folder, "registry.binpb")));
            Expect(binary.Text(2), registry.RegistryId);
            Expect(binary.Messages(6).Select(route => new Route((PoolCategory)route.Number(1), route.Text(2), route.Text(3))), registry.Routes);

            var byId = binary.Messages(7).ToDictionary(prefab => prefab.Text(1));
            Expect(byId.Count, registry.Prefabs.Sum(prefab => 1 + prefab.Variants.Length));
            foreach (Prefab prefab in registry.Prefabs)
            {
                WireMessage wire = byId[prefab.PrefabId];
                Expect(prefab, prefab with
                {
                    DisplayName = wire.Text(2),
                    Category = (PoolCategory)wire.Number(4),
                    TypeId = (int)wire.Number(5),
                    VariantId = (int)wire.Number(6),
                    IsDefaultVariant = wire.Number(7) == 1,
                    AssetPath = wire.Text(9),
                    AddressableKey = wire.Text(10),
                    PoolSize = (int)wire.Number(11),
                    MaxPoolSize = (int)wire.Number(12),
                    PrewarmOnLoad = wire.Number(13) == 1,
                    Tags = wire.Texts(14).ToArray(),
                    Labels = wire.Texts(15).ToArray(),
                });
                Expect(prefab.Variants.Select(variant => byId[variant.PrefabId].Number(6)), prefab.Variants.Select(variant => variant.VariantId));
            }

            var tags = new WireMessage(File.ReadAllBytes(Path.Join(folder, "tags.binpb"))).Messages(2);
            Expect(
                tags.Select(tag => Enumerable.Range(1, 5).Select(tag.Text)),
                Read<TagRegistry>(folder, "tag-registry.json").Tags.Select(tag =>
                    new[] { tag.TagName, tag.DisplayName, tag.Description, tag.Category.ToString(), tag.EditorColor.TrimStart('#') }));
        }

        /// <summary>Each table has a class whose constants are exactly its ids, however those had to be escaped.</summary>
        private static void CheckConstants(string folder)
        {
            var content = Read<JsonObject>(folder, "content-data.json");
            var classes = typeof(Program).Assembly.GetTypes().Where(type => type.Namespace == Path.GetFileName(folder) && !type.IsNested);
            var constants = classes.Select(type => Sorted(type.GetFields().Select(field => (string)field.GetValue(null)!))).ToList();
            var tables = content["tables"]!.AsObject().Select(table => table.Value).Concat(new[] { content["prefabs"], content["tags"], content["spawnTables"], content["maps"] });
            var ids = tables.Select(table => Sorted(table!.AsObject().Select(record => record.Key).Where(id => !id.Contains('@'))));
            foreach (string wanted in ids.Append(Sorted(new[] { (string)content["fingerprint"]! })))
            {
                Expect(constants.Remove(wanted) ? wanted : "no such class", wanted);
            }
        }

        private static string Sorted(IEnumerable<string> texts) => JsonSerializer.Serialize(texts.Order(StringComparer.Ordinal));

        private static T Read<T>(string folder, string name) =>
            JsonSerializer.Deserialize<T>(File.ReadAllBytes(Path.Join(folder, name)), Options) ?? throw new InvalidDataException($"{name} is null");

        private static void Expect(object? found, object wanted)
        {
            var (foundText, wantedText) = (JsonSerializer.Serialize(found), JsonSerializer.Serialize(wanted));
            if (foundText != wantedText)
            {
                throw new InvalidDataException($"found {foundText}, but wanted {wantedText}");
            }
        }
    }
}
