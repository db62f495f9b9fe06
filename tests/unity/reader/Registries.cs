namespace Reader
{
    // What a Unity project declares to read the two JSON registries.
    internal enum PoolCategory { Entity, Environment, Character, Resource }

    internal enum TagCategory { Functional, Visual, Physics, Performance, Semantic, Custom }

    internal enum InheritanceMode { FullReplace, PropertyOverride, MaterialOnly, Additive }

    internal sealed record PrefabRegistry(string RegistryId, string Version, Prefab[] Prefabs, Route[] Routes);

    internal sealed record Prefab(
        string PrefabId,
        PoolCategory Category,
        int TypeId,
        int VariantId,
        string AssetPath,
        string AddressableKey,
        string DisplayName,
        string[] Tags,
        string[] Labels,
        int PoolSize,
        int MaxPoolSize,
        bool PrewarmOnLoad,
        bool IsDefaultVariant,
        LayerSettings LayerSettings,
        Variant[] Variants);

    internal sealed record LayerSettings(int PhysicsLayer, uint RenderingLayerMask, bool ApplyToChildren);

    internal sealed record Variant(string PrefabId, int VariantId, string VariantName, InheritanceMode InheritanceMode, TagOverrides TagOverrides);

    internal sealed record TagOverrides(string[] AddTags, string[] RemoveTags);

    internal sealed record Route(PoolCategory Category, string RelativePath, string AddressableLabel);

    internal sealed record TagRegistry(string RegistryId, Tag[] Tags, LabelGroup[] LabelGroups);

    internal sealed record Tag(string TagName, string DisplayName, string Description, TagCategory Category, string EditorColor, string[] IncompatibleTags);

    internal sealed record LabelGroup(string GroupName, string[] IncludedTags, string AddressableLabel);
}
