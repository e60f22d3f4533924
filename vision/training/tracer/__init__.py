"""A ray tracer in C++, so that one source runs on a graphics card or on the processor."""
