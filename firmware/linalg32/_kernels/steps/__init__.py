"""Steps that the kernels of several packs share."""
