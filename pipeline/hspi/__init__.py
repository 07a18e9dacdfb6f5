"""HSPI, the weakly supervised lesion localiser of Peng, He and Hu."""
