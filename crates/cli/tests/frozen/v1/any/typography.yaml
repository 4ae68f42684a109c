puzzle: ricochet
board: [“R..D.”, “.D…”, ‘..G..’, “D.D​D.”]
