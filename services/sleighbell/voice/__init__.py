import os

# Echo cancelling multiplies many tiny matrices, which a pool of threads only slows down.
# This must be set before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
