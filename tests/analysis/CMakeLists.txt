carcsim_test(analysis_test analysis rapidcheck)
