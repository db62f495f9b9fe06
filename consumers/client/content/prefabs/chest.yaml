components:
  Lock: { label: Public Lock, code: secret code }
data: { items: lamp }
dataOverrides:
  items: { secretNote: secret override }
