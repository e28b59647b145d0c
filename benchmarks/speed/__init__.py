"""Wall time and peak memory of each feature, through each interface."""
