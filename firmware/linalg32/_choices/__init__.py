"""The numbers of the choices that kernels take, a module for each list in the manifest."""
