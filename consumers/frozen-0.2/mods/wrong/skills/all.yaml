chicken: { needs: [egg] }
egg: { needs: [chicken] }
haggling: { costs: [2, 1] }
