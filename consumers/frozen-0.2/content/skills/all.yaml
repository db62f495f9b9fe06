baking: { costs: [1, 3] }
brewing: { needs: [baking], costs: [2, 5] }
