{puzzle: ricochet, name: 'flow', board: ['R..', '..G',],}
