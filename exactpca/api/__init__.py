"""The Python interface. `exactpca` itself exports what users need from here."""
