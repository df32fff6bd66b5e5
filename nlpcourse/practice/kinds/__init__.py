"""The calculations, in a module per subject.

Each generator draws random inputs, and the library computes the answer and the working. Only the
results of mistakes are computed here.
"""
