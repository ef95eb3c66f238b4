"""The parts of an item analysis, each as columns of results. The mathematics is in `psychometrics`."""
