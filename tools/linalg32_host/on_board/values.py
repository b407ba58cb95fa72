# The board's half of linalg32_host/values.py. It shares the user's globals, hence the prefix.
_link_slots: "dict" = {}


def _link_float(digits: "str") -> "float":
    from struct import unpack

    return unpack("<d", bytes.fromhex(digits))[0]


def _link_fill(data: "memoryview", start: "int", encoded: "bytes") -> "None":
    from array import array
    from binascii import a2b_base64

    piece = array("B" if type(data) is bytearray else "f", a2b_base64(encoded))
    memoryview(data)[start : start + len(piece)] = piece


def _link_send(value: "object") -> "None":
    from array import array
    from binascii import b2a_base64
    from struct import pack
    from sys import modules

    if isinstance(value, float):
        print("float", pack("<d", value).hex())
    elif value is None or isinstance(value, (bool, int, str)):
        print("literal", repr(value))
    elif isinstance(value, (tuple, list, dict)):
        kind = "tuple" if isinstance(value, tuple) else type(value).__name__
        print(kind, len(value))
        for item in value.items() if isinstance(value, dict) else value:
            _link_send(item)
    elif isinstance(value, (bytes, bytearray, array)):
        print("buffer", repr(value[:0]))
        for start in range(0, len(value), 96):
            print(b2a_base64(memoryview(value)[start : start + 96]).decode(), end="")
        print()
        if len(value) > 256:  # or the next command's objects land in the midst of the heap
            __import__("gc").collect()
    elif isinstance(value, modules["linalg32"].Matrix):
        print("matrix", value.shape)
        _link_send(value.data if value.base is None else value.copy().data)
    else:
        raise TypeError("the link cannot carry a " + type(value).__name__)
