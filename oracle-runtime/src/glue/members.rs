//! Hands the game's components and derived tags to an engine, whichever it is.

/// Implements `Members` for every engine that can take the members and shapes. Nothing is
/// compiled for an engine until a game uses it.
#[doc(hidden)]
#[macro_export]
macro_rules! __members {
    (
        physics: [$($physics:literal),*],
        members: [$($name:ident = $kind:ident($type:ty)),*],
        gated: [$($gated:ident = $gated_kind:ident($gated_type:ty) if $predicate:meta),*],
        shapes: [$([$($member:ident),*]),*]
    ) => {
        impl Content {
            const PHYSICS: &'static [u32] = &[$($physics),*];
        }

        const _: () = {
            $(type $name = $crate::__private::$kind<$type>;)*
            $(
                #[cfg($predicate)]
                type $gated = $crate::__private::$gated_kind<$gated_type>;
                #[cfg(not($predicate))]
                type $gated = $crate::__private::Absent;
            )*

            impl<E> $crate::__private::Members<E> for Content
            where
                $(E: $crate::__private::TakesMember<$name>,)*
                $($gated: $crate::__private::Offer<E>,)*
                $(E: $crate::__private::TakesShape<($($member,)*)>,)*
            {
                fn offer(_engine: &mut E) {
                    $(<E as $crate::__private::TakesMember<$name>>::take_member(_engine);)*
                    $(<$gated as $crate::__private::Offer<E>>::offer(_engine);)*
                    $(<E as $crate::__private::TakesShape<($($member,)*)>>::take_shape(_engine);)*
                }
            }
        };
    };
}
