# 24 owners with 24 variants each: 600 prefabs, so that a rare tag's set is stored without its empty words.
- id: crowd00
  tags: [t00]
  variants: &variants [
    { variantId: 1, tags: t46 }, { variantId: 2, tags: t47 }, { variantId: 3, tags: t48 },
    { variantId: 4, tags: t49 }, { variantId: 5, tags: t50 }, { variantId: 6, tags: t51 },
    { variantId: 7, tags: t52 }, { variantId: 8, tags: t53 }, { variantId: 9, tags: t54 },
    { variantId: 10, tags: t55 }, { variantId: 11, tags: t56 }, { variantId: 12, tags: t57 },
    { variantId: 13, tags: t58 }, { variantId: 14, tags: t59 }, { variantId: 15, tags: t60 },
    { variantId: 16, tags: t61 }, { variantId: 17, tags: t62 }, { variantId: 18, tags: t63 },
    { variantId: 19, tags: t64 }, { variantId: 20, tags: t65 }, { variantId: 21, tags: t66 },
    { variantId: 22, tags: t67 }, { variantId: 23, tags: t68 }, { variantId: 24, tags: t69 },
    ]
- { id: crowd01, tags: [t01], variants: *variants }
- { id: crowd02, tags: [t02], variants: *variants }
- { id: crowd03, tags: [t03], variants: *variants }
- { id: crowd04, tags: [t04], variants: *variants }
- { id: crowd05, tags: [t05], variants: *variants }
- { id: crowd06, tags: [t06], variants: *variants }
- { id: crowd07, tags: [t07], variants: *variants }
- { id: crowd08, tags: [t08], variants: *variants }
- { id: crowd09, tags: [t09], variants: *variants }
- { id: crowd10, tags: [t10], variants: *variants }
- { id: crowd11, tags: [t11], variants: *variants }
- { id: crowd12, tags: [t12], variants: *variants }
- { id: crowd13, tags: [t13], variants: *variants }
- { id: crowd14, tags: [t14], variants: *variants }
- { id: crowd15, tags: [t15], variants: *variants }
- { id: crowd16, tags: [t16], variants: *variants }
- { id: crowd17, tags: [t17], variants: *variants }
- { id: crowd18, tags: [t18], variants: *variants }
- { id: crowd19, tags: [t19], variants: *variants }
- { id: crowd20, tags: [t20], variants: *variants }
- { id: crowd21, tags: [t21], variants: *variants }
- { id: crowd22, tags: [t22], variants: *variants }
- { id: crowd23, tags: [t23], variants: *variants }
