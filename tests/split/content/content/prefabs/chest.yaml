components:
  Chest: { holds: lamp, password: secret-sesame }
