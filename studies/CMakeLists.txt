carcsim_library(studies analysis)
