number: 1
aInt32: -2147483648
aInt64: -9223372036854775808
aUint64: 18446744073709551615
aSint32: -5
aSint64: 9007199254740993
aFixed32: 4294967295
aFixed64: 8
aSfixed32: -9
aSfixed64: -10
aFloat: 0.1
aDouble: -1.5e300
aBool: true
aString: "café \0 龍"
aBytes: AAH/
mood: cross
maybeNumber: 0
maybeText: ""
maybeMood: calm
numbers: [1, -1]
texts: [a, "", a]
moods: [sunk, calm]
blobs: [AA==, ""]
byText: { b: 2, a: 1, Z: 0 }
byNumber: { 10: { label: ten }, -3: {}, 9: { kind: fork } }
byFlag: { true: angry, false: calm }
tree:
  label: root
  children: [{ label: left, children: [{ label: deep }] }, { label: right }]
  next: { next: { label: last } }
again: { number: 5, nothing: {} }
extra: { text: "1", number: 1, flag: no, none: null, list: [true, { a: [] }] }
anything: 2.5
things: [1, two, null]
when: 2024-01-02T03:04:05.5Z
howLong: -1.25s
wrapped: 0
pauses: [1s, 0.001s]
links:
  plain: self
  either: [two, 龍]
  weak: one
  numeric: 2
  keyed: { self: 1, all: 2 }
  valued: { k: one }
  weakNumbers: [2]
