from exactpca.cli import run

run()
