import gc

gc.set_threshold(50_000)  # before the imports, which leave next to no garbage
