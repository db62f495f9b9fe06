inherits: pilgrim
title: Mayor
follows: pilgrim
purse: { $mul: 1.5, $add: 10 }
orders: { $remove: [barley], $add: [ale] }
talk:
  lines: { $patch: [{ id: ask, text: "Your best room." }] }
