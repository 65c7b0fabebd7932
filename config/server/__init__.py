"""The parts of the serving process: its address, the WSGI bridge and the embedded workers."""
