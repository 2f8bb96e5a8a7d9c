"""Prints how a random field on a torus thins out: population.py SIDE"""
import sys

import numpy as np

import moore

side = int(sys.argv[1])
universe = moore.Universe(np.random.default_rng(1).random((side, side)) < 0.5, edges="torus")
for generation in 1, 10, 100, 1000:
    universe.step(generation - universe.generation)
    print(f"generation {generation}: {universe.to_numpy().mean():.0%} alive")
