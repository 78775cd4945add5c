"""The numba source of the tape interpreter. Only imported when it has to be compiled."""
