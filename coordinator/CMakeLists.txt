carcsim_library(coordinator worker)
