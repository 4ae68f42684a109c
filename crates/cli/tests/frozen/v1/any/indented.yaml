    puzzle: ricochet
    name: block
    expect: 2
    board: |
      R..D.
      .D...
      ..G..
      D.DD.
