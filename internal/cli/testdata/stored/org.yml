hash: murmur2
topics:
  - match: "{scratch,scratch.*}"
    hash: fnv1a
