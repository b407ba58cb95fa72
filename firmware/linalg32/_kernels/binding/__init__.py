"""The Python twin of native/binding: the Matrix, and the way from objects to a kernel."""
