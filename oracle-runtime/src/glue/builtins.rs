//! Joins the generated views of the built-in kinds to the runtime's algorithms.

/// Implements `Content`, and the views' methods that are more than a field. It expands at the
/// root of the generated code.
#[doc(hidden)]
#[macro_export]
macro_rules! __builtins {
    () => {
        impl $crate::Content for Content {
            type Prefab = prefabs::Id;
            type Tag = tags::Id;
            type SpawnTable = spawn_tables::Id;
            type Map = maps::Id;
            type Category = prefabs::Category;
            type Placement = types::oracle::Placement;
            type Attachment = types::oracle::Attachment;
            type Entry = types::oracle::SpawnEntry;

            const FINGERPRINT: u64 = FINGERPRINT;
            const PHYSICS_COMPONENTS: &'static [u32] = Self::PHYSICS;

            #[inline(always)]
            fn prefab(id: prefabs::Id) -> $crate::__private::PrefabFacts<Self> {
                let prefab = id.get();
                $crate::__private::PrefabFacts {
                    pool_size: prefab.pool_size(),
                    max_pool_size: prefab.max_pool_size(),
                    prewarm_on_load: prefab.prewarm_on_load(),
                    pooled: prefab.pooled(),
                    tags: prefab.tags(),
                    fallback: prefab.fallback(),
                    components: prefab.components(),
                    attachments: prefab.attachments(),
                }
            }

            #[inline]
            fn variant(id: prefabs::Id, variant: i32) -> ::core::option::Option<prefabs::Id> {
                id.get().variant(variant)
            }

            #[inline]
            fn can_become(from: prefabs::Id, to: prefabs::Id) -> bool {
                from.get().can_become(to.get())
            }

            #[inline]
            fn placements(map: maps::Id) -> $crate::List<Self::Placement> {
                map.get().placements()
            }

            #[inline]
            fn attachment(view: Self::Attachment) -> $crate::__private::AttachmentFacts<Self> {
                let (position, degrees, scale) = (view.local_position(), view.local_rotation(), view.local_scale());
                $crate::__private::AttachmentFacts {
                    prefab: view.attachment_prefab_id(),
                    point: view.attach_point_name(),
                    position: [position.x(), position.y(), position.z()],
                    degrees: [degrees.x(), degrees.y(), degrees.z()],
                    scale: [scale.x(), scale.y(), scale.z()],
                    random_rotation_y: view.random_rotation_y(),
                    scale_variance: view.scale_variance(),
                    conditions: view.required_conditions(),
                    chance: view.spawn_chance(),
                    attachments: view.attachments(),
                }
            }

            #[inline]
            fn entries(table: spawn_tables::Id) -> (u64, $crate::List<Self::Entry>) {
                (table.get().total_weight(), table.get().entries())
            }

            #[inline]
            fn entry(view: Self::Entry) -> $crate::__private::EntryFacts<Self> {
                let (prefab, weight) = (view.blueprint_id(), view.weight());
                $crate::__private::EntryFacts { prefab, weight, min: view.min(), max: view.max() }
            }

            #[inline]
            fn memberships(id: prefabs::Id) -> $crate::__private::Memberships<Self> {
                let prefab = id.get();
                $crate::__private::Memberships {
                    tags: prefab.tags(),
                    category: prefab.category(),
                    labels: prefab.labels(),
                }
            }

            #[inline]
            fn sets() -> $crate::__private::PrefabSets {
                let registry = types::oracle::Registry::__read(REGISTRY.baked(0), 0);
                $crate::__private::PrefabSets {
                    by_tag: registry.__by_tag(),
                    by_category: registry.__by_category(),
                    by_label: registry.__by_label(),
                }
            }
        }

        impl $crate::InContent for prefabs::Id {
            type Content = Content;
        }

        impl ::core::convert::From<prefabs::Id> for $crate::Spawn<'_, Content> {
            #[inline]
            fn from(prefab: prefabs::Id) -> Self {
                Self::new(prefab)
            }
        }

        impl<'a> ::core::convert::From<types::oracle::Placement> for $crate::Spawn<'a, Content> {
            /// The placement's prefab, at its position and rotation, with the components that it changes.
            fn from(placement: types::oracle::Placement) -> Self {
                let transform = $crate::Transform::at([placement.x(), placement.y(), 0.0]);
                Self::__placed(placement.prefab(), placement.components())
                    .transform(transform.with_degrees([0.0, 0.0, placement.rotation()]))
                    .seed(placement.object_id().into())
            }
        }

        $crate::__prefab_methods!();
        $crate::__layer_methods!();
        $crate::__lod_methods!();

        #[allow(dead_code)]
        impl types::oracle::SpawnTable {
            /// Picks an entry by weight, and a count within its bounds. Takes two draws from `rng`.
            pub fn roll<R: $crate::rand_core::Rng + ?Sized>(self, rng: &mut R) -> $crate::Roll<Content> {
                $crate::__private::roll((self.total_weight(), self.entries()), rng)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __prefab_methods {
    () => {
        #[allow(dead_code)]
        impl types::oracle::Prefab {
            /// The component of type `T`.
            #[inline]
            pub fn component<T: $crate::ComponentOf<Content>>(self) -> ::core::option::Option<T> {
                self.components().get()
            }

            /// Whether the prefab has a component of type `T`.
            #[inline]
            pub fn has_component<T: $crate::ComponentOf<Content>>(self) -> bool {
                self.components().has::<T>()
            }

            /// Whether the prefab has `tag`.
            #[inline]
            pub fn has_tag(self, tag: tags::Id) -> bool {
                self.tags().contains(&tag)
            }

            /// The prefab's category, type and variant, if it has a type.
            #[inline]
            pub fn pool_key(self) -> ::core::option::Option<$crate::PoolKey> {
                let (category, type_number) = self.category().zip(self.type_number())?;
                ::core::option::Option::Some($crate::PoolKey::new(category, type_number, self.variant_id()))
            }

            /// The prefabs that are declared together with this one, itself included, by variant.
            #[inline]
            pub fn family(self) -> $crate::Map<i32, prefabs::Id> {
                self.variant_of().map_or(self, prefabs::Id::get).__family()
            }

            /// The variant with this number: one declared beside this prefab, else the owner of
            /// that pool key.
            pub fn variant(self, variant: i32) -> ::core::option::Option<prefabs::Id> {
                let by_key = || $crate::PoolKey { variant_id: variant, ..self.pool_key()? }.find_exact::<Content>();
                self.family().get(&variant).or_else(by_key)
            }

            /// Whether an object of this prefab can become one of `other` in place: they are
            /// variants of one model with the same physics and attachments.
            #[inline]
            pub const fn can_become(self, other: Self) -> bool {
                self.__swap_group().index() == other.__swap_group().index()
            }

            /// The LOD settings under `profile`.
            pub fn lod_for(self, profile: $crate::LodProfile) -> ::core::option::Option<types::oracle::Lod> {
                if profile == $crate::LodProfile::WebGl { self.__webgl_lod() } else { self.lod() }
            }
        }

        #[allow(dead_code)]
        impl prefabs::Id {
            /// Visits this prefab and then its parts, depth first, without allocating. The same
            /// seed and conditions give the same parts on every platform.
            pub fn expand(
                self,
                seed: u64,
                conditions: &[&str],
                mut visit: impl ::core::ops::FnMut($crate::Part<Content>),
            ) {
                let _ = $crate::__private::expand(self, seed, conditions, |part| {
                    visit(part);
                    ::core::ops::ControlFlow::<()>::Continue(())
                });
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __layer_methods {
    () => {
        #[allow(dead_code)]
        impl types::oracle::Layers {
            /// What remains of `mask` without the rendering layers of these names.
            ///
            /// # Errors
            ///
            /// If one is no rendering layer's name.
            pub fn excluding<'a>(
                self,
                mask: $crate::RenderMask,
                names: impl ::core::iter::IntoIterator<Item = &'a str>,
            ) -> ::core::result::Result<$crate::RenderMask, $crate::UnknownName> {
                names.into_iter().try_fold(mask, |mask, name| {
                    let layer = self.rendering().get(name);
                    let layer = layer.ok_or_else(|| $crate::UnknownName::__new(name, "layers.rendering"))?;
                    ::core::result::Result::Ok(mask.without($crate::RenderMask::from_bits(layer)))
                })
            }
        }

        #[allow(dead_code)]
        impl types::oracle::LayerSettings {
            /// The physics layer and the rendering layers of the child at `path`. None leaves the
            /// child as the asset has it: it has no override, and `applyToChildren` is off.
            pub fn for_child(self, path: &str) -> ::core::option::Option<(u8, $crate::RenderMask)> {
                let own = self.child_overrides().iter().find(|child| child.child_path() == path);
                (own.is_some() || self.apply_to_children()).then(|| {
                    let physics = own.and_then(|child| child.physics_layer()).unwrap_or(self.physics_layer());
                    let rendering = own.and_then(|child| child.rendering_layer_mask());
                    (physics, rendering.unwrap_or(self.rendering_layer_mask()))
                })
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __lod_methods {
    () => {
        #[allow(dead_code)]
        impl types::oracle::Lod {
            /// The level to draw at `distance`. Pass the level of the last frame: it is kept until
            /// the distance is `hysteresis` past a threshold, so that nothing flickers there.
            pub fn level_at(
                self,
                distance: f32,
                previous: ::core::option::Option<$crate::LodLevel>,
                budget: $crate::LodBudget,
            ) -> $crate::LodLevel {
                let quality = match self.quality_preset() {
                    types::oracle::QualityPreset::Performance => $crate::__private::QUALITY_FACTORS[0],
                    types::oracle::QualityPreset::Balanced => $crate::__private::QUALITY_FACTORS[1],
                    types::oracle::QualityPreset::Quality => $crate::__private::QUALITY_FACTORS[2],
                    types::oracle::QualityPreset::Ultra => $crate::__private::QUALITY_FACTORS[3],
                };
                let (distances, cull, impostor) = (self.distances().iter(), self.cull(), self.impostor());
                $crate::__private::LodBands { distances, cull, impostor, hysteresis: self.hysteresis(), quality }
                    .level(distance, previous, budget)
            }

            /// Whether an object at this level and distance casts a shadow.
            pub fn casts_shadow(self, level: $crate::LodLevel, distance: f32) -> bool {
                let at_level = match self.shadow_mode() {
                    types::oracle::ShadowMode::All => level != $crate::LodLevel::Culled,
                    types::oracle::ShadowMode::Lod1AndBelow => level <= $crate::LodLevel::Mesh(1),
                    types::oracle::ShadowMode::Lod0Only => level == $crate::LodLevel::Mesh(0),
                    types::oracle::ShadowMode::None => false,
                };
                at_level && self.shadow_cull_distance().is_none_or(|cull| distance < cull)
            }

            /// The most bones to animate at `level`, if there is a limit.
            pub fn max_bones(self, level: $crate::LodLevel) -> ::core::option::Option<u32> {
                match level {
                    $crate::LodLevel::Impostor | $crate::LodLevel::Culled => ::core::option::Option::Some(0),
                    $crate::LodLevel::Mesh(0) => ::core::option::Option::None,
                    $crate::LodLevel::Mesh(1) => self.reduce_bone_count_at_distance().then(|| self.max_bones_lod1()),
                    $crate::LodLevel::Mesh(_) => self.reduce_bone_count_at_distance().then(|| self.max_bones_lod2()),
                }
            }

            /// How far a cross-fade has got, from 0 to 1, this many seconds after the level changed.
            pub fn fade(self, seconds: f32) -> f32 {
                let duration = if self.use_cross_fade() { self.cross_fade_duration() } else { 0.0 };
                if seconds >= duration { 1.0 } else { (seconds / duration).max(0.0) }
            }
        }
    };
}
