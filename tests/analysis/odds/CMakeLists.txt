carcsim_test(odds_test worker)
