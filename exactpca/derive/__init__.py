"""Named quantities, the rules that give one from others, and the engine that chains them.

An answer is the value at the end of a trace. This layer words its errors and nothing else.
"""
