[{ id: heavy }]
