// A name that is no identifier, so it cannot be collected from the sources.
Q(/lib)
