# More tags than one word has bits.
[
  { id: t00 }, { id: t01 }, { id: t02 }, { id: t03 }, { id: t04 }, { id: t05 }, { id: t06 }, { id: t07 },
  { id: t08 }, { id: t09 }, { id: t10 }, { id: t11 }, { id: t12 }, { id: t13 }, { id: t14 }, { id: t15 },
  { id: t16 }, { id: t17 }, { id: t18 }, { id: t19 }, { id: t20 }, { id: t21 }, { id: t22 }, { id: t23 },
  { id: t24 }, { id: t25 }, { id: t26 }, { id: t27 }, { id: t28 }, { id: t29 }, { id: t30 }, { id: t31 },
  { id: t32 }, { id: t33 }, { id: t34 }, { id: t35 }, { id: t36 }, { id: t37 }, { id: t38 }, { id: t39 },
  { id: t40 }, { id: t41 }, { id: t42 }, { id: t43 }, { id: t44 }, { id: t45 }, { id: t46 }, { id: t47 },
  { id: t48 }, { id: t49 }, { id: t50 }, { id: t51 }, { id: t52 }, { id: t53 }, { id: t54 }, { id: t55 },
  { id: t56 }, { id: t57 }, { id: t58 }, { id: t59 }, { id: t60 }, { id: t61 }, { id: t62 }, { id: t63 },
  { id: t64 }, { id: t65 }, { id: t66 }, { id: t67 }, { id: t68 }, { id: t69 },
]
