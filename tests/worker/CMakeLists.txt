carcsim_test(worker_test worker)
