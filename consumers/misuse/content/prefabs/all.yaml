[{ id: slime }, { id: base, abstract: true }, { id: unfinished, draft: true }]
