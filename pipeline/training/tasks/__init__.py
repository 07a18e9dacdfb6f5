"""One module for each network: what it is shown in training, and its loss."""
