"""Writing MicroPython to an ESP32-S3."""
