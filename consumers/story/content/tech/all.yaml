[{ id: fire }, { id: 1-12 }, { id: 11-2 }, { id: self }, { id: "bow+" }, { id: "bow++" }, { id: iron-age }]
