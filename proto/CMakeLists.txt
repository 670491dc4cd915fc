# The wire, pack and replay formats.
