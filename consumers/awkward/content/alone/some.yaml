duration: { value: 2s }
floatValue: { value: 0.5 }
